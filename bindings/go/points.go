package pairlane

// #include <pairlane/pairlane.h>
import "C"

// ValidateKeys checks length, encoding, curve and subgroup. A key may not be infinity.
func (v *Verifier) ValidateKeys(scheme Scheme, keys [][]byte) (Results, error) {
	return v.judge(len(keys), func(l *loan, p *C.pairlane_verifier, out *C.pairlane_result) C.pairlane_status {
		return C.pairlane_validate_keys(p, out, C.pairlane_scheme(scheme), l.list(keys), count(keys))
	})
}

// ValidateSignatures checks length, encoding, curve and subgroup. A signature may be infinity.
func (v *Verifier) ValidateSignatures(scheme Scheme, signatures [][]byte) (Results, error) {
	return v.judge(len(signatures), func(l *loan, p *C.pairlane_verifier, out *C.pairlane_result) C.pairlane_status {
		return C.pairlane_validate_signatures(p, out, C.pairlane_scheme(scheme), l.list(signatures), count(signatures))
	})
}

// AggregateKeys validates the keys and sums them. A bad key, no keys, or a sum of infinity is a
// [*NotValidError].
func (v *Verifier) AggregateKeys(scheme Scheme, keys [][]byte) ([]byte, error) {
	sum := make([]byte, C.pairlane_key_size(C.pairlane_scheme(scheme)))
	err := v.combine(func(l *loan, p *C.pairlane_verifier, fault *C.pairlane_result) C.pairlane_status {
		return C.pairlane_aggregate_keys(p, l.bytes(sum).data, count(sum), fault,
			C.pairlane_scheme(scheme), l.list(keys), count(keys))
	})
	if err != nil {
		return nil, err
	}
	return sum, nil
}

// AggregateSignatures validates the signatures and sums them. A bad one is a [*NotValidError].
func (v *Verifier) AggregateSignatures(scheme Scheme, signatures [][]byte) ([]byte, error) {
	sum := make([]byte, C.pairlane_signature_size(C.pairlane_scheme(scheme)))
	err := v.combine(func(l *loan, p *C.pairlane_verifier, fault *C.pairlane_result) C.pairlane_status {
		return C.pairlane_aggregate_signatures(p, l.bytes(sum).data, count(sum), fault,
			C.pairlane_scheme(scheme), l.list(signatures), count(signatures))
	})
	if err != nil {
		return nil, err
	}
	return sum, nil
}
