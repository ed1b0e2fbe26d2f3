package pairlane

// #include <pairlane/pairlane.h>
import "C"

import "unsafe"

// Precompile is one of Ethereum's precompiles on bn254 and BLS12-381. It is not the contract's
// address.
type Precompile uint32

// The precompiles.
const (
	BN254Add        Precompile = C.PAIRLANE_PRECOMPILE_BN254_ADD // EIP-196.
	BN254Mul        Precompile = C.PAIRLANE_PRECOMPILE_BN254_MUL
	BN254Pairing    Precompile = C.PAIRLANE_PRECOMPILE_BN254_PAIRING    // EIP-197.
	PointEvaluation Precompile = C.PAIRLANE_PRECOMPILE_POINT_EVALUATION // EIP-4844.
	BLS12G1Add      Precompile = C.PAIRLANE_PRECOMPILE_BLS12_G1_ADD     // EIP-2537, from here on.
	BLS12G1MSM      Precompile = C.PAIRLANE_PRECOMPILE_BLS12_G1_MSM
	BLS12G2Add      Precompile = C.PAIRLANE_PRECOMPILE_BLS12_G2_ADD
	BLS12G2MSM      Precompile = C.PAIRLANE_PRECOMPILE_BLS12_G2_MSM
	BLS12Pairing    Precompile = C.PAIRLANE_PRECOMPILE_BLS12_PAIRING
	BLS12MapFpToG1  Precompile = C.PAIRLANE_PRECOMPILE_BLS12_MAP_FP_TO_G1
	BLS12MapFp2ToG2 Precompile = C.PAIRLANE_PRECOMPILE_BLS12_MAP_FP2_TO_G2
)

func (p Precompile) String() string {
	return C.GoString(C.pairlane_precompile_name(C.pairlane_precompile(p)))
}

// ParsePrecompile finds a precompile by a name such as "bls12-g1-msm".
func ParsePrecompile(name string) (Precompile, error) {
	if err := checkText(name); err != nil {
		return 0, err
	}
	var l loan
	defer l.Unpin()
	var found C.pairlane_precompile
	err := call(func() C.pairlane_status { return C.pairlane_precompile_find(&found, l.text(name)) })
	return Precompile(found), err
}

// Call is a precompile and its input.
type Call struct {
	Precompile Precompile
	Input      []byte
}

// CallPrecompile runs one call, as [Verifier.CallPrecompiles] does.
func (v *Verifier) CallPrecompile(precompile Precompile, input []byte) ([]byte, error) {
	outputs, err := v.CallPrecompiles([]Call{{precompile, input}})
	if err != nil {
		return nil, err
	}
	return outputs[0].Value()
}

// CallPrecompiles runs each call as if it were alone. A pairing check succeeds whether its output
// is 0 or 1. A call that fails has no value, but a [*NotValidError] that is [Invalid] or
// [Malformed]. After any other error it has not failed: do not put that on a chain. Gas is for the
// caller to charge, beforehand.
func (v *Verifier) CallPrecompiles(calls []Call) ([]Output, error) {
	written := make([]C.pairlane_call_output, len(calls))
	results, err := v.judge(len(calls), func(l *loan, p *C.pairlane_verifier, out *C.pairlane_result) C.pairlane_status {
		raw := convert(calls, func(c Call) C.pairlane_call {
			return C.pairlane_call{precompile: C.pairlane_precompile(c.Precompile), input: l.bytes(c.Input)}
		})
		return C.pairlane_call_precompiles(p, out, lend(l, written), lend(l, raw), count(raw))
	})
	if err != nil {
		return nil, err
	}
	outputs := make([]Output, len(calls))
	for i, result := range results {
		outputs[i] = Output{result, unsafe.Slice((*byte)(&written[i].data[0]), written[i].size)}
	}
	return outputs, nil
}
