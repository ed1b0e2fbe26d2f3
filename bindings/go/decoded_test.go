package pairlane_test

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"testing"

	"pairlane"
)

func decodeAll[T pairlane.Decoded](verifier *pairlane.Verifier, points [][]byte) (values []*T) {
	for _, point := range points {
		value := must(pairlane.Decode[T](verifier, point))
		values = append(values, &value)
	}
	return values
}

func decodedVotes(verifier *pairlane.Verifier) ([]*pairlane.PublicKey, []*pairlane.Signature, []byte) {
	keys, signatures, message := votes()
	return decodeAll[pairlane.PublicKey](verifier, keys), decodeAll[pairlane.Signature](verifier, signatures), message
}

// outsideG1 is on the curve, and not in its subgroup.
var outsideG1 = slices.Concat([]byte{0x80}, make([]byte, 46), []byte{4})

func TestDecodedValuesCompareAndEncode(t *testing.T) {
	verifier := newVerifier(t, pairlane.Options{})
	keyBytes, signatureBytes, _ := votes()
	keys, signatures, _ := decodedVotes(verifier)
	if !bytes.Equal(keys[0].Compressed(), keyBytes[0]) || !bytes.Equal(signatures[0].Compressed(), signatureBytes[0]) {
		t.Error("a value does not encode to its bytes")
	}
	again := must(pairlane.Decode[pairlane.PublicKey](verifier, keys[0].Uncompressed()))
	restored := must(pairlane.RestoreTrusted[pairlane.Signature](verifier, signatures[0].Uncompressed()))
	if again != *keys[0] || again == *keys[1] || restored != *signatures[0] {
		t.Error("== is not equality of points")
	}
}

func TestOnlyATrustedStoreSkipsTheSubgroup(t *testing.T) {
	verifier := newVerifier(t, pairlane.Options{})
	keys, results, err := pairlane.DecodeBatch[pairlane.PublicKey](verifier, [][]byte{outsideG1, examples[0].Pubkey})
	if err != nil || keys[0] != (pairlane.PublicKey{}) || !results[1].Valid() {
		t.Fatal(results, err)
	}
	wantNotValid(t, results[0].Err(), "malformed: key_not_in_subgroup")
	wantNotValid(t, errorOf(pairlane.Decode[pairlane.MinSigSignature](verifier, outsideG1)), "malformed: signature_not_in_subgroup")
	wantError(t, errorOf(pairlane.RestoreTrusted[pairlane.PublicKey](verifier, outsideG1)), nil)
	wantError(t, errorOf(pairlane.RestoreTrusted[pairlane.MinSigSignature](verifier, outsideG1)), nil)
	wantNotValid(t, errorOf(pairlane.RestoreTrusted[pairlane.PublicKey](verifier, nil)), "malformed: key_bad_length")
}

func TestTheZeroValueIsNoPoint(t *testing.T) {
	verifier := newVerifier(t, pairlane.Options{})
	keys, signatures, message := decodedVotes(verifier)
	table := must(pairlane.NewKeyTable(pairlane.MinPkPop))
	for _, key := range []*pairlane.PublicKey{{}, nil} {
		padded := []*pairlane.PublicKey{keys[0], key}
		for _, err := range []error{
			verifier.Verify(pairlane.Single(key, message, signatures[0])),
			verifier.Verify(pairlane.FastAggregate(pairlane.DecodedKeys(padded), message, signatures[0])),
			errorOf(pairlane.Sum(verifier, padded)),
			errorOf(pairlane.AddDecodedKeys(table, padded)),
			new(pairlane.RunningSum[pairlane.PublicKey]).Add(key),
		} {
			wantError(t, err, pairlane.ErrArgument)
		}
	}
	for _, signature := range []*pairlane.Signature{{}, nil} {
		unsigned := pairlane.FastAggregate(pairlane.CompressedKeys(nil), message, signature)
		wantError(t, verifier.Verify(unsigned.WithScheme(pairlane.EthSync)), pairlane.ErrArgument)
	}
	if (pairlane.PublicKey{}).Compressed() != nil || table.Len() != 0 {
		t.Error("the zero value passed for a key")
	}
}

func TestItemsTakeDecodedValuesWhereverTheyTakeBytes(t *testing.T) {
	verifier := newVerifier(t, pairlane.Options{})
	scheduler := must(verifier.NewScheduler(pairlane.SchedulerOptions{}))
	defer scheduler.Close()
	keyBytes, signatureBytes, _ := votes()
	keys, signatures, message := decodedVotes(verifier)
	middle := must(pairlane.Sum(verifier, signatures[1:3]))
	r := readLines[record]("examples/ciphersuites.jsonl")[2]
	minSigKey := must(pairlane.Decode[pairlane.MinSigPublicKey](verifier, r.Pubkey))
	minSigSignature := must(pairlane.Decode[pairlane.MinSigSignature](verifier, r.Signature))
	minSig := pairlane.Single(&minSigKey, r.Message, &minSigSignature)
	items := []pairlane.Item{
		pairlane.Single(keys[0], message, signatures[1]),
		pairlane.Single(keys[0], message, signatures[0]),
		pairlane.Single(keys[0], message, signatureBytes[0]),
		pairlane.Single(keyBytes[0], message, signatures[0]),
		pairlane.FastAggregate(pairlane.DecodedKeys(keys[1:3]), message, &middle),
		pairlane.FastAggregate(pairlane.DecodedKeysByBits(keys, []byte{0b0110}), message, &middle),
		pairlane.FastAggregate(pairlane.DecodedKeysByBitlist(keys, []byte{0b10110}), message, &middle),
		pairlane.Aggregate(pairlane.DecodedKeys(keys[1:3]), [][]byte{message, message}, &middle),
		minSig.WithScheme(pairlane.MinSigPop),
	}
	results := must(verifier.VerifyBatch(items))
	if results[0].Verdict != pairlane.Invalid || !results[1:].AllValid() ||
		!slices.Equal(results, must(scheduler.VerifyBatch(context.Background(), items))) {
		t.Error(results)
	}
	wantError(t, verifier.Verify(minSig), pairlane.ErrArgument)
}

func TestDecodedValuesMayLieBesidePointers(t *testing.T) {
	verifier := newVerifier(t, pairlane.Options{})
	keys, signatures, message := decodedVotes(verifier)
	holder := &struct {
		note      *string
		key       pairlane.PublicKey
		signature pairlane.Signature
		sum       pairlane.RunningSum[pairlane.PublicKey]
	}{note: new(string), key: *keys[0], signature: *signatures[0]}
	held := []*pairlane.PublicKey{&holder.key}
	for _, err := range []error{
		verifier.Verify(pairlane.Single(&holder.key, message, &holder.signature)),
		verifier.Verify(pairlane.FastAggregate(pairlane.DecodedKeys(held), message, &holder.signature)),
		errorOf(pairlane.Sum(verifier, held)),
		holder.sum.Add(&holder.key),
		holder.sum.Merge(&holder.sum),
		errorOf(holder.sum.Value()),
	} {
		wantError(t, err, nil)
	}
}

func TestSumsInBulkAndOneAtATime(t *testing.T) {
	verifier := newVerifier(t, pairlane.Options{})
	keys, signatures, message := decodedVotes(verifier)
	var keySum pairlane.RunningSum[pairlane.PublicKey]
	var halves [2]pairlane.RunningSum[pairlane.Signature]
	wantNotValid(t, errorOf(keySum.Value()), "malformed: no_keys")
	for i := range keys {
		wantError(t, keySum.Add(keys[i]), nil)
		wantError(t, halves[i%2].Add(signatures[i]), nil)
	}
	wantError(t, halves[0].Merge(&halves[1]), nil)
	key, signature := must(keySum.Value()), must(halves[0].Value())
	if key != must(pairlane.Sum(verifier, keys)) || signature != must(pairlane.Sum(verifier, signatures)) {
		t.Error("the sums differ")
	}
	wantError(t, verifier.Verify(pairlane.Single(&key, message, &signature)), nil)
}

func TestATableGrowsWhileItIsUsed(t *testing.T) {
	table := must(pairlane.NewKeyTable(pairlane.MinPkPop))
	verifier := newVerifier(t, pairlane.Options{KeyTable: table})
	keyBytes, signatureBytes, _ := votes()
	keys, signatures, message := decodedVotes(verifier)
	wantNotValid(t, verifier.Verify(pairlane.SingleIndexed(0, message, signatures[0])), "unprocessed: unknown_key")
	wantNotValid(t, errorOf(table.Add(verifier, keyBytes, signatureBytes)), "invalid: equation_fails at position 0")
	wantError(t, errorOf(table.Add(verifier, keyBytes, nil)), nil)

	var finished sync.WaitGroup
	for voter := range keys {
		finished.Add(1)
		go func() {
			defer finished.Done()
			index := must(pairlane.AddDecodedKeys(table, keys[voter:][:1]))
			wantError(t, verifier.Verify(pairlane.SingleIndexed(index, message, signatures[voter])), nil)
			found := must(pairlane.KeysAt[pairlane.PublicKey](table, index, uint64(voter)))
			if !slices.Equal(found, []pairlane.PublicKey{*keys[voter], *keys[voter]}) {
				t.Errorf("the table lost key %d", voter)
			}
		}()
	}
	finished.Wait()
	wantError(t, errorOf(pairlane.KeysAt[pairlane.PublicKey](table, 8)), pairlane.ErrArgument)
	wantError(t, errorOf(pairlane.KeysAt[pairlane.MinSigPublicKey](table, 0)), pairlane.ErrArgument)
	table.Close()
	wantError(t, errorOf(table.Add(verifier, keyBytes, nil)), pairlane.ErrClosed)
	if table.Len() != 8 {
		t.Error(table.Len())
	}
}
