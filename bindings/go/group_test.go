package pairlane_test

import (
	"bytes"
	"context"
	"math/big"
	"slices"
	"testing"

	"pairlane"
)

func valuesOf(outputs []pairlane.Output, err error) (values [][]byte) {
	for _, output := range must(outputs, err) {
		values = append(values, must(output.Value()))
	}
	return values
}

func wantValues(t *testing.T, got [][]byte, want ...[]byte) {
	t.Helper()
	if !slices.EqualFunc(got, want, bytes.Equal) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func term(element []byte, scalar int64) pairlane.Term {
	return pairlane.Term{Element: element, Scalar: big.NewInt(scalar)}
}

func TestTheLawsHoldInEveryGroup(t *testing.T) {
	verifier := newVerifier(t, pairlane.Options{})
	scheduler := must(verifier.NewScheduler(pairlane.SchedulerOptions{}))
	defer scheduler.Close()
	for _, name := range []string{"bls12-381", "bn254", "bn158"} {
		curve := must(pairlane.FindCurve(name))
		p, r, err := curve.Primes()
		if err != nil || !p.ProbablyPrime(0) || p.Cmp(r) <= 0 {
			t.Fatal(p, r, err)
		}
		generators := must(curve.Generators())
		elements := [][]byte{generators.G1, generators.G2, valuesOf(verifier.Pair(curve, []pairlane.Pair{generators}))[0]}
		var triples [][]byte
		for i, group := range []pairlane.Group{curve.G1(), curve.G2(), curve.GT()} {
			x := elements[i]
			huge := pairlane.Term{Element: x, Scalar: new(big.Int).Lsh(r, 1000)}
			multiples := valuesOf(verifier.Multiply(group, []pairlane.Term{term(x, 3), term(x, -1), huge}))
			triple, negative, zero := multiples[0], multiples[1], multiples[2]
			wantValues(t, valuesOf(verifier.Negate(group, [][]byte{x})), negative)
			wantValues(t, valuesOf(verifier.Add(group.Trusted(), [][][]byte{{x, x, x}, {x, negative}, {}})), triple, zero, zero)
			lists := [][]pairlane.Term{{term(x, 260), term(negative, 257)}, {}}
			wantValues(t, valuesOf(verifier.MultiScalar(group, lists)), triple, zero)
			wantValues(t, valuesOf(scheduler.MultiScalar(context.Background(), group, lists)), triple, zero)
			triples = append(triples, triple)
		}
		wantValues(t, valuesOf(verifier.Pair(curve, []pairlane.Pair{{G1: triples[0], G2: triples[1]}})),
			valuesOf(verifier.Multiply(curve.GT(), []pairlane.Term{term(triples[2], 3)}))...)
	}
}

func TestHashingAndCompressing(t *testing.T) {
	verifier, curve := newVerifier(t, pairlane.Options{}), must(pairlane.FindCurve("bls12-381"))
	keys, signatures, message := votes()
	hash := valuesOf(verifier.HashToCurve(curve.G2(), "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_", [][]byte{message}))
	pairs := []pairlane.Pair{{G1: keys[0], G2: hash[0]}, {G1: must(curve.Generators()).G1, G2: signatures[0]}}
	if sides := must(verifier.Pair(curve, pairs)); !sides[0].Equal(sides[1]) {
		t.Error("the hash is not the one that was signed")
	}

	affine := valuesOf(verifier.ValidateElements(curve.G1(), keys))
	wantValues(t, valuesOf(verifier.ValidateElements(curve.G1().Compressed(), affine)), keys...)

	residue, padding := bytes.Repeat([]byte{7}, 48), make([]byte, 16)
	called := must(verifier.CallPrecompile(pairlane.BLS12MapFpToG1, slices.Concat(padding, residue)))
	wantValues(t, valuesOf(verifier.MapToCurve(curve.G1(), [][]byte{residue})), slices.Concat(called[16:64], called[80:]))
}

func TestBadInputSpoilsOnlyItsOwnOutput(t *testing.T) {
	verifier, group := newVerifier(t, pairlane.Options{}), must(pairlane.FindCurve("bls12-381")).G1()
	fine := term(examples[0].Pubkey, 2)
	outputs := must(verifier.MultiScalar(group, [][]pairlane.Term{{fine, term(outsideG1, 1)}, {fine}}))
	wantNotValid(t, errorOf(outputs[0].Value()), "malformed: g1_not_in_subgroup at position 1")
	wantError(t, errorOf(outputs[1].Value()), nil)

	wantError(t, errorOf(verifier.Multiply(group, []pairlane.Term{{Element: fine.Element}})), pairlane.ErrArgument)
	wantError(t, errorOf(verifier.HashToCurve(group, "", nil)), pairlane.ErrArgument)
	wantError(t, errorOf(verifier.Negate(pairlane.Group{}, nil)), pairlane.ErrArgument)
	wantError(t, errorOf(verifier.Multiply(must(pairlane.FindCurve("eta3-509")).G1(), nil)), pairlane.ErrUnsupported)
}

func TestPrecompiles(t *testing.T) {
	verifier := newVerifier(t, pairlane.Options{})
	g1 := residues(32, "1", "2")
	outputs := must(verifier.CallPrecompiles([]pairlane.Call{
		{Precompile: pairlane.BLS12G1Add},
		{Precompile: pairlane.BN254Add, Input: slices.Concat(g1, g1)},
		{Precompile: must(pairlane.ParsePrecompile("bn254-mul")), Input: residues(32, "1", "2", "2")},
		{Precompile: pairlane.BN254Pairing},
	}))
	wantNotValid(t, errorOf(outputs[0].Value()), "malformed: input_bad_length")
	double := valuesOf(verifier.Multiply(must(pairlane.FindCurve("bn254")).G1(), []pairlane.Term{term(g1, 2)}))[0]
	wantValues(t, valuesOf(outputs[1:], nil), double, double, residues(32, "1"))
	wantError(t, errorOf(pairlane.ParsePrecompile("sha256")), pairlane.ErrUnsupported)
	if pairlane.PointEvaluation.String() != "point-evaluation" {
		t.Error(pairlane.PointEvaluation)
	}
}
