package pairlane

// #include <pairlane/pairlane.h>
import "C"

import "fmt"

// Curve is a curve to compute pairings on. The zero value is no curve.
type Curve struct{ pointer *C.pairlane_curve }

// CurveNames lists the built-in prime curves.
func CurveNames() []string {
	names := make([]string, C.pairlane_built_in_curve_count())
	for i := range names {
		names[i] = C.GoString(C.pairlane_built_in_curve_name(C.size_t(i)))
	}
	return names
}

// EtaCurveNames lists the curves of characteristic 2 and 3, which are broken for security.
func EtaCurveNames() []string {
	names := make([]string, C.pairlane_eta_curve_count())
	for i := range names {
		names[i] = C.GoString(C.pairlane_eta_curve_name(C.size_t(i)))
	}
	return names
}

// FindCurve finds a built-in curve, such as "bls12-381" or "bn254".
func FindCurve(name string) (Curve, error) {
	if err := checkText(name); err != nil {
		return Curve{}, err
	}
	var l loan
	defer l.Unpin()
	var pointer *C.pairlane_curve
	err := call(func() C.pairlane_status { return C.pairlane_curve_find(&pointer, l.text(name)) })
	return Curve{pointer}, err
}

// Generators gives the affine generators of the two groups.
func (c Curve) Generators() (Pair, error) {
	var l loan
	defer l.Unpin()
	g1 := make([]byte, C.pairlane_curve_g1_size(c.pointer))
	g2 := make([]byte, C.pairlane_curve_g2_size(c.pointer))
	err := call(func() C.pairlane_status {
		return C.pairlane_curve_generators(c.pointer, l.bytes(g1).data, count(g1), l.bytes(g2).data, count(g2))
	})
	return Pair{g1, g2}, err
}

// Pair is a point of each group: affine, all zero for infinity, or compressed on bls12-381.
// docs/reference/library.md gives the layout.
type Pair struct{ G1, G2 []byte }

// Pairing is what came of a [Pair].
type Pairing = Output

// Pair computes a pairing for each pair.
func (v *Verifier) Pair(curve Curve, pairs []Pair) ([]Pairing, error) {
	values := make([]byte, count(pairs)*C.pairlane_curve_gt_size(curve.pointer))
	results, err := v.judge(len(pairs), func(l *loan, p *C.pairlane_verifier, out *C.pairlane_result) C.pairlane_status {
		return C.pairlane_compute_pairings(p, out, l.bytes(values).data, count(values), curve.pointer,
			l.pairs(pairs), count(pairs))
	})
	return outputsOf(results, values), err
}

// CheckProducts judges a product valid if its pairings multiply to 1, as those of an empty one do.
// A nil product is [ErrArgument], so that one which was never filled in is not valid.
func (v *Verifier) CheckProducts(curve Curve, products [][]Pair) (Results, error) {
	if err := checkFilled(products); err != nil {
		return nil, err
	}
	return v.judge(len(products), func(l *loan, p *C.pairlane_verifier, out *C.pairlane_result) C.pairlane_status {
		return C.pairlane_check_products(p, out, curve.pointer, l.products(products), count(products))
	})
}

func checkFilled(products [][]Pair) error {
	for i, product := range products {
		if product == nil {
			return fmt.Errorf("%w: product %d is nil; the empty product is []Pair{}", ErrArgument, i)
		}
	}
	return nil
}

func (l *loan) pairs(pairs []Pair) *C.pairlane_pair {
	return lend(l, convert(pairs, func(pair Pair) C.pairlane_pair {
		return C.pairlane_pair{g1: l.bytes(pair.G1), g2: l.bytes(pair.G2)}
	}))
}

func (l *loan) products(products [][]Pair) *C.pairlane_product {
	return lend(l, convert(products, func(pairs []Pair) C.pairlane_product {
		return C.pairlane_product{pairs: l.pairs(pairs), count: count(pairs)}
	}))
}
