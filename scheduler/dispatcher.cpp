#include "scheduler/dispatcher.h"

#include <mutex>
#include <optional>
#include <span>
#include <utility>

#include "scheduler/scheduler.h"
#include "schemes/verifier.h"

namespace pairlane {
namespace {

// A group is the kind of job in its low bits, and what decides lane sharing above them.
enum class JobKind : uint8_t { kClaim, kPairing, kProduct };
constexpr int kKindBits = 2;

uint64_t group_of(JobKind kind, uint64_t lane_sharing) {
  return lane_sharing << kKindBits | static_cast<uint64_t>(kind);
}

uint64_t group_of(JobKind kind, PairingCurve curve) {
  return group_of(kind, reinterpret_cast<uintptr_t>(curve.address()) / alignof(void*));
}

JobKind kind_of(uint64_t group) { return static_cast<JobKind>(group % (1 << kKindBits)); }

JobShape shape_of(const Claim& claim) {
  return {group_of(JobKind::kClaim, lane_class(claim)), estimated_cost(claim)};
}

JobShape shape_of(const PairRequest& request) {
  return {group_of(JobKind::kPairing, request.curve), 1};
}

// One verification is about the work of a product of two or three pairings.
JobShape shape_of(const ProductRequest& request) {
  return {group_of(JobKind::kProduct, request.curve), 1 + request.factors.size() / 3};
}

Reason reason_for(Drop why) {
  switch (why) {
    case Drop::kOverloaded:
      return Reason::kOverloaded;
    case Drop::kDeadline:
      return Reason::kDeadline;
    case Drop::kCancelled:
      return Reason::kCancelled;
    case Drop::kShuttingDown:
      return Reason::kShuttingDown;
    case Drop::kFailed:
      break;
  }
  return Reason::kInternalError;
}

template <class Input, class Result>
class TypedRequest final : public Request {
 public:
  TypedRequest(std::vector<Input> inputs, Completion<Result> done)
      : inputs_(std::move(inputs)), results_(inputs_.size()), done_(std::move(done)) {}

  [[nodiscard]] size_t size() const override { return inputs_.size(); }
  [[nodiscard]] JobShape shape(size_t job) const override { return shape_of(inputs_[job]); }
  void drop(size_t job, Drop why) noexcept override {
    results_[job] = Result{Outcome{reason_for(why)}};
  }
  void finish() noexcept override { done_(std::move(results_)); }

  // Gathers the jobs, which must all belong to requests of this type, and scatters their results.
  template <class Compute>
  static void run(std::span<const Job> jobs, Compute compute) {
    std::vector<const Input*> inputs;
    inputs.reserve(jobs.size());
    for (const Job& job : jobs) inputs.push_back(&owner(job).inputs_[job.index]);
    std::vector<Result> results(jobs.size());
    compute(inputs, results);
    for (size_t i = 0; i < jobs.size(); ++i) owner(jobs[i]).results_[jobs[i].index] = results[i];
  }

 private:
  static TypedRequest& owner(const Job& job) { return static_cast<TypedRequest&>(*job.request); }

  std::vector<Input> inputs_;
  std::vector<Result> results_;
  Completion<Result> done_;
};

using Claims = TypedRequest<Claim, Outcome>;
using Pairings = TypedRequest<PairRequest, PairResult>;
using Products = TypedRequest<ProductRequest, Outcome>;

}  // namespace

struct Dispatcher::State {
  // A verifier learns from batch to batch whether bad signatures are common, so it is kept.
  struct Worker {
    std::optional<Verifier> verifier;
    const KeyTable* keys = nullptr;  // The table that the verifier holds.
  };

  State(const Kernel& chosen_kernel, DispatcherOptions options)
      : kernel(chosen_kernel),
        each(options.each),
        pairing(options.pairing),
        keys(std::move(options.keys)),
        scheduler(options.scheduler, kernel.lanes, [this](const Batch& batch) { run(batch); }),
        workers(scheduler.threads()) {}

  void run(const Batch& batch) {
    switch (kind_of(batch.group)) {
      case JobKind::kClaim:
        Claims::run(batch.jobs, [&](const auto& claims, auto& outcomes) {
          verifier_of(workers[batch.worker]).verify(claims, outcomes);
        });
        break;
      case JobKind::kPairing:
        Pairings::run(batch.jobs, [this](const auto& requests, auto& results) {
          pairlane::pair(kernel, requests, results, pairing);
        });
        break;
      case JobKind::kProduct:
        Products::run(batch.jobs, [this](const auto& requests, auto& outcomes) {
          pairlane::check_products(kernel, requests, outcomes, pairing);
        });
        break;
    }
  }

  ParallelFor parallel_for() {
    return [this](size_t count, const auto& part) { scheduler.parallel_for(count, part); };
  }

  std::shared_ptr<const KeyTable> current_keys() {
    const std::lock_guard lock(keys_mutex);
    return keys;
  }

  Verifier& verifier_of(Worker& worker) {
    const std::shared_ptr<const KeyTable> table = current_keys();
    if (worker.verifier && worker.keys == table.get()) return *worker.verifier;
    // On one thread, cutting the work into parts gains nothing.
    const ParallelFor helpers = scheduler.threads() > 1 ? parallel_for() : nullptr;
    worker = {Verifier(kernel, {.each = each, .keys = table, .parallel_for = helpers}),
              table.get()};
    return *worker.verifier;
  }

  const Kernel& kernel;
  const bool each;
  const PairOptions pairing;
  std::mutex keys_mutex;
  std::shared_ptr<const KeyTable> keys;
  Scheduler scheduler;  // Idle until this is whole, and stopped before any of it is destroyed.
  std::vector<Worker> workers;
};

Dispatcher::Dispatcher(const Kernel& kernel, DispatcherOptions options)
    : state_(std::make_unique<State>(kernel, std::move(options))) {}

// Drains while `state_` is whole, since completions may still call this dispatcher.
Dispatcher::~Dispatcher() { shutdown(); }

Receipt Dispatcher::verify(std::vector<Claim> claims, Completion<Outcome> done,
                           const SubmitOptions& options) {
  return state_->scheduler.submit(std::make_unique<Claims>(std::move(claims), std::move(done)),
                                  options);
}

Receipt Dispatcher::pair(std::vector<PairRequest> requests, Completion<PairResult> done,
                         const SubmitOptions& options) {
  return state_->scheduler.submit(std::make_unique<Pairings>(std::move(requests), std::move(done)),
                                  options);
}

Receipt Dispatcher::check_products(std::vector<ProductRequest> requests, Completion<Outcome> done,
                                   const SubmitOptions& options) {
  return state_->scheduler.submit(std::make_unique<Products>(std::move(requests), std::move(done)),
                                  options);
}

size_t Dispatcher::cancel(RequestId id) { return state_->scheduler.cancel(id); }

void Dispatcher::shutdown(Shutdown how) { state_->scheduler.shutdown(how); }

void Dispatcher::set_keys(std::shared_ptr<const KeyTable> keys) {
  const std::lock_guard lock(state_->keys_mutex);
  state_->keys.swap(keys);  // The old table is let go after the lock is.
}

ParallelFor Dispatcher::parallel_for() { return state_->parallel_for(); }

size_t Dispatcher::threads() const { return state_->scheduler.threads(); }

SchedulerCounters Dispatcher::counters() const { return state_->scheduler.counters(); }

}  // namespace pairlane
