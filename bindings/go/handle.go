package pairlane

// #include <pairlane/pairlane.h>
import "C"

import (
	"runtime"
	"sync"
)

// handle owns a C object, and lets no call overlap or follow its freeing. A nil handle is closed.
type handle[P comparable] struct {
	lock    sync.RWMutex
	pointer P
	free    func(P)
}

func newHandle[P comparable](pointer P, free func(P)) *handle[P] {
	h := &handle[P]{pointer: pointer, free: free}
	runtime.SetFinalizer(h, (*handle[P]).close)
	return h
}

func (h *handle[P]) use(function func(P) error) error {
	if h == nil {
		return ErrClosed
	}
	h.lock.RLock()
	defer h.lock.RUnlock()
	var closed P
	if h.pointer == closed {
		return ErrClosed
	}
	return function(h.pointer)
}

func (h *handle[P]) call(function func(P) C.pairlane_status) error {
	return h.use(func(pointer P) error {
		return call(func() C.pairlane_status { return function(pointer) })
	})
}

func (h *handle[P]) close() {
	if h == nil {
		return
	}
	var closed P
	h.lock.Lock()
	pointer := h.pointer
	h.pointer = closed
	h.lock.Unlock()
	h.free(pointer)
}
