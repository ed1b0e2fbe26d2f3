package adapter

import (
	"fmt"
	"math"
	"math/rand"
	"slices"
	"testing"

	ckzg "github.com/ethereum/c-kzg-4844/v2/bindings/go"

	"pairlane"
)

func verdictOf(valid bool, err error) pairlane.Verdict {
	switch {
	case err != nil:
		return pairlane.Malformed
	case valid:
		return pairlane.Valid
	default:
		return pairlane.Invalid
	}
}

// fit reports whether c-kzg's types can hold the parts.
func (p parts) fit(size int) bool { return len(p[0]) == size && len(p[1]) == 48 && len(p[2]) == 48 }

func expectAgreement(t *testing.T, items []pairlane.Item, theirs []pairlane.Verdict) {
	for i, result := range must(verifier.VerifyBatch(items)) {
		if result.Verdict != theirs[i] {
			t.Errorf("item %d is %v, and to c-kzg %v", i, result, theirs[i])
		}
	}
	for _, verdict := range []pairlane.Verdict{pairlane.Valid, pairlane.Invalid, pairlane.Malformed} {
		if !slices.Contains(theirs, verdict) {
			t.Errorf("no item is %v", verdict)
		}
	}
}

func TestEachBlobGetsTheAnswerOfCKZG(t *testing.T) {
	random := rand.New(rand.NewSource(2))
	var items []pairlane.Item
	var theirs []pairlane.Verdict
	for row := range blobCount {
		for _, p := range variants(block.blobParts(row), random) {
			verdict := pairlane.Malformed
			if p.fit(ckzg.BytesPerBlob) {
				verdict = verdictOf(ckzg.VerifyBlobKZGProof((*ckzg.Blob)(p[0]), ckzg.Bytes48(p[1]), ckzg.Bytes48(p[2])))
			}
			items = append(items, pairlane.KZGBlob{Blob: p[0], Commitment: p[1], Proof: p[2]})
			theirs = append(theirs, verdict)
		}
	}
	expectAgreement(t, items, theirs)
}

func cellsWithCKZG(indices []uint64, rows []parts) pairlane.Verdict {
	var cells []ckzg.Cell
	var commitments, proofs []ckzg.Bytes48
	for _, p := range rows {
		if !p.fit(ckzg.BytesPerCell) {
			return pairlane.Malformed
		}
		cells = append(cells, ckzg.Cell(p[0]))
		commitments, proofs = append(commitments, ckzg.Bytes48(p[1])), append(proofs, ckzg.Bytes48(p[2]))
	}
	return verdictOf(ckzg.VerifyCellKZGProofBatch(commitments, indices, cells, proofs))
}

func TestEachListOfCellsGetsTheAnswerOfCKZG(t *testing.T) {
	random := rand.New(rand.NewSource(3))
	items := []pairlane.Item{pairlane.KZGCells{}}
	theirs := []pairlane.Verdict{cellsWithCKZG(nil, nil)}
	// Puts the cell among good ones of any blob and column, which may repeat.
	add := func(index uint64, p parts) {
		size := 1 + random.Intn(4)
		indices, rows := make([]uint64, size), make([]parts, size)
		for i := range size {
			indices[i] = random.Uint64() % ckzg.CellsPerExtBlob
			rows[i] = block.cellParts(indices[i], random.Intn(blobCount))
		}
		place := random.Intn(size)
		indices[place], rows[place] = index, p
		part := func(i int) [][]byte { return views(rows, func(p *parts) []byte { return p[i] }) }
		items = append(items, pairlane.KZGCells{Indices: indices, Cells: part(0), Commitments: part(1), Proofs: part(2)})
		theirs = append(theirs, cellsWithCKZG(indices, rows))
	}
	for row := range blobCount {
		index := random.Uint64() % ckzg.CellsPerExtBlob
		whole := block.cellParts(index, row)
		for _, p := range variants(whole, random) {
			add(index, p)
		}
		for _, wrong := range []uint64{index ^ 1, index + 128, index + 1<<32, math.MaxUint64} {
			add(wrong, whole)
		}
	}
	expectAgreement(t, items, theirs)
}

func TestTheBlobAdapterAnswersAsCKZGDoes(t *testing.T) {
	expect := func(expected pairlane.Verdict, blobs []ckzg.Blob, commitments, proofs []ckzg.Bytes48) {
		t.Helper()
		ours := verdictOf(VerifyBlobKZGProofBatch(verifier, blobs, commitments, proofs))
		theirs := verdictOf(ckzg.VerifyBlobKZGProofBatch(blobs, commitments, proofs))
		if ours != expected || theirs != expected {
			t.Errorf("it is %v, and to c-kzg %v", ours, theirs)
		}
	}
	blobs, commitments, proofs := slices.Clone(block.blobs[:]), block.commitments[:], block.proofs[:]
	expect(pairlane.Valid, blobs, commitments, proofs)
	expect(pairlane.Valid, nil, nil, nil)
	expect(pairlane.Malformed, blobs[:1], commitments, proofs)
	expect(pairlane.Malformed, blobs, commitments[:1], proofs)
	expect(pairlane.Malformed, blobs, commitments, proofs[:1])
	blobs[0][31] ^= 1
	expect(pairlane.Invalid, blobs, commitments, proofs)
	blobs[2][0] = 0xff
	expect(pairlane.Malformed, blobs, commitments, proofs)
}

func TestTheCellAdapterAnswersAsCKZGDoes(t *testing.T) {
	expect := func(expected pairlane.Verdict, commitments []ckzg.Bytes48, indices []uint64, cells []ckzg.Cell, proofs []ckzg.Bytes48) {
		t.Helper()
		ours := verdictOf(VerifyCellKZGProofBatch(verifier, commitments, indices, cells, proofs))
		theirs := verdictOf(ckzg.VerifyCellKZGProofBatch(commitments, indices, cells, proofs))
		if ours != expected || theirs != expected {
			t.Errorf("it is %v, and to c-kzg %v", ours, theirs)
		}
	}
	indices := []uint64{127, 127, 127, 127}
	commitments, cells, proofs := block.commitments[:], block.cells[127][:], block.cellProofs[127][:]
	expect(pairlane.Valid, commitments, indices, cells, proofs)
	expect(pairlane.Invalid, commitments, indices, cells, block.cellProofs[0][:])
	expect(pairlane.Malformed, commitments[:1], indices, cells, proofs)
	expect(pairlane.Malformed, commitments, nil, cells, proofs)
	expect(pairlane.Malformed, commitments, indices, cells[:1], proofs)
	expect(pairlane.Malformed, commitments, indices, cells, proofs[:1])
}

func ExampleVerifyColumns() {
	sidecars := make([]Sidecar, ckzg.CellsPerExtBlob) // Each from another peer.
	for i := range sidecars {
		sidecars[i] = Sidecar{
			Index: uint64(i), Column: views(block.cells[i][:], cell),
			KzgCommitments: views(block.commitments[:], point), KzgProofs: views(block.cellProofs[i][:], point),
		}
	}
	sidecars[3].Column[1] = flipped(sidecars[3].Column[1], 31, 1)
	sidecars[64].Index = 65
	sidecars[65].Column[3] = overwritten(sidecars[65].Column[3], 0, 0xff)
	sidecars[100].KzgProofs = nil

	for peer, result := range must(VerifyColumns(verifier, sidecars)) {
		switch result.Verdict {
		case pairlane.Invalid, pairlane.Malformed:
			fmt.Println("peer", peer, result)
		case pairlane.Unprocessed:
			fmt.Println("not judged, so blame no one:", result)
		}
	}
	// Output:
	// peer 3 invalid: cell_fails at position 1
	// peer 64 invalid: cell_fails at position 0
	// peer 65 malformed: cell_out_of_range at position 3
	// peer 100 malformed: cell_count_mismatch
}
