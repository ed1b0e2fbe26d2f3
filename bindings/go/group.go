package pairlane

// #include <pairlane/pairlane.h>
import "C"

import (
	"fmt"
	"math/big"
)

// Group is G1, G2 or GT of a prime [Curve], for the group operations of a [Verifier].
//
// They run in VARIABLE TIME: a scalar must not be a secret, so do not sign or derive keys with
// them. An element is a point as in a [Pair], or a pairing's value, and gets every check. A bad one
// spoils only its own [Output]. An eta curve is [ErrUnsupported].
type Group struct {
	curve      Curve
	id         C.pairlane_group_id
	flags      C.uint32_t
	compressed bool
}

// G1 is the group of a pair's first point.
func (c Curve) G1() Group { return Group{curve: c, id: C.PAIRLANE_G1} }

// G2 is the group of a pair's second point.
func (c Curve) G2() Group { return Group{curve: c, id: C.PAIRLANE_G2} }

// GT is the group of the pairings' values. There, a sum is a product, a negative is an inverse and
// a multiple is a power.
func (c Curve) GT() Group { return Group{curve: c, id: C.PAIRLANE_GT} }

// Primes gives the prime p of the field, and the order r of the groups.
func (c Curve) Primes() (p, r *big.Int, err error) {
	var l loan
	defer l.Unpin()
	size := c.G1().OutputSize() / 2
	rawP, rawR := make([]byte, size), make([]byte, size)
	err = call(func() C.pairlane_status {
		return C.pairlane_curve_primes(c.pointer, l.bytes(rawP).data, count(rawP), l.bytes(rawR).data, count(rawR))
	})
	if err != nil {
		return nil, nil, err
	}
	return new(big.Int).SetBytes(rawP), new(big.Int).SetBytes(rawR), nil
}

// Trusted skips the subgroup checks, for elements that the library has written or validated before.
// One that is outside its subgroup then gives a meaningless value.
func (g Group) Trusted() Group {
	g.flags |= C.PAIRLANE_GROUP_TRUSTED_ELEMENTS
	return g
}

// Compressed writes compressed points, which only bls12-381 has.
func (g Group) Compressed() Group {
	g.compressed = true
	return g
}

// OutputSize is the bytes of each output.
func (g Group) OutputSize() int {
	size := C.pairlane_curve_gt_size(g.curve.pointer)
	switch g.id {
	case C.PAIRLANE_G1:
		size = C.pairlane_curve_g1_size(g.curve.pointer)
	case C.PAIRLANE_G2:
		size = C.pairlane_curve_g2_size(g.curve.pointer)
	}
	if g.compressed {
		size /= 2
	}
	return int(size)
}

func (g Group) raw() *C.pairlane_group {
	return &C.pairlane_group{struct_size: C.sizeof_pairlane_group, curve: g.curve.pointer, id: g.id, flags: g.flags}
}

// Term is an element, and the number to multiply it by.
type Term struct {
	Element []byte
	Scalar  *big.Int // Of any size and sign. It must not be a secret.
}

// operands are the arguments that every group operation starts with.
type operands struct {
	*loan
	verifier *C.pairlane_verifier
	results  *C.pairlane_result
	output   *C.uint8_t
	size     C.size_t
	group    *C.pairlane_group
}

// operate runs a function that writes `outputs` results and elements.
func (v *Verifier) operate(group Group, outputs int, function func(operands) C.pairlane_status) ([]Output, error) {
	values := make([]byte, outputs*group.OutputSize())
	results, err := v.judge(outputs, func(l *loan, p *C.pairlane_verifier, out *C.pairlane_result) C.pairlane_status {
		return function(operands{l, p, out, l.bytes(values).data, count(values), group.raw()})
	})
	return outputsOf(results, values), err
}

// ValidateElements checks each element and writes it again, so it also compresses and decompresses.
func (v *Verifier) ValidateElements(group Group, elements [][]byte) ([]Output, error) {
	return v.operate(group, len(elements), func(o operands) C.pairlane_status {
		return C.pairlane_group_validate(o.verifier, o.results, o.output, o.size, o.group, o.list(elements), count(elements))
	})
}

// Negate gives the negative of each element.
func (v *Verifier) Negate(group Group, elements [][]byte) ([]Output, error) {
	return v.operate(group, len(elements), func(o operands) C.pairlane_status {
		return C.pairlane_group_negate(o.verifier, o.results, o.output, o.size, o.group, o.list(elements), count(elements))
	})
}

// Add gives the sum of each list.
func (v *Verifier) Add(group Group, lists [][][]byte) ([]Output, error) {
	return v.operate(group, len(lists), func(o operands) C.pairlane_status {
		raw := convert(lists, func(elements [][]byte) C.pairlane_terms {
			return C.pairlane_terms{elements: o.list(elements), count: count(elements)}
		})
		return C.pairlane_group_add(o.verifier, o.results, o.output, o.size, o.group, lend(o.loan, raw), count(raw))
	})
}

// Multiply gives each element times its scalar, in variable time.
func (v *Verifier) Multiply(group Group, terms []Term) ([]Output, error) {
	var l loan
	defer l.Unpin()
	raw, err := l.terms(group, [][]Term{terms})
	if err != nil {
		return nil, err
	}
	return v.operate(group, len(terms), func(o operands) C.pairlane_status {
		return C.pairlane_group_multiply(o.verifier, o.results, o.output, o.size, o.group, raw.elements, raw.scalars, raw.count)
	})
}

// MultiScalar gives the sum of each list's elements times their scalars, in variable time.
func (v *Verifier) MultiScalar(group Group, lists [][]Term) ([]Output, error) {
	var l loan
	defer l.Unpin()
	raw, err := l.terms(group, lists)
	if err != nil {
		return nil, err
	}
	return v.operate(group, len(lists), func(o operands) C.pairlane_status {
		return C.pairlane_group_multi_scalar(o.verifier, o.results, o.output, o.size, o.group, raw, count(lists))
	})
}

// HashToCurve is RFC 9380's hash_to_curve: SHA-256 and SSWU in G1 and G2 of bls12-381, and drand's
// Keccak-256 and SVDW in G1 of bn254. Any other group is [ErrUnsupported].
func (v *Verifier) HashToCurve(group Group, dst string, messages [][]byte) ([]Output, error) {
	return v.operate(group, len(messages), func(o operands) C.pairlane_status {
		tag := o.list([][]byte{[]byte(dst)})
		return C.pairlane_group_hash(o.verifier, o.results, o.output, o.size, o.group, tag, o.list(messages), count(messages))
	})
}

// MapToCurve is the same suites' map_to_curve and then clear_cofactor, of field elements that are
// written as a point's x is. It is no hash: its points are not uniform.
func (v *Verifier) MapToCurve(group Group, residues [][]byte) ([]Output, error) {
	return v.operate(group, len(residues), func(o operands) C.pairlane_status {
		return C.pairlane_group_map(o.verifier, o.results, o.output, o.size, o.group, o.list(residues), count(residues))
	})
}

// terms reduces the scalars, since the C API takes neither negative nor long ones.
func (l *loan) terms(group Group, lists [][]Term) (*C.pairlane_terms, error) {
	_, r, err := group.curve.Primes()
	if err != nil {
		return nil, err
	}
	size := len(r.Bytes())
	var reduced big.Int
	raw := make([]C.pairlane_terms, len(lists))
	for i, terms := range lists {
		elements, scalars := make([]C.pairlane_bytes, len(terms)), make([]C.pairlane_bytes, len(terms))
		digits := make([]byte, size*len(terms))
		lend(l, digits)
		for j, term := range terms {
			if term.Scalar == nil {
				return nil, fmt.Errorf("%w: the scalar of term %d is nil", ErrArgument, j)
			}
			scalar := reduced.Mod(term.Scalar, r).FillBytes(digits[j*size:][:size])
			elements[j] = l.bytes(term.Element)
			scalars[j] = C.pairlane_bytes{data: (*C.uint8_t)(&scalar[0]), size: count(scalar)}
		}
		raw[i] = C.pairlane_terms{elements: lend(l, elements), scalars: lend(l, scalars), count: count(terms)}
	}
	return lend(l, raw), nil
}
