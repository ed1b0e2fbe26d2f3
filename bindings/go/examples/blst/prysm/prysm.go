// Package prysm puts pairlane behind the key interfaces of a consensus client such as Prysm. Only
// its secret keys stay with blst.
package prysm

import (
	"errors"

	"pairlane"
)

// PublicKey is the client's interface to a key that has passed its checks.
type PublicKey interface {
	Marshal() []byte
	Copy() PublicKey
	Equals(other PublicKey) bool
}

// Signature is its interface to such a signature.
type Signature interface {
	Marshal() []byte
	Copy() Signature
	Verify(key PublicKey, message []byte) bool
	FastAggregateVerify(keys []PublicKey, message [32]byte) bool
	Eth2FastAggregateVerify(keys []PublicKey, message [32]byte) bool
}

var verifier = func() *pairlane.Verifier {
	verifier, err := pairlane.NewVerifier(pairlane.Options{})
	if err != nil {
		panic(err)
	}
	return verifier
}()

// pairlane also decodes uncompressed points, which the consensus rules refuse.
var errLength = errors.New("a key has 48 bytes, and a signature 96")

type publicKey struct{ value pairlane.PublicKey }

// PublicKeyFromBytes makes every check. The client caches what it gives.
func PublicKeyFromBytes(bytes []byte) (PublicKey, error) {
	if len(bytes) != 48 {
		return nil, errLength
	}
	return wrapKey(pairlane.Decode[pairlane.PublicKey](verifier, bytes))
}

// AggregateMultiplePubkeys sums keys.
func AggregateMultiplePubkeys(keys []PublicKey) (PublicKey, error) {
	return wrapKey(pairlane.Sum(verifier, unwrapKeys(keys)))
}

func (k *publicKey) Marshal() []byte             { return k.value.Compressed() }
func (k *publicKey) Copy() PublicKey             { return &publicKey{k.value} }
func (k *publicKey) Equals(other PublicKey) bool { return k.value == *unwrapKey(other) }

func wrapKey(value pairlane.PublicKey, err error) (PublicKey, error) {
	if err != nil {
		return nil, err
	}
	return &publicKey{value}, nil
}

func unwrapKey(key PublicKey) *pairlane.PublicKey { return &key.(*publicKey).value }

func unwrapKeys(keys []PublicKey) []*pairlane.PublicKey {
	values := make([]*pairlane.PublicKey, len(keys))
	for i, key := range keys {
		values[i] = unwrapKey(key)
	}
	return values
}

type signature struct{ value pairlane.Signature }

// SignatureFromBytes makes every check.
func SignatureFromBytes(bytes []byte) (Signature, error) {
	if len(bytes) != 96 {
		return nil, errLength
	}
	return wrapSignature(pairlane.Decode[pairlane.Signature](verifier, bytes))
}

// AggregateSignatures sums signatures.
func AggregateSignatures(signatures []Signature) (Signature, error) {
	var sum pairlane.RunningSum[pairlane.Signature]
	for _, next := range signatures {
		if err := sum.Add(&next.(*signature).value); err != nil {
			return nil, err
		}
	}
	return wrapSignature(sum.Value())
}

func wrapSignature(value pairlane.Signature, err error) (Signature, error) {
	if err != nil {
		return nil, err
	}
	return &signature{value}, nil
}

func (s *signature) Marshal() []byte { return s.value.Compressed() }
func (s *signature) Copy() Signature { return &signature{s.value} }

func (s *signature) Verify(key PublicKey, message []byte) bool {
	return verifier.Verify(pairlane.Single(unwrapKey(key), message, &s.value)) == nil
}

func (s *signature) FastAggregateVerify(keys []PublicKey, message [32]byte) bool {
	return verifier.Verify(s.by(keys, message)) == nil
}

func (s *signature) Eth2FastAggregateVerify(keys []PublicKey, message [32]byte) bool {
	return verifier.Verify(s.by(keys, message).WithScheme(pairlane.EthSync)) == nil
}

func (s *signature) by(keys []PublicKey, message [32]byte) pairlane.Signed {
	return pairlane.FastAggregate(pairlane.DecodedKeys(unwrapKeys(keys)), message[:], &s.value)
}

// VerifyMultipleSignatures is the client's batch. Its signatures are still bytes, which is best,
// since the batch decodes them together.
func VerifyMultipleSignatures(signatures [][]byte, messages [][32]byte, keys []PublicKey) (bool, error) {
	if len(messages) != len(signatures) || len(keys) != len(signatures) {
		return false, errors.New("each signature needs a message and a key")
	}
	items := make([]pairlane.Item, len(signatures))
	for i := range items {
		items[i] = pairlane.Single(unwrapKey(keys[i]), messages[i][:], signatures[i])
	}
	results, err := verifier.VerifyBatch(items)
	return results.AllValid(), err
}
