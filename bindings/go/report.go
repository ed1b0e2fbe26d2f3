package pairlane

// #include <pairlane/pairlane.h>
import "C"

import (
	"runtime/cgo"
	"slices"
	"unsafe"
)

// report is a copy of what came of a request.
type report struct {
	results Results
	values  []byte // Of pairings, or of multi-scalar products.
}

// pairlaneGoDeliver runs once a request, mostly on a worker. Its channel has room for the report.
//
//export pairlaneGoDeliver
func pairlaneGoDeliver(mailbox C.uintptr_t, raw *C.pairlane_report) {
	handle := cgo.Handle(mailbox)
	defer handle.Delete()
	handle.Value().(chan report) <- report{
		results: resultsOf(unsafe.Slice(raw.results, raw.count)),
		values:  slices.Concat(unsafe.Slice((*byte)(raw.gt), raw.gt_size), unsafe.Slice((*byte)(raw.output), raw.output_size)),
	}
}
