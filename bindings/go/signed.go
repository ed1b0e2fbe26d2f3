package pairlane

// #include <pairlane/pairlane.h>
import "C"

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Scheme is a BLS12-381 ciphersuite of draft-irtf-cfrg-bls-signature. Points are compressed.
type Scheme uint32

// The MinPk schemes have keys of 48 bytes and signatures of 96, and the MinSig schemes the reverse.
const (
	MinPkPop    Scheme = C.PAIRLANE_SCHEME_MIN_PK_POP // The default, and Ethereum's, for attestations too.
	MinPkBasic  Scheme = C.PAIRLANE_SCHEME_MIN_PK_BASIC
	MinPkAug    Scheme = C.PAIRLANE_SCHEME_MIN_PK_AUG
	MinSigPop   Scheme = C.PAIRLANE_SCHEME_MIN_SIG_POP
	MinSigBasic Scheme = C.PAIRLANE_SCHEME_MIN_SIG_BASIC
	MinSigAug   Scheme = C.PAIRLANE_SCHEME_MIN_SIG_AUG
	// EthSync is for Ethereum's sync aggregates alone: MinPkPop, except that no keys and the
	// infinity signature are a valid fast aggregate.
	EthSync Scheme = C.PAIRLANE_SCHEME_ETH_SYNC
)

func (s Scheme) String() string { return C.GoString(C.pairlane_scheme_name(C.pairlane_scheme(s))) }

// ParseScheme finds a scheme by a name such as "min-pk-pop".
func ParseScheme(name string) (Scheme, error) {
	if err := checkText(name); err != nil {
		return 0, err
	}
	var l loan
	defer l.Unpin()
	var scheme C.pairlane_scheme
	err := call(func() C.pairlane_status { return C.pairlane_scheme_find(&scheme, l.text(name)) })
	if err != nil {
		return 0, err
	}
	return Scheme(scheme), Scheme(scheme).check()
}

// check keeps out the C API's other schemes, which would ignore a signature's fields.
func (s Scheme) check() error {
	if s > EthSync {
		return fmt.Errorf("%w: scheme %d (%v) is no BLS ciphersuite", ErrUnsupported, uint32(s), s)
	}
	return nil
}

// Keys are the signers of an aggregate.
type Keys struct {
	source     C.pairlane_key_source
	compressed [][]byte
	decoded    []unsafe.Pointer
	indices    []uint64
	bits       []byte
}

// CompressedKeys gives the keys themselves.
func CompressedKeys(keys [][]byte) Keys {
	return Keys{source: C.PAIRLANE_KEYS_COMPRESSED, compressed: keys}
}

// DecodedKeys gives keys that are neither checked again nor copied.
func DecodedKeys[K DecodedKey](keys []*K) Keys {
	return Keys{source: C.PAIRLANE_KEYS_DECODED, decoded: addresses(keys)}
}

// DecodedKeysByBits chooses among decoded keys, as [KeysByBits] does.
func DecodedKeysByBits[K DecodedKey](keys []*K, bits []byte) Keys {
	return Keys{source: C.PAIRLANE_KEYS_DECODED_BITS, decoded: addresses(keys), bits: bits}
}

// DecodedKeysByBitlist is [DecodedKeysByBits] with SSZ's closing 1 bit.
func DecodedKeysByBitlist[K DecodedKey](keys []*K, bitlist []byte) Keys {
	return Keys{source: C.PAIRLANE_KEYS_DECODED_BITLIST, decoded: addresses(keys), bits: bitlist}
}

// IndexedKeys gives indices into the [KeyTable].
func IndexedKeys(indices []uint64) Keys {
	return Keys{source: C.PAIRLANE_KEYS_INDEXED, indices: indices}
}

// KeysByBits chooses among indices, least significant bit first. There must be exactly enough
// bytes, with zero padding.
func KeysByBits(indices []uint64, bits []byte) Keys {
	return Keys{source: C.PAIRLANE_KEYS_BITS, indices: indices, bits: bits}
}

// KeysByBitlist is [KeysByBits] with SSZ's closing 1 bit.
func KeysByBitlist(indices []uint64, bitlist []byte) Keys {
	return Keys{source: C.PAIRLANE_KEYS_BITLIST, indices: indices, bits: bitlist}
}

// KeyInput is a compressed key, or a decoded one.
type KeyInput interface {
	~[]byte | *PublicKey | *MinSigPublicKey
}

// SignatureInput is a compressed signature, or a decoded one.
type SignatureInput interface {
	~[]byte | *Signature | *MinSigSignature
}

// point is a [KeyInput] or a [SignatureInput].
type point struct {
	isDecoded  bool
	compressed []byte
	decoded    unsafe.Pointer
}

func pointOf(input any) point {
	value := reflect.ValueOf(input)
	if value.Kind() == reflect.Pointer {
		return point{isDecoded: true, decoded: value.UnsafePointer()}
	}
	return point{compressed: value.Bytes()}
}

func (p point) isNil() bool { return p.isDecoded && p.decoded == nil }

func (l *loan) point(p point) (C.pairlane_bytes, unsafe.Pointer) {
	if p.isDecoded {
		l.Pin(p.decoded)
	}
	return l.bytes(p.compressed), p.decoded
}

// Signed is a BLS signature to judge, under [MinPkPop] unless [Signed.WithScheme] says otherwise.
// It refers to the slices and decoded values that it was made from. A decoded value of another
// group than the scheme needs is [ErrArgument].
type Signed struct {
	scheme    Scheme
	shape     C.pairlane_shape
	key       point
	keyIndex  uint64
	keys      Keys
	message   []byte
	messages  [][]byte
	signature point
	dst       *string
}

// Single is one key's signature of one message.
func Single[K KeyInput, S SignatureInput](key K, message []byte, signature S) Signed {
	return Signed{key: pointOf(key), message: message, signature: pointOf(signature)}
}

// SingleIndexed is [Single] for a key of the [KeyTable].
func SingleIndexed[S SignatureInput](index uint64, message []byte, signature S) Signed {
	return Signed{keyIndex: index, keys: IndexedKeys(nil), message: message, signature: pointOf(signature)}
}

// FastAggregate is several keys' signature of one message, under a Pop scheme or [EthSync].
// It is sound only for keys whose proofs of possession have been checked.
func FastAggregate[S SignatureInput](keys Keys, message []byte, signature S) Signed {
	return Signed{shape: C.PAIRLANE_SHAPE_FAST_AGGREGATE, keys: keys, message: message, signature: pointOf(signature)}
}

// Aggregate is several keys' signature of a message each.
func Aggregate[S SignatureInput](keys Keys, messages [][]byte, signature S) Signed {
	return Signed{shape: C.PAIRLANE_SHAPE_AGGREGATE, keys: keys, messages: messages, signature: pointOf(signature)}
}

// WithScheme gives the item under another scheme.
func (item Signed) WithScheme(scheme Scheme) Signed {
	item.scheme = scheme
	return item
}

// WithDST gives the item under a domain separation tag other than its scheme's own.
func (item Signed) WithDST(dst string) Signed {
	item.dst = &dst
	return item
}

func (item Signed) lendTo(l *loan) (C.pairlane_item, error) {
	if item.key.isNil() || item.signature.isNil() {
		return C.pairlane_item{}, errNilValue
	}
	raw := C.pairlane_item{
		scheme:        C.pairlane_scheme(item.scheme),
		shape:         item.shape,
		key_source:    item.keys.source,
		key_index:     C.uint64_t(item.keyIndex),
		keys:          l.list(item.keys.compressed),
		decoded_keys:  l.decoded(item.keys.decoded),
		key_indices:   (*C.uint64_t)(lend(l, item.keys.indices)),
		key_count:     count(item.keys.compressed) + count(item.keys.decoded) + count(item.keys.indices), // Two are empty.
		bits:          l.bytes(item.keys.bits),
		message:       l.bytes(item.message),
		messages:      l.list(item.messages),
		message_count: count(item.messages),
	}
	raw.key, raw.decoded_key = l.point(item.key)
	raw.signature, raw.decoded_signature = l.point(item.signature)
	if item.key.isDecoded {
		raw.key_source = C.PAIRLANE_KEYS_DECODED
	}
	if item.dst != nil {
		// Even an empty tag needs an address, or it would mean the scheme's own.
		raw.dst = l.bytes(append([]byte(*item.dst), 0))
		raw.dst.size--
	}
	return raw, item.scheme.check()
}
