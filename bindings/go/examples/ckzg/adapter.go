// Package adapter has a client's checks of blobs and data columns, with pairlane in place of c-kzg.
package adapter

import (
	ckzg "github.com/ethereum/c-kzg-4844/v2/bindings/go"

	"pairlane"
)

// likeCKZG answers as c-kzg does: malformed input is an error, and an empty batch is true.
func likeCKZG(results pairlane.Results, err error) (bool, error) {
	valid := err == nil
	for _, result := range results {
		if !result.Valid() && result.Verdict != pairlane.Invalid {
			return false, result.Err()
		}
		valid = valid && result.Valid()
	}
	return valid, err
}

// views copies no bytes.
func views[T any](values []T, bytesOf func(*T) []byte) [][]byte {
	all := make([][]byte, len(values))
	for i := range values {
		all[i] = bytesOf(&values[i])
	}
	return all
}

func point(p *ckzg.Bytes48) []byte { return p[:] }
func cell(c *ckzg.Cell) []byte     { return c[:] }

// VerifyBlobKZGProofBatch stands for c-kzg's.
func VerifyBlobKZGProofBatch(v *pairlane.Verifier, blobs []ckzg.Blob, commitments, proofs []ckzg.Bytes48) (bool, error) {
	if len(commitments) != len(blobs) || len(proofs) != len(blobs) {
		return false, ckzg.ErrBadArgs
	}
	items := make([]pairlane.Item, len(blobs))
	for i := range items {
		items[i] = pairlane.KZGBlob{Blob: blobs[i][:], Commitment: commitments[i][:], Proof: proofs[i][:]}
	}
	return likeCKZG(v.VerifyBatch(items))
}

// VerifyCellKZGProofBatch stands for c-kzg's.
func VerifyCellKZGProofBatch(v *pairlane.Verifier, commitments []ckzg.Bytes48, indices []uint64, cells []ckzg.Cell, proofs []ckzg.Bytes48) (bool, error) {
	return likeCKZG(v.VerifyBatch([]pairlane.Item{pairlane.KZGCells{
		Commitments: views(commitments, point), Indices: indices,
		Cells: views(cells, cell), Proofs: views(proofs, point),
	}}))
}

// Sidecar is the part of a data column sidecar that KZG judges.
type Sidecar struct {
	Index                             uint64
	Column, KzgCommitments, KzgProofs [][]byte
}

// VerifyColumns gives each sidecar a result of its own, though they share one pairing check.
func VerifyColumns(v *pairlane.Verifier, sidecars []Sidecar) (pairlane.Results, error) {
	items := make([]pairlane.Item, len(sidecars))
	for i, s := range sidecars {
		items[i] = pairlane.KZGColumn{Index: s.Index, Commitments: s.KzgCommitments, Cells: s.Column, Proofs: s.KzgProofs}
	}
	return v.VerifyBatch(items)
}
