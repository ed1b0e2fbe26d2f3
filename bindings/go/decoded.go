package pairlane

// #include <pairlane/pairlane.h>
import "C"

import (
	"fmt"
	"slices"
	"unsafe"
)

// PublicKey is a key of the MinPk schemes or [EthSync] that has passed its checks, which items do
// not repeat. Like the other [Decoded] types, it is a plain value: copy it, compare it with ==, and
// use it as a map's key. Its zero value is no key, and is [ErrArgument] wherever it is used.
type PublicKey struct{ key C.pairlane_decoded_g1 }

// Signature is a decoded signature of the MinPk schemes or [EthSync].
type Signature struct{ signature C.pairlane_decoded_g2 }

// MinSigPublicKey is a decoded key of the MinSig schemes.
type MinSigPublicKey struct{ key C.pairlane_decoded_g2 }

// MinSigSignature is a decoded signature of the MinSig schemes.
type MinSigSignature struct{ signature C.pairlane_decoded_g1 }

// DecodedKey is a decoded key of either group.
type DecodedKey interface{ PublicKey | MinSigPublicKey }

// Decoded is a key or a signature that has passed its checks.
type Decoded interface {
	DecodedKey | Signature | MinSigSignature
}

// kind is how the C API tells the four types apart.
type kind struct {
	isKey          bool
	scheme         C.pairlane_scheme
	compressedSize int
}

func kindOf[T Decoded]() kind {
	switch any((*T)(nil)).(type) {
	case *PublicKey:
		return kind{true, C.PAIRLANE_SCHEME_MIN_PK_POP, 48}
	case *Signature:
		return kind{false, C.PAIRLANE_SCHEME_MIN_PK_POP, 96}
	case *MinSigPublicKey:
		return kind{true, C.PAIRLANE_SCHEME_MIN_SIG_POP, 96}
	default:
		return kind{false, C.PAIRLANE_SCHEME_MIN_SIG_POP, 48}
	}
}

// Decode checks the length, encoding, curve and subgroup of a compressed or uncompressed point. A
// key may not be infinity. A bad point is a [*NotValidError].
//
//	key, err := pairlane.Decode[pairlane.PublicKey](verifier, bytes)
func Decode[T Decoded](v *Verifier, point []byte) (T, error) {
	return onlyValue(DecodeBatch[T](v, [][]byte{point}))
}

// DecodeBatch is [Decode] for many, which costs less for each. A bad point gives the zero value.
func DecodeBatch[T Decoded](v *Verifier, points [][]byte) ([]T, Results, error) {
	return read[T](v, points, false)
}

// RestoreTrusted is [Decode] WITHOUT the subgroup check, for a point that you have decoded before
// and kept in a store of your own. Whoever can write that store can forge. Uncompressed points are
// the quick ones.
func RestoreTrusted[T Decoded](v *Verifier, point []byte) (T, error) {
	return onlyValue(RestoreTrustedBatch[T](v, [][]byte{point}))
}

// RestoreTrustedBatch is [RestoreTrusted] for many.
func RestoreTrustedBatch[T Decoded](v *Verifier, points [][]byte) ([]T, Results, error) {
	return read[T](v, points, true)
}

func read[T Decoded](v *Verifier, points [][]byte, trusted bool) ([]T, Results, error) {
	kind, values := kindOf[T](), make([]T, len(points))
	results, err := v.judge(len(points), func(l *loan, p *C.pairlane_verifier, out *C.pairlane_result) C.pairlane_status {
		room, size, list := unsafe.Pointer(lend(l, values)), sizeOf(values), l.list(points)
		switch {
		case kind.isKey && trusted:
			return C.pairlane_restore_trusted_keys(p, out, room, size, kind.scheme, list, count(points))
		case trusted:
			return C.pairlane_restore_trusted_signatures(p, out, room, size, kind.scheme, list, count(points))
		case kind.isKey:
			return C.pairlane_decode_keys(p, out, room, size, kind.scheme, list, count(points))
		default:
			return C.pairlane_decode_signatures(p, out, room, size, kind.scheme, list, count(points))
		}
	})
	if err != nil {
		return nil, nil, err
	}
	return values, results, nil
}

func onlyValue[T any](values []T, results Results, err error) (value T, _ error) {
	if err := only(results, err); err != nil {
		return value, err
	}
	return values[0], nil
}

// Compressed is the encoding for the wire. It is nil for the zero value.
func (k PublicKey) Compressed() []byte { return encode(k, 1) }

// Uncompressed is the encoding for a store, since it is quick to restore.
func (k PublicKey) Uncompressed() []byte { return encode(k, 2) }

// Compressed is as [PublicKey.Compressed].
func (s Signature) Compressed() []byte { return encode(s, 1) }

// Uncompressed is as [PublicKey.Uncompressed].
func (s Signature) Uncompressed() []byte { return encode(s, 2) }

// Compressed is as [PublicKey.Compressed].
func (k MinSigPublicKey) Compressed() []byte { return encode(k, 1) }

// Uncompressed is as [PublicKey.Uncompressed].
func (k MinSigPublicKey) Uncompressed() []byte { return encode(k, 2) }

// Compressed is as [PublicKey.Compressed].
func (s MinSigSignature) Compressed() []byte { return encode(s, 1) }

// Uncompressed is as [PublicKey.Uncompressed].
func (s MinSigSignature) Uncompressed() []byte { return encode(s, 2) }

func encode[T Decoded](value T, coordinates int) []byte {
	bytes := make([]byte, coordinates*kindOf[T]().compressedSize)
	if C.pairlane_decoded_encode((*C.uint8_t)(&bytes[0]), count(bytes), unsafe.Pointer(&value)) != C.PAIRLANE_OK {
		return nil
	}
	return bytes
}

// Sum adds keys or signatures. No keys, or keys that sum to infinity, are a [*NotValidError].
func Sum[T Decoded](v *Verifier, values []*T) (T, error) {
	kind, sum := kindOf[T](), make([]T, 1)
	err := v.combine(func(l *loan, p *C.pairlane_verifier, fault *C.pairlane_result) C.pairlane_status {
		room, list := unsafe.Pointer(&sum[0]), l.decoded(addresses(values))
		if kind.isKey {
			return C.pairlane_aggregate_decoded_keys(p, room, sizeOf(sum), fault, kind.scheme, list, count(values))
		}
		return C.pairlane_aggregate_decoded_signatures(p, room, sizeOf(sum), fault, kind.scheme, list, count(values))
	})
	return sum[0], err
}

// RunningSum adds keys or signatures that arrive one at a time. Its zero value is the empty sum. It
// may be copied, but adding must not overlap its other uses.
type RunningSum[T Decoded] struct {
	_   [0]func(T) // Equal sums may differ in their words, so == must not compile.
	sum C.pairlane_running_sum
}

// Add adds a value. After an error, the sum is as it was.
func (s *RunningSum[T]) Add(value *T) error {
	if value == nil {
		return errNilValue
	}
	// Given a slice, cgo looks no further for pointers in whatever holds the value.
	addend := unsafe.Slice(value, 1)
	return call(func() C.pairlane_status { return C.pairlane_running_sum_add(&s.sum, unsafe.Pointer(&addend[0])) })
}

// Merge adds another sum.
func (s *RunningSum[T]) Merge(other *RunningSum[T]) error {
	if other == nil {
		return errNilValue
	}
	return call(func() C.pairlane_status { return C.pairlane_running_sum_merge(&s.sum, &other.sum) })
}

// Value is the sum so far, with the errors of [Sum].
func (s *RunningSum[T]) Value() (T, error) {
	kind, sum := kindOf[T](), make([]T, 1)
	err := callOrRefuse(func(fault *C.pairlane_result) C.pairlane_status {
		if kind.isKey {
			return C.pairlane_running_sum_to_key(&s.sum, unsafe.Pointer(&sum[0]), sizeOf(sum), fault, kind.scheme)
		}
		return C.pairlane_running_sum_to_signature(&s.sum, unsafe.Pointer(&sum[0]), sizeOf(sum), kind.scheme)
	})
	return sum[0], err
}

var errNilValue = fmt.Errorf("%w: a pointer to a key, signature or sum is nil", ErrArgument)

// addresses is the same slice, as the C API takes it.
func addresses[T Decoded](values []*T) []unsafe.Pointer {
	return unsafe.Slice((*unsafe.Pointer)(unsafe.Pointer(unsafe.SliceData(values))), len(values))
}

func (l *loan) decoded(values []unsafe.Pointer) *unsafe.Pointer {
	for _, value := range values {
		l.Pin(value)
	}
	// The slice may be part of a longer array, all of whose pointers cgo would want pinned.
	return lend(l, slices.Clone(values))
}
