package pairlane

/*
#include <pairlane/pairlane.h>

void pairlaneGoDeliver(uintptr_t mailbox, pairlane_report* report);

static void deliver(void* context, const pairlane_report* report) {
  pairlaneGoDeliver((uintptr_t)context, (pairlane_report*)report);
}

// Go may not hold a number in a pointer, so the options are made here and never seen there.
static pairlane_submit_options submit_options(pairlane_priority priority, uintptr_t mailbox) {
  return (pairlane_submit_options){.struct_size = sizeof(pairlane_submit_options),
                                   .priority = priority, .flags = PAIRLANE_SUBMIT_NO_WAIT,
                                   .callback = deliver, .context = (void*)mailbox};
}

typedef struct submission {
  pairlane_scheduler* scheduler;
  pairlane_request** request;
  pairlane_priority priority;
  uintptr_t mailbox;
} submission;

static pairlane_status submit_items(submission s, const pairlane_item* items, size_t count) {
  const pairlane_submit_options options = submit_options(s.priority, s.mailbox);
  return pairlane_submit_items(s.scheduler, s.request, items, count, &options);
}

static pairlane_status submit_pairings(submission s, const pairlane_curve* curve,
                                       const pairlane_pair* pairs, size_t count) {
  const pairlane_submit_options options = submit_options(s.priority, s.mailbox);
  return pairlane_submit_pairings(s.scheduler, s.request, curve, pairs, count, &options);
}

static pairlane_status submit_products(submission s, const pairlane_curve* curve,
                                       const pairlane_product* products, size_t count) {
  const pairlane_submit_options options = submit_options(s.priority, s.mailbox);
  return pairlane_submit_products(s.scheduler, s.request, curve, products, count, &options);
}

static pairlane_status submit_multi_scalar(submission s, const pairlane_group* group,
                                           const pairlane_terms* lists, size_t count) {
  const pairlane_submit_options options = submit_options(s.priority, s.mailbox);
  return pairlane_submit_multi_scalar(s.scheduler, s.request, group, lists, count, &options);
}
*/
import "C"

import (
	"context"
	"fmt"
	"runtime/cgo"
)

// Priority orders a scheduler's requests. Higher goes first, but none starves.
type Priority uint32

// The priorities.
const (
	Normal Priority = C.PAIRLANE_PRIORITY_NORMAL
	High   Priority = C.PAIRLANE_PRIORITY_HIGH
	Low    Priority = C.PAIRLANE_PRIORITY_LOW
)

// SchedulerOptions are the settings of a scheduler. The zero value is the default.
type SchedulerOptions struct {
	Threads  int // By default, the CPUs that this process may use.
	MaxBatch int // The most jobs that a worker takes at a time. By default, 1024.
	// Capacity limits each priority's queue, in signatures. A request that finds it full is
	// Unprocessed, for the reason Overloaded: submit it again later, or drop it. By default, at
	// least 16384.
	Capacity int
}

// Scheduler has worker threads that gather the requests of any number of goroutines into batches.
// A goroutine that waits for a request holds no thread. When its context ends, the call returns the
// context's error at once, and the jobs that have not ended are dropped.
type Scheduler struct {
	handle   *handle[*C.pairlane_scheduler]
	priority Priority
}

// NewScheduler starts workers with the verifier's settings.
func (v *Verifier) NewScheduler(options SchedulerOptions) (*Scheduler, error) {
	if min(options.Threads, options.MaxBatch, options.Capacity) < 0 {
		return nil, fmt.Errorf("%w: a negative number in %+v", ErrArgument, options)
	}
	raw := C.pairlane_scheduler_options{
		struct_size: C.sizeof_pairlane_scheduler_options,
		threads:     C.size_t(options.Threads),
		max_batch:   C.size_t(options.MaxBatch),
		capacity:    C.size_t(options.Capacity),
	}
	var pointer *C.pairlane_scheduler
	err := v.handle.call(func(p *C.pairlane_verifier) C.pairlane_status {
		return C.pairlane_scheduler_new(&pointer, p, &raw)
	})
	if err != nil {
		return nil, err
	}
	return &Scheduler{handle: newHandle(pointer, func(p *C.pairlane_scheduler) { C.pairlane_scheduler_free(p) })}, nil
}

// WithPriority gives the same workers and queues, for requests of another priority.
func (s *Scheduler) WithPriority(priority Priority) *Scheduler { return &Scheduler{s.handle, priority} }

// Close runs the queued jobs and stops the workers. Later calls give [ErrClosed].
func (s *Scheduler) Close() { s.handle.close() }

// SetKeyTable makes later requests use this table, or none if it is nil.
func (s *Scheduler) SetKeyTable(table *KeyTable) error {
	return s.handle.use(func(p *C.pairlane_scheduler) error {
		return table.call(func(keys *C.pairlane_key_table) C.pairlane_status {
			return C.pairlane_scheduler_set_key_table(p, keys)
		})
	})
}

// Verify is [Verifier.Verify] on the workers.
func (s *Scheduler) Verify(ctx context.Context, item Item) error {
	return only(s.VerifyBatch(ctx, []Item{item}))
}

// VerifyBatch is [Verifier.VerifyBatch] on the workers.
func (s *Scheduler) VerifyBatch(ctx context.Context, items []Item) (Results, error) {
	var l loan
	defer l.Unpin()
	raw, err := l.items(items)
	if err != nil {
		return nil, err
	}
	report, err := s.run(ctx, func(_ *loan, to C.submission) C.pairlane_status {
		return C.submit_items(to, raw, count(items))
	})
	return report.results, err
}

// Pair is [Verifier.Pair] on the workers.
func (s *Scheduler) Pair(ctx context.Context, curve Curve, pairs []Pair) ([]Pairing, error) {
	report, err := s.run(ctx, func(l *loan, to C.submission) C.pairlane_status {
		return C.submit_pairings(to, curve.pointer, l.pairs(pairs), count(pairs))
	})
	return outputsOf(report.results, report.values), err
}

// CheckProducts is [Verifier.CheckProducts] on the workers.
func (s *Scheduler) CheckProducts(ctx context.Context, curve Curve, products [][]Pair) (Results, error) {
	if err := checkFilled(products); err != nil {
		return nil, err
	}
	report, err := s.run(ctx, func(l *loan, to C.submission) C.pairlane_status {
		return C.submit_products(to, curve.pointer, l.products(products), count(products))
	})
	return report.results, err
}

// MultiScalar is [Verifier.MultiScalar] on the workers, which share a long list. They do not
// compress points.
func (s *Scheduler) MultiScalar(ctx context.Context, group Group, lists [][]Term) ([]Output, error) {
	if group.compressed {
		return nil, fmt.Errorf("%w: a scheduler does not compress points", ErrUnsupported)
	}
	var l loan
	defer l.Unpin()
	raw, err := l.terms(group, lists)
	if err != nil {
		return nil, err
	}
	report, err := s.run(ctx, func(_ *loan, to C.submission) C.pairlane_status {
		return C.submit_multi_scalar(to, group.raw(), raw, count(lists))
	})
	return outputsOf(report.results, report.values), err
}

func (s *Scheduler) run(ctx context.Context, submit func(*loan, C.submission) C.pairlane_status) (report, error) {
	if err := ctx.Err(); err != nil {
		return report{}, err
	}
	reports := make(chan report, 1)
	mailbox := cgo.NewHandle(reports)
	var request *C.pairlane_request
	err := s.handle.call(func(p *C.pairlane_scheduler) C.pairlane_status {
		var l loan
		defer l.Unpin()
		return submit(&l, C.submission{p, &request, C.pairlane_priority(s.priority), C.uintptr_t(mailbox)})
	})
	if err != nil {
		mailbox.Delete() // No report will come to delete it.
		return report{}, err
	}
	defer C.pairlane_request_free(request)

	select {
	case finished := <-reports:
		return finished, nil
	case <-ctx.Done():
		C.pairlane_request_cancel(request) // If this fails, the jobs merely run.
		return report{}, ctx.Err()
	}
}

// Counters count jobs, unless they say otherwise.
type Counters struct {
	Threads           uint64
	Refused, Accepted uint64
	// These sum to Accepted.
	Completed, Failed, Cancelled, Queued, Running uint64
	Batches, LanesOffered, LanesFilled            uint64
}

// Counters tells what the scheduler has done so far.
func (s *Scheduler) Counters() (Counters, error) {
	raw := C.pairlane_counters{struct_size: C.sizeof_pairlane_counters}
	err := s.handle.call(func(p *C.pairlane_scheduler) C.pairlane_status {
		return C.pairlane_scheduler_counters(p, &raw)
	})
	return Counters{
		Threads:      uint64(raw.threads),
		Refused:      uint64(raw.refused),
		Accepted:     uint64(raw.accepted),
		Completed:    uint64(raw.completed),
		Failed:       uint64(raw.failed),
		Cancelled:    uint64(raw.cancelled),
		Queued:       uint64(raw.queued),
		Running:      uint64(raw.running),
		Batches:      uint64(raw.batches),
		LanesOffered: uint64(raw.lanes_offered),
		LanesFilled:  uint64(raw.lanes_filled),
	}, err
}
