package pairlane_test

import (
	"bytes"
	"context"
	"encoding/hex"
	"slices"
	"testing"

	"pairlane"
)

// The tests in examples/ckzg compare far more input with c-kzg.
func TestBlobsAndCellsMixInACallOrOnAScheduler(t *testing.T) {
	// The polynomial 1 has the generator for its commitment, and infinity for its proofs.
	ones := bytes.Repeat(append(make([]byte, 31), 1), 4096)
	generator := must(hex.DecodeString("97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905" +
		"a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"))
	infinity := append([]byte{0xc0}, make([]byte, 47)...)
	second := readLines[struct{ Commitments, Cells, Proofs []hexBytes }]("examples/kzg-cells.jsonl")[1]
	commitments, cells, proofs := rows(second.Commitments), rows(second.Cells), rows(second.Proofs)

	items := []pairlane.Item{
		pairlane.KZGBlob{Blob: ones, Commitment: generator, Proof: infinity},
		pairlane.KZGBlob{Blob: ones, Commitment: infinity, Proof: generator},
		pairlane.KZGBlob{},
		pairlane.KZGCells{Indices: []uint64{1}, Commitments: commitments, Cells: cells, Proofs: proofs},
		pairlane.KZGCells{Commitments: commitments, Cells: cells, Proofs: proofs},
		pairlane.KZGCells{},
		pairlane.KZGColumn{Index: 1, Commitments: commitments, Cells: cells, Proofs: proofs},
		pairlane.KZGColumn{Index: 0, Commitments: commitments, Cells: cells, Proofs: proofs},
		pairlane.KZGColumn{},
	}
	expected := []string{
		"valid", "equation_fails", "commitment_bad_length",
		"valid", "cell_count_mismatch", "valid",
		"valid", "cell_fails", "cell_count_mismatch",
	}
	verifier := newVerifier(t, pairlane.Options{})
	scheduler := must(verifier.NewScheduler(pairlane.SchedulerOptions{}))
	defer scheduler.Close()
	for _, results := range []pairlane.Results{
		must(verifier.VerifyBatch(items)), must(scheduler.VerifyBatch(context.Background(), items)),
	} {
		if !slices.EqualFunc(results, expected, func(r pairlane.Result, name string) bool { return r.Reason.String() == name }) {
			t.Error(results)
		}
	}
}
