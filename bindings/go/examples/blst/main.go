// One batch verification, written with blst and then with pairlane.
package main

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"log"

	blst "github.com/supranational/blst/bindings/go"

	"pairlane"
)

var dst = []byte("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_")

// vote is as it comes off the wire.
type vote struct{ key, message, signature []byte }

// withBlst says whether all the votes are valid, but not which are not.
func withBlst(votes []vote) bool {
	keys := make([]*blst.P1Affine, len(votes))
	signatures := make([]*blst.P2Affine, len(votes))
	messages := make([]blst.Message, len(votes))
	for i, v := range votes {
		keys[i] = new(blst.P1Affine).Uncompress(v.key)
		signatures[i] = new(blst.P2Affine).Uncompress(v.signature)
		messages[i] = v.message
		if keys[i] == nil || signatures[i] == nil {
			return false
		}
	}
	randomWeight := func(weight *blst.Scalar) {
		var bytes [32]byte
		if _, err := rand.Read(bytes[:]); err != nil {
			log.Fatal(err)
		}
		weight.FromBEndian(bytes[:])
	}
	return new(blst.P2Affine).MultipleAggregateVerify(signatures, true, keys, true, messages, dst, randomWeight, 64)
}

// withPairlane gives a verdict on each vote.
func withPairlane(verifier *pairlane.Verifier, votes []vote) (pairlane.Results, error) {
	items := make([]pairlane.Item, len(votes))
	for i, v := range votes {
		items[i] = pairlane.Single(v.key, v.message, v.signature)
	}
	return verifier.VerifyBatch(items)
}

// signedVotes uses blst, since pairlane does not sign. The keys protect nothing.
func signedVotes(count int) (votes []vote) {
	for i := range count {
		message := []byte(fmt.Sprint("block ", i))
		seed := sha256.Sum256(message)
		secret := blst.KeyGen(seed[:])
		votes = append(votes, vote{
			key:       new(blst.P1Affine).From(secret).Compress(),
			message:   message,
			signature: new(blst.P2Affine).Sign(secret, message, dst).Compress(),
		})
	}
	return votes
}

func main() {
	verifier, err := pairlane.NewVerifier(pairlane.Options{})
	if err != nil {
		log.Fatal(err)
	}
	votes := signedVotes(3)
	votes[1].message = []byte("another block")

	results, err := withPairlane(verifier, votes)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("blst:", withBlst(votes))
	fmt.Println("pairlane:", results.AllValid(), results)
}
