package pairlane

// #include <pairlane/pairlane.h>
import "C"

import (
	"fmt"
	"sync/atomic"
	"unsafe"
)

// KeyTable holds validated keys, which items name by index.
type KeyTable struct {
	handle        *handle[*C.pairlane_key_table]
	lengthAtClose atomic.Int64
}

// OpenKeyTable copies the file into memory, so nothing that happens to it changes the table, and
// later appends need another open. The file is trusted input.
func OpenKeyTable(path string) (*KeyTable, error) {
	if err := checkText(path); err != nil {
		return nil, err
	}
	var l loan
	defer l.Unpin()
	return newKeyTable(func(out **C.pairlane_key_table) C.pairlane_status {
		return C.pairlane_key_table_open(out, l.text(path))
	})
}

// NewKeyTable makes an empty table in memory, for the keys of this scheme's group. It may grow
// while verifiers and schedulers use it.
func NewKeyTable(scheme Scheme) (*KeyTable, error) {
	return newKeyTable(func(out **C.pairlane_key_table) C.pairlane_status {
		return C.pairlane_key_table_new(out, C.pairlane_scheme(scheme))
	})
}

func newKeyTable(create func(**C.pairlane_key_table) C.pairlane_status) (*KeyTable, error) {
	var pointer *C.pairlane_key_table
	if err := call(func() C.pairlane_status { return create(&pointer) }); err != nil {
		return nil, err
	}
	return &KeyTable{handle: newHandle(pointer, func(p *C.pairlane_key_table) { C.pairlane_key_table_free(p) })}, nil
}

// Len is the number of keys.
func (t *KeyTable) Len() (length int) {
	closed := t.handle.use(func(p *C.pairlane_key_table) error {
		length = int(C.pairlane_key_table_count(p))
		return nil
	})
	if closed != nil {
		return int(t.lengthAtClose.Load())
	}
	return length
}

// Add adds all of the keys or none to a table from [NewKeyTable], and gives the index of keys[0].
// Keys and proofs are checked as by [Verifier.AppendKeys].
func (t *KeyTable) Add(v *Verifier, keys, proofs [][]byte) (uint64, error) {
	if err := checkProofs(keys, proofs); err != nil {
		return 0, err
	}
	var first C.uint64_t
	err := t.handle.use(func(table *C.pairlane_key_table) error {
		return v.combine(func(l *loan, p *C.pairlane_verifier, fault *C.pairlane_result) C.pairlane_status {
			return C.pairlane_key_table_add(table, p, &first, fault, l.list(keys), l.list(proofs), count(keys))
		})
	})
	return uint64(first), err
}

// AddDecodedKeys is [KeyTable.Add] for decoded keys. The caller vouches for their possession.
func AddDecodedKeys[K DecodedKey](t *KeyTable, keys []*K) (uint64, error) {
	var l loan
	defer l.Unpin()
	var first C.uint64_t
	err := t.call(func(p *C.pairlane_key_table) C.pairlane_status {
		return C.pairlane_key_table_add_decoded(p, &first, l.decoded(addresses(keys)), count(keys))
	})
	return uint64(first), err
}

// KeysAt gives the keys at these indices. One beyond the table, or a type of the other group, is
// [ErrArgument].
func KeysAt[K DecodedKey](t *KeyTable, indices ...uint64) ([]K, error) {
	var l loan
	defer l.Unpin()
	keys := make([]K, len(indices))
	room, list := unsafe.Pointer(lend(&l, keys)), (*C.uint64_t)(lend(&l, indices))
	err := t.call(func(p *C.pairlane_key_table) C.pairlane_status {
		return C.pairlane_key_table_get(p, room, sizeOf(keys), list, count(indices))
	})
	if err != nil {
		return nil, err
	}
	return keys, nil
}

// Close lets go of the table. Verifiers and schedulers that have it keep working.
func (t *KeyTable) Close() {
	t.lengthAtClose.Store(int64(t.Len()))
	t.handle.close()
}

// call passes nil for no table.
func (t *KeyTable) call(function func(*C.pairlane_key_table) C.pairlane_status) error {
	if t == nil {
		return call(func() C.pairlane_status { return function(nil) })
	}
	return t.handle.call(function)
}

// AppendKeys validates the keys, and appends all or none to a table, which is made if there is
// none. It gives the index of keys[0]. A bad key or proof is a [*NotValidError].
//
// proofs is nil, or holds a proof of possession for each key. Without them, the caller vouches for
// possession before keys are used in a [FastAggregate].
//
// While this process uses a table from path, a file that is gone or replaced is [ErrKeyTable]. To
// replace a table on purpose, open the new one first.
func (v *Verifier) AppendKeys(path string, scheme Scheme, keys, proofs [][]byte) (uint64, error) {
	if err := checkText(path); err != nil {
		return 0, err
	}
	if err := checkProofs(keys, proofs); err != nil {
		return 0, err
	}
	var first C.uint64_t
	err := v.combine(func(l *loan, p *C.pairlane_verifier, fault *C.pairlane_result) C.pairlane_status {
		return C.pairlane_key_table_append(p, &first, fault, l.text(path), C.pairlane_scheme(scheme),
			l.list(keys), l.list(proofs), count(keys))
	})
	return uint64(first), err
}

func checkProofs(keys, proofs [][]byte) error {
	if proofs != nil && len(proofs) != len(keys) {
		return fmt.Errorf("%w: %d proofs for %d keys", ErrArgument, len(proofs), len(keys))
	}
	return nil
}
