package pairlane

// #include <pairlane/pairlane.h>
import "C"

import (
	"errors"
	"fmt"
	"runtime"
)

// The errors of calls that could not do their work wrap one of these.
var (
	ErrClosed      = errors.New("pairlane: closed, or never opened")
	ErrArgument    = errors.New("pairlane: bad argument")
	ErrUnsupported = errors.New("pairlane: unsupported by this release or CPU")
	ErrMemory      = errors.New("pairlane: out of memory")
	ErrSystem      = errors.New("pairlane: refused by the operating system")
	ErrKeyTable    = errors.New("pairlane: unusable key table")
	ErrInternal    = errors.New("pairlane: internal error")
)

// NotValidError is the error for an input whose verdict is anything but [Valid].
type NotValidError struct{ Result Result }

func (e *NotValidError) Error() string { return "pairlane: " + e.Result.String() }

var errorOfStatus = map[C.pairlane_status]error{
	C.PAIRLANE_ERROR_ARGUMENT:    ErrArgument,
	C.PAIRLANE_ERROR_REFUSED:     ErrArgument,
	C.PAIRLANE_ERROR_UNSUPPORTED: ErrUnsupported,
	C.PAIRLANE_ERROR_MEMORY:      ErrMemory,
	C.PAIRLANE_ERROR_SYSTEM:      ErrSystem,
	C.PAIRLANE_ERROR_KEY_TABLE:   ErrKeyTable,
}

// call stays on one thread, because that is where the library keeps the message of an error.
func call(function func() C.pairlane_status) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	status := function()
	if status == C.PAIRLANE_OK {
		return nil
	}
	kind, known := errorOfStatus[status]
	if !known {
		kind = ErrInternal
	}
	return fmt.Errorf("%w: %s", kind, C.GoString(C.pairlane_last_error()))
}

// callOrRefuse is call, for the functions that make one thing from many inputs.
func callOrRefuse(function func(fault *C.pairlane_result) C.pairlane_status) error {
	var fault C.pairlane_result
	var status C.pairlane_status
	err := call(func() C.pairlane_status {
		status = function(&fault)
		return status
	})
	if status == C.PAIRLANE_ERROR_REFUSED {
		return &NotValidError{resultOf(fault)}
	}
	return err
}
