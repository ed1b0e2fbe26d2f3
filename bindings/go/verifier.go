package pairlane

// #include <pairlane/pairlane.h>
import "C"

// Mode is how work is laid across a register. Results are the same in every mode.
type Mode uint32

// The modes.
const (
	ModeAuto       Mode = C.PAIRLANE_MODE_AUTO       // For each batch, whichever finishes first.
	ModeVertical   Mode = C.PAIRLANE_MODE_VERTICAL   // One job a lane.
	ModeHorizontal Mode = C.PAIRLANE_MODE_HORIZONTAL // One job across the lanes.
	ModeRNS        Mode = C.PAIRLANE_MODE_RNS        // One job, with its residues across the lanes.
)

// Options are the settings of a verifier. The zero value is the default.
type Options struct {
	Kernel   string    // "avx512", "avx2", "scalar"...; "" is the fastest that this CPU has.
	Mode     Mode      // A kernel that lacks the mode is ErrUnsupported.
	KeyTable *KeyTable // For items that name keys by index. It may be closed once the verifier is made.

	Each          bool // Give each item its own pairing check. Slower; same verdicts.
	TrustedPairs  bool // Skip the subgroup checks of pairings and products, but never of signatures.
	ExactPairings bool // Raise pairings to exactly (p^12 - 1)/r.
	AllowUnsafe   bool // Judge a Groth16 proof by its equation alone, even if anyone can forge for its key.
}

func (options Options) flags() (flags C.uint64_t) {
	if options.Each {
		flags |= C.PAIRLANE_VERIFIER_EACH
	}
	if options.TrustedPairs {
		flags |= C.PAIRLANE_VERIFIER_TRUSTED_PAIRS
	}
	if options.ExactPairings {
		flags |= C.PAIRLANE_VERIFIER_EXACT_PAIRINGS
	}
	if options.AllowUnsafe {
		flags |= C.PAIRLANE_VERIFIER_ALLOW_UNSAFE
	}
	return flags
}

// Verifier judges batches on the calling goroutine. Keep it between calls: it learns whether bad
// signatures are common, and then spends less on them.
type Verifier struct {
	handle *handle[*C.pairlane_verifier]
	kernel string
}

// NewVerifier makes a verifier.
func NewVerifier(options Options) (*Verifier, error) {
	if err := checkText(options.Kernel); err != nil {
		return nil, err
	}
	var l loan
	defer l.Unpin()
	raw := C.pairlane_verifier_options{
		struct_size: C.sizeof_pairlane_verifier_options,
		flags:       options.flags(),
		mode:        C.pairlane_mode(options.Mode),
	}
	if options.Kernel != "" {
		raw.kernel = l.text(options.Kernel)
	}
	var pointer *C.pairlane_verifier
	err := options.KeyTable.call(func(table *C.pairlane_key_table) C.pairlane_status {
		raw.key_table = table
		return C.pairlane_verifier_new(&pointer, &raw)
	})
	if err != nil {
		return nil, err
	}
	return &Verifier{
		handle: newHandle(pointer, func(p *C.pairlane_verifier) { C.pairlane_verifier_free(p) }),
		kernel: C.GoString(C.pairlane_verifier_kernel(pointer)),
	}, nil
}

// Close waits for the calls in progress and frees the verifier, as the garbage collector would.
// Later calls give [ErrClosed].
func (v *Verifier) Close() { v.handle.close() }

// Kernel names the instruction set in use.
func (v *Verifier) Kernel() string { return v.kernel }

// Verify is nil only if the item is valid. Any other verdict is a [*NotValidError].
func (v *Verifier) Verify(item Item) error { return only(v.VerifyBatch([]Item{item})) }

// VerifyBatch judges each item as if it were alone, and gives bytes every check: encoding, curve
// and subgroup. The more items a call has, up to about a thousand, the less each costs.
func (v *Verifier) VerifyBatch(items []Item) (Results, error) {
	var l loan
	defer l.Unpin()
	raw, err := l.items(items)
	if err != nil {
		return nil, err
	}
	return v.judge(len(items), func(_ *loan, p *C.pairlane_verifier, out *C.pairlane_result) C.pairlane_status {
		return C.pairlane_verify(p, out, raw, count(items))
	})
}

type judgement func(*loan, *C.pairlane_verifier, *C.pairlane_result) C.pairlane_status

// judge runs a function that writes `size` results.
func (v *Verifier) judge(size int, function judgement) (Results, error) {
	var l loan
	defer l.Unpin()
	raw := make([]C.pairlane_result, size)
	err := v.handle.call(func(p *C.pairlane_verifier) C.pairlane_status { return function(&l, p, lend(&l, raw)) })
	if err != nil {
		return nil, err
	}
	return resultsOf(raw), nil
}

type combination func(*loan, *C.pairlane_verifier, *C.pairlane_result) C.pairlane_status

// combine runs a function that makes one thing from many inputs, or writes one's fault.
func (v *Verifier) combine(function combination) error {
	var l loan
	defer l.Unpin()
	return v.handle.use(func(p *C.pairlane_verifier) error {
		return callOrRefuse(func(fault *C.pairlane_result) C.pairlane_status { return function(&l, p, fault) })
	})
}
