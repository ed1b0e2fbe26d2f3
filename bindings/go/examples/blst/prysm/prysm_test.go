package prysm

import (
	"bytes"
	"testing"

	blst "github.com/supranational/blst/bindings/go"
)

var dst = []byte("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheAdapterAgreesWithBlst(t *testing.T) {
	message, other := [32]byte{1}, [32]byte{2}
	var keys []PublicKey
	var signatures []Signature
	var keySum blst.P1Aggregate
	var signatureSum blst.P2Aggregate
	for i := range 20 {
		secret := blst.KeyGen(bytes.Repeat([]byte{byte(i)}, 32))
		key, signature := new(blst.P1Affine).From(secret), new(blst.P2Affine).Sign(secret, message[:], dst)
		keySum.Add(key, false)
		signatureSum.Add(signature, false)
		keys = append(keys, must(PublicKeyFromBytes(key.Compress())))
		signatures = append(signatures, must(SignatureFromBytes(signature.Compress())))
	}
	key, signature := must(AggregateMultiplePubkeys(keys)), must(AggregateSignatures(signatures)).Copy()
	infinity := must(AggregateSignatures(nil))
	batch := func(second [32]byte) bool {
		encoded := [][]byte{signature.Marshal(), signatures[0].Marshal()}
		return must(VerifyMultipleSignatures(encoded, [][32]byte{message, second}, []PublicKey{key, keys[0]}))
	}
	_, uncompressed := PublicKeyFromBytes(keySum.ToAffine().Serialize())
	_, infiniteKey := PublicKeyFromBytes(infinity.Marshal()[:48])

	for name, holds := range map[string]bool{
		"the sum of the keys":       bytes.Equal(key.Marshal(), keySum.ToAffine().Compress()),
		"the sum of the signatures": bytes.Equal(signature.Marshal(), signatureSum.ToAffine().Compress()),
		"equal keys":                key.Equals(key.Copy()) && !key.Equals(keys[0]),
		"one key":                   signature.Verify(key, message[:]) && !signature.Verify(key, other[:]),
		"many keys":                 signature.FastAggregateVerify(keys, message) && !signature.FastAggregateVerify(keys[1:], message),
		"no keys":                   infinity.Eth2FastAggregateVerify(nil, message) && !infinity.FastAggregateVerify(nil, message),
		"a batch":                   batch(message) && !batch(other),
		"refused keys":              uncompressed != nil && infiniteKey != nil,
	} {
		if !holds {
			t.Error(name)
		}
	}
}
