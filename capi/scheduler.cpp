// Schedulers and their requests.
#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/os.h"
#include "capi/convert.h"
#include "capi/groups.h"
#include "capi/handles.h"
#include "capi/items.h"
#include "scheduler/dispatcher.h"

namespace pairlane::capi {
namespace {

// Callbacks nest when one submits a request that is refused.
thread_local int callbacks_running = 0;

// A callback may be on the very worker that it would wait for.
void refuse_in_callback() {
  if (callbacks_running > 0) throw Failure(PAIRLANE_ERROR_IN_CALLBACK, "a callback may not wait");
}

// A forked child has copies of the parent's locks, but none of the threads that may hold them.
class Owner {
 public:
  [[nodiscard]] bool is_this_process() const { return os::process_id() == process_; }
  void require() const {
    if (!is_this_process())
      throw Failure(PAIRLANE_ERROR_FORKED, "the scheduler belongs to the parent process");
  }

 private:
  uint64_t process_ = os::process_id();
};

// Capped where it makes no difference, so that adding it to the time cannot overflow.
Duration duration_of(uint64_t microseconds) {
  constexpr std::chrono::microseconds kCentury = std::chrono::years(100);
  return std::chrono::microseconds(std::min<uint64_t>(microseconds, kCentury.count()));
}

// Of the values that a report holds beside its results.
struct ValueSizes {
  size_t gt = 0;
  size_t output = 0;
};

// Where a request's results arrive. It has room for them from the start, so delivery cannot fail.
class Mailbox {
 public:
  Mailbox(size_t count, ValueSizes sizes, const pairlane_submit_options& options)
      : results_(count),
        gt_(sizes.gt),
        output_(sizes.output),
        report_{.struct_size = sizeof(pairlane_report),
                .results = results_.data(),
                .count = count,
                .gt = gt_.data(),
                .gt_size = gt_.size(),
                .output = output_.data(),
                .output_size = output_.size()},
        callback_(options.callback),
        context_(options.context) {}

  void deliver(std::span<const Outcome> outcomes) noexcept {
    write_results(outcomes, results_);
    announce();
  }

  void deliver(PairingCurve curve, std::span<const PairResult> pairings) noexcept {
    write_pairings(curve, pairings, results_, gt_);
    announce();
  }

  void deliver(std::span<const ElementResult> sums) noexcept {
    for (size_t i = 0; i < sums.size(); ++i) {
      results_[i] = to_result(sums[i].outcome);
      std::ranges::copy(sums[i].element, &output_[i * (output_.size() / sums.size())]);
    }
    announce();
  }

  // Null after the timeout.
  const pairlane_report* wait(Duration timeout) {
    std::unique_lock lock(mutex_);
    if (timeout > Duration::zero()) arrived_.wait_for(lock, timeout, [this] { return finished_; });
    return finished_ ? &report_ : nullptr;
  }

 private:
  void announce() noexcept {
    if (callback_ != nullptr) {
      ++callbacks_running;
      // An exception from a C++ callback has no caller to go to, and must not end the process.
      guarded([this] { callback_(context_, &report_); });
      --callbacks_running;
    }
    const std::lock_guard lock(mutex_);
    finished_ = true;
    arrived_.notify_all();
  }

  std::vector<pairlane_result> results_;
  Bytes gt_;
  Bytes output_;
  pairlane_report report_;
  pairlane_callback callback_;
  void* context_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  bool finished_ = false;
};

}  // namespace
}  // namespace pairlane::capi

struct pairlane_scheduler {
  pairlane::capi::Owner owner;
  // Calls that can run a callback hold a copy, since the callback may free this handle.
  std::shared_ptr<pairlane::Dispatcher> dispatcher;
  bool allow_unsafe = false;
};

struct pairlane_request {
  pairlane::capi::Owner owner;
  std::shared_ptr<pairlane::capi::Mailbox> mailbox;
  std::weak_ptr<pairlane::Dispatcher> dispatcher;
  pairlane::RequestId id = 0;
};

namespace pairlane::capi {
namespace {

std::shared_ptr<Dispatcher> dispatcher_of(const pairlane_scheduler* scheduler) {
  required(scheduler, "scheduler")->owner.require();
  return scheduler->dispatcher;
}

Priority read_priority(pairlane_priority priority) {
  using enum Priority;
  return read_enum("priority", priority, {kNormal, kHigh, kLow});
}

SubmitOptions read_submit_options(const pairlane_submit_options& given) {
  require_known_flags(given.flags, PAIRLANE_SUBMIT_NO_WAIT);
  const bool may_wait = (given.flags & PAIRLANE_SUBMIT_NO_WAIT) == 0 && callbacks_running == 0;
  SubmitOptions options{.priority = read_priority(given.priority),
                        .when_full = may_wait ? WhenFull::kWait : WhenFull::kRefuse};
  if (given.deadline_us != 0)
    options.deadline = std::chrono::steady_clock::now() + duration_of(given.deadline_us);
  return options;
}

// enqueue(dispatcher, mailbox, options) reads the jobs and submits them. Nothing can fail after it.
template <class Enqueue>
pairlane_status submit(const pairlane_scheduler* scheduler, pairlane_request** request,
                       size_t count, ValueSizes sizes, const pairlane_submit_options* options,
                       const Enqueue& enqueue) {
  return guarded([&] {
    if (request != nullptr) *request = nullptr;
    const std::shared_ptr<Dispatcher> dispatcher = dispatcher_of(scheduler);
    const pairlane_submit_options given = read_options(options);
    if (request == nullptr && given.callback == nullptr) {
      refuse_argument("request", "is null, and there is no callback to take the report");
    }
    const auto mailbox = std::make_shared<Mailbox>(count, sizes, given);
    auto handle =
        std::make_unique<pairlane_request>(pairlane_request{scheduler->owner, mailbox, dispatcher});

    const Receipt receipt = enqueue(*dispatcher, mailbox, read_submit_options(given));
    if (request == nullptr) return;
    handle->id = receipt.id;
    *request = handle.release();
  });
}

Completion<Outcome> deliver_to(std::shared_ptr<Mailbox> mailbox) {
  return [mailbox = std::move(mailbox)](const std::vector<Outcome>& outcomes) {
    mailbox->deliver(outcomes);
  };
}

}  // namespace

extern "C" {

pairlane_status pairlane_scheduler_new(pairlane_scheduler** scheduler,
                                       const pairlane_verifier* verifier,
                                       const pairlane_scheduler_options* options) {
  return guarded([&] {
    pairlane_scheduler*& handle = cleared(scheduler, "scheduler");
    const Kernel& kernel = kernel_of(verifier);
    const pairlane_scheduler_options given = read_options(options);
    DispatcherOptions chosen{.scheduler = {.threads = given.threads, .capacity = given.capacity},
                             .each = verifier->each,
                             .keys = verifier->keys,
                             .pairing = verifier->pairing};
    if (given.max_batch != 0) chosen.scheduler.max_batch = given.max_batch;
    handle = new pairlane_scheduler{
        {}, std::make_shared<Dispatcher>(kernel, std::move(chosen)), verifier->allow_unsafe};
  });
}

pairlane_status pairlane_scheduler_shutdown(pairlane_scheduler* scheduler, pairlane_shutdown how) {
  return guarded([&] {
    refuse_in_callback();
    const Shutdown chosen = read_enum("shutdown", how, {Shutdown::kDrain, Shutdown::kDiscard});
    dispatcher_of(scheduler)->shutdown(chosen);
  });
}

// Where the workers cannot be stopped, in a forked child or for lack of a thread, the memory stays.
void pairlane_scheduler_free(pairlane_scheduler* scheduler) {
  if (scheduler == nullptr || !scheduler->owner.is_this_process()) return;
  const auto retire = [scheduler] {
    scheduler->dispatcher->shutdown();
    delete scheduler;
  };
  guarded([&] { callbacks_running > 0 ? std::thread(retire).detach() : retire(); });
}

pairlane_status pairlane_scheduler_set_key_table(pairlane_scheduler* scheduler,
                                                 const pairlane_key_table* table) {
  return guarded([&] { dispatcher_of(scheduler)->set_keys(keys_of(table)); });
}

pairlane_status pairlane_scheduler_counters(const pairlane_scheduler* scheduler,
                                            pairlane_counters* counters) {
  return guarded([&] {
    const std::shared_ptr<Dispatcher> dispatcher = dispatcher_of(scheduler);
    const SchedulerCounters now = dispatcher->counters();
    const pairlane_counters value{.struct_size = sizeof(pairlane_counters),
                                  .threads = dispatcher->threads(),
                                  .refused = now.refused,
                                  .accepted = now.accepted,
                                  .completed = now.completed,
                                  .failed = now.failed,
                                  .expired = now.expired,
                                  .cancelled = now.cancelled,
                                  .queued = now.queued,
                                  .running = now.running,
                                  .peak_queued = now.peak_queued,
                                  .batches = now.batches,
                                  .lanes_offered = now.lanes_offered,
                                  .lanes_filled = now.lanes_filled,
                                  .total_wait_us = now.total_wait_us,
                                  .longest_wait_us = now.longest_wait_us};
    write_struct(counters, value, "counters");
  });
}

pairlane_status pairlane_submit_items(pairlane_scheduler* scheduler, pairlane_request** request,
                                      const pairlane_item* items, size_t count,
                                      const pairlane_submit_options* options) {
  const auto enqueue = [&](Dispatcher& dispatcher, const auto& mailbox, const SubmitOptions& how) {
    return dispatcher.verify(read_items(items, 0, count, {.allow_unsafe = scheduler->allow_unsafe}),
                             deliver_to(mailbox), how);
  };
  return submit(scheduler, request, count, {}, options, enqueue);
}

pairlane_status pairlane_submit_pairings(pairlane_scheduler* scheduler, pairlane_request** request,
                                         const pairlane_curve* curve, const pairlane_pair* pairs,
                                         size_t count, const pairlane_submit_options* options) {
  const auto enqueue = [&](Dispatcher& dispatcher, const auto& mailbox, const SubmitOptions& how) {
    const auto deliver = [mailbox,
                          chosen = curve_of(curve)](const std::vector<PairResult>& values) {
      mailbox->deliver(chosen, values);
    };
    return dispatcher.pair(read_pairs(curve_of(curve), pairs, 0, count), deliver, how);
  };
  return submit(scheduler, request, count, {.gt = count * pairlane_curve_gt_size(curve)}, options,
                enqueue);
}

pairlane_status pairlane_submit_products(pairlane_scheduler* scheduler, pairlane_request** request,
                                         const pairlane_curve* curve,
                                         const pairlane_product* products, size_t count,
                                         const pairlane_submit_options* options) {
  const auto enqueue = [&](Dispatcher& dispatcher, const auto& mailbox, const SubmitOptions& how) {
    return dispatcher.check_products(read_products(curve_of(curve), products, 0, count),
                                     deliver_to(mailbox), how);
  };
  return submit(scheduler, request, count, {}, options, enqueue);
}

pairlane_status pairlane_submit_multi_scalar(pairlane_scheduler* scheduler,
                                             pairlane_request** request,
                                             const pairlane_group* group,
                                             const pairlane_terms* lists, size_t count,
                                             const pairlane_submit_options* options) {
  if (request != nullptr) *request = nullptr;
  ElementGroup chosen;
  const pairlane_status status = guarded([&] { chosen = read_group(group); });
  if (status != PAIRLANE_OK) return status;

  const auto enqueue = [&](Dispatcher& dispatcher, const auto& mailbox, const SubmitOptions& how) {
    std::vector<MultiScalarRequest> jobs;
    jobs.reserve(count);
    for (const pairlane_terms& list : array(lists, count, "lists")) {
      jobs.emplace_back(chosen, read_terms(list, /*with_scalars=*/true));
    }
    const auto deliver = [mailbox](const std::vector<ElementResult>& sums) {
      mailbox->deliver(sums);
    };
    return dispatcher.multi_scalar(std::move(jobs), deliver, how);
  };
  return submit(scheduler, request, count, {.output = count * chosen.element_bytes()}, options,
                enqueue);
}

pairlane_status pairlane_request_wait(const pairlane_request* request,
                                      const pairlane_report** report, uint64_t timeout_us) {
  const pairlane_status status = guarded([&] {
    const pairlane_report*& output = cleared(report, "report");
    required(request, "request")->owner.require();
    if (timeout_us != 0) refuse_in_callback();
    output = request->mailbox->wait(duration_of(timeout_us));
  });
  return status == PAIRLANE_OK && *report == nullptr ? pairlane_status{PAIRLANE_PENDING} : status;
}

pairlane_status pairlane_request_cancel(const pairlane_request* request) {
  return guarded([&] {
    required(request, "request")->owner.require();
    if (const auto dispatcher = request->dispatcher.lock()) dispatcher->cancel(request->id);
  });
}

void pairlane_request_free(pairlane_request* request) {
  if (request != nullptr && request->owner.is_this_process()) delete request;
}

}  // extern "C"
}  // namespace pairlane::capi
