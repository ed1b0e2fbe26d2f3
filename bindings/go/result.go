package pairlane

// #include <pairlane/pairlane.h>
import "C"

import (
	"fmt"
	"slices"
)

// Verdict says what became of one input. Its zero value is [Unprocessed].
type Verdict uint32

// The verdicts.
const (
	Unprocessed Verdict = C.PAIRLANE_UNPROCESSED // Not judged. This says nothing against the sender.
	Valid       Verdict = C.PAIRLANE_VALID
	Invalid     Verdict = C.PAIRLANE_INVALID   // Well formed, and the equation fails.
	Malformed   Verdict = C.PAIRLANE_MALFORMED // A length, encoding, curve, subgroup or rule is wrong.
)

func (v Verdict) String() string { return C.GoString(C.pairlane_verdict_name(C.pairlane_verdict(v))) }

// Reason explains a verdict. Later releases add reasons.
type Reason uint32

// Reasons for [Unprocessed] that a caller may want to act on.
const (
	Overloaded    Reason = C.PAIRLANE_REASON_OVERLOADED
	UnknownKey    Reason = C.PAIRLANE_REASON_UNKNOWN_KEY
	WrongKeyTable Reason = C.PAIRLANE_REASON_WRONG_KEY_TABLE
)

// String is a code that never changes, such as "signature_not_in_subgroup".
func (r Reason) String() string { return C.GoString(C.pairlane_reason_name(C.pairlane_reason(r))) }

// Description is a sentence for people.
func (r Reason) Description() string {
	return C.GoString(C.pairlane_reason_description(C.pairlane_reason(r)))
}

// NoPosition is the position of a result that blames no single key, message or pair.
const NoPosition = -1

// Result is the verdict on one input, and its reason.
type Result struct {
	Verdict  Verdict
	Reason   Reason
	Position int // Which of several keys, messages, pairs or cells is at fault, or NoPosition.
}

// Valid reports whether the input verifies.
func (r Result) Valid() bool { return r.Verdict == Valid }

// Err is nil if the input verifies, and otherwise a [*NotValidError].
func (r Result) Err() error {
	if r.Valid() {
		return nil
	}
	return &NotValidError{r}
}

func (r Result) String() string {
	switch {
	case r.Valid():
		return r.Verdict.String()
	case r.Position == NoPosition:
		return fmt.Sprintf("%v: %v", r.Verdict, r.Reason)
	default:
		return fmt.Sprintf("%v: %v at position %d", r.Verdict, r.Reason, r.Position)
	}
}

// Results has a result for each input of a batch, in order.
type Results []Result

// AllValid reports whether there is a result and all are valid. So it is false after an error.
func (results Results) AllValid() bool {
	return len(results) > 0 && !slices.ContainsFunc(results, func(r Result) bool { return !r.Valid() })
}

func resultOf(raw C.pairlane_result) Result {
	result := Result{Verdict(raw.verdict), Reason(raw.reason), NoPosition}
	if raw.position != C.PAIRLANE_NO_POSITION {
		result.Position = int(raw.position)
	}
	return result
}

func resultsOf(raw []C.pairlane_result) Results { return convert(raw, resultOf) }

// only is the error of a batch of one.
func only(results Results, err error) error {
	if err != nil {
		return err
	}
	return results[0].Err()
}
