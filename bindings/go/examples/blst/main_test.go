package main

import (
	"math/rand"
	"testing"

	"pairlane"
)

func TestTheTwoAgree(t *testing.T) {
	verifier, err := pairlane.NewVerifier(pairlane.Options{})
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewSource(1))
	for damaged := range 12 {
		votes := signedVotes(12)
		for _, v := range votes[:damaged] {
			field := [][]byte{v.key, v.message, v.signature}[random.Intn(3)]
			field[random.Intn(len(field))] ^= 1 << random.Intn(8)
		}
		results, err := withPairlane(verifier, votes)
		if err != nil {
			t.Fatal(err)
		}
		if results.AllValid() != withBlst(votes) || results.AllValid() != (damaged == 0) {
			t.Errorf("%d damaged: %v", damaged, results)
		}
		for i, result := range results {
			if result.Valid() != withBlst(votes[i:i+1]) {
				t.Errorf("%d damaged: blst disagrees that vote %d is %v", damaged, i, result)
			}
		}
	}
}
