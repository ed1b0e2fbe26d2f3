package pairlane

// #include <pairlane/pairlane.h>
import "C"

import (
	"fmt"
	"runtime"
	"strings"
	"unsafe"
)

// loan lends Go memory to C, without copying it, until Unpin.
type loan struct {
	runtime.Pinner
	groth16Keys map[*Groth16Key]*C.pairlane_groth16_key // The library reads a shared key once.
}

// lend gives nil for an empty slice.
func lend[T any](l *loan, values []T) *T {
	if len(values) == 0 {
		return nil
	}
	l.Pin(&values[0])
	return &values[0]
}

func (l *loan) bytes(data []byte) C.pairlane_bytes {
	return C.pairlane_bytes{data: (*C.uint8_t)(lend(l, data)), size: count(data)}
}

func (l *loan) list(rows [][]byte) *C.pairlane_bytes { return lend(l, convert(rows, l.bytes)) }

func (l *loan) text(text string) *C.char {
	return (*C.char)(unsafe.Pointer(lend(l, append([]byte(text), 0))))
}

// checkText refuses strings that C would cut short.
func checkText(texts ...string) error {
	for _, text := range texts {
		if strings.ContainsRune(text, 0) {
			return fmt.Errorf("%w: %q holds a NUL", ErrArgument, text)
		}
	}
	return nil
}

func count[T any](values []T) C.size_t { return C.size_t(len(values)) }

// sizeOf is in bytes.
func sizeOf[T any](values []T) C.size_t {
	var one T
	return count(values) * C.size_t(unsafe.Sizeof(one))
}

func convert[From, To any](values []From, function func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = function(value)
	}
	return converted
}
