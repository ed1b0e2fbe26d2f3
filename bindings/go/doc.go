// Package pairlane verifies BLS signatures and computes pairings, in batches across SIMD lanes.
//
// A [Verifier] works on the calling goroutine, and crosses into C once a batch. A [Scheduler]
// gathers the requests of many goroutines into batches, on threads of its own. Every type but
// [RunningSum] is safe for concurrent use, and no call keeps the slices that it is given.
//
// Items also take [Decoded] keys and signatures, which are checked once. A verifier also has the
// operations of a [Group], and runs each [Precompile] of Ethereum's curves.
//
// Bytes from strangers, however wrong, get a [Result]. The error of a call that judges a batch says
// only that the call could not do its work: nil does not mean that the signatures are valid.
//
// The code is unaudited and runs in variable time: give it public inputs only.
package pairlane

// #cgo pkg-config: pairlane
// #include <pairlane/pairlane.h>
import "C"

// Version is the release of the C library, as "MAJOR.MINOR.PATCH".
func Version() string { return C.GoString(C.pairlane_version()) }
