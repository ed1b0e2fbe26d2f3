#include "scheduler/dispatcher.h"

#include <span>
#include <utility>

namespace pairlane {
namespace {

// A group is the kind of job in its low bits, and what decides lane sharing above them.
enum class JobKind : uint8_t { kClaim, kPairing, kProduct, kMultiScalar, kCall };
constexpr int kKindBits = 3;

uint64_t group_of(JobKind kind, uint64_t lane_sharing) {
  return lane_sharing << kKindBits | static_cast<uint64_t>(kind);
}

uint64_t group_of(JobKind kind, PairingCurve curve) {
  return group_of(kind, reinterpret_cast<uintptr_t>(curve.address()) / alignof(void*));
}

JobKind kind_of(uint64_t group) { return static_cast<JobKind>(group % (1 << kKindBits)); }

JobShape shape_of(const Claim& claim) {
  return {group_of(JobKind::kClaim, lane_class(claim)), estimated_cost(claim), bulk_bytes(claim)};
}

JobShape shape_of(const PairRequest& request) {
  return {group_of(JobKind::kPairing, request.curve), 1};
}

// One verification is about the work of a product of two or three pairings.
JobShape shape_of(const ProductRequest& request) {
  return {group_of(JobKind::kProduct, request.curve), 1 + request.factors.size() / 3};
}

// A long list's terms cost less each, but the estimate need not be close.
JobShape shape_of(const MultiScalarRequest& request) {
  const auto& [curve, id, trusted] = request.group();
  const uint64_t variant = 2 * static_cast<uint64_t>(id) + (trusted ? 1 : 0);
  static_assert(alignof(Curve) >= 6, "the variants fit below the curve's address");
  const size_t terms_per_signature = id == ElementGroup::Id::kGt ? 1 : 8;
  return {group_of(JobKind::kMultiScalar, reinterpret_cast<uintptr_t>(curve) + variant),
          1 + request.terms().size() / terms_per_signature};
}

JobShape shape_of(const CallRequest& request) {
  return {group_of(JobKind::kCall, static_cast<uint64_t>(request.precompile)),
          estimated_cost(PrecompileCall{request.precompile, request.input})};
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

  // Gathers the jobs, which must all belong to requests of this type, and computes their results.
  template <class Compute>
  static Delivery run(std::span<const Job> jobs, Compute compute) {
    std::vector<const Input*> inputs;
    inputs.reserve(jobs.size());
    for (const Job& job : jobs) inputs.push_back(&owner(job).inputs_[job.index]);
    std::vector<Result> results(jobs.size());
    compute(inputs, results);
    return [jobs, results = std::move(results)](size_t i) mutable {
      owner(jobs[i]).results_[jobs[i].index] = std::move(results[i]);
    };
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
using MultiScalars = TypedRequest<MultiScalarRequest, ElementResult>;
using Calls = TypedRequest<CallRequest, PrecompileResult>;

}  // namespace

Dispatcher::Dispatcher(const Kernel& kernel, DispatcherOptions options)
    : kernel_(kernel),
      each_(options.each),
      pairing_(options.pairing),
      keys_(std::move(options.keys)),
      scheduler_(options.scheduler, kernel.lanes,
                 [this](const Batch& batch) { return run(batch); }),
      workers_(threads() + kStandbys) {}

Receipt Dispatcher::verify(std::vector<Claim> claims, Completion<Outcome> done,
                           const SubmitOptions& options) {
  return scheduler_.submit(std::make_unique<Claims>(std::move(claims), std::move(done)), options);
}

Receipt Dispatcher::pair(std::vector<PairRequest> requests, Completion<PairResult> done,
                         const SubmitOptions& options) {
  return scheduler_.submit(std::make_unique<Pairings>(std::move(requests), std::move(done)),
                           options);
}

Receipt Dispatcher::check_products(std::vector<ProductRequest> requests, Completion<Outcome> done,
                                   const SubmitOptions& options) {
  return scheduler_.submit(std::make_unique<Products>(std::move(requests), std::move(done)),
                           options);
}

Receipt Dispatcher::multi_scalar(std::vector<MultiScalarRequest> requests,
                                 Completion<ElementResult> done, const SubmitOptions& options) {
  return scheduler_.submit(std::make_unique<MultiScalars>(std::move(requests), std::move(done)),
                           options);
}

Receipt Dispatcher::call(std::vector<CallRequest> requests, Completion<PrecompileResult> done,
                         const SubmitOptions& options) {
  return scheduler_.submit(std::make_unique<Calls>(std::move(requests), std::move(done)), options);
}

void Dispatcher::set_keys(std::shared_ptr<const KeyTable> keys) {
  const std::lock_guard lock(keys_mutex_);
  keys_.swap(keys);  // The old table is let go after the lock is.
}

ParallelFor Dispatcher::parallel_for() {
  return [this](size_t count, const auto& part) { scheduler_.parallel_for(count, part); };
}

Delivery Dispatcher::run(const Batch& batch) {
  std::unique_lock lock(keys_mutex_);
  const std::shared_ptr<const KeyTable> table = keys_;
  lock.unlock();
  Worker& worker = workers_[batch.worker];
  if (worker.keys != table.get()) worker = {std::nullopt, table.get()};

  switch (kind_of(batch.group)) {
    case JobKind::kClaim:
      return Claims::run(batch.jobs, [&](const auto& claims, auto& outcomes) {
        verifier_of(worker).verify(claims, outcomes);
      });
    case JobKind::kPairing:
      return Pairings::run(batch.jobs, [this](const auto& requests, auto& results) {
        pairlane::pair(kernel_, requests, results, pairing_, parallel_for());
      });
    case JobKind::kProduct:
      return Products::run(batch.jobs, [this](const auto& requests, auto& outcomes) {
        pairlane::check_products(kernel_, requests, outcomes, pairing_, parallel_for());
      });
    case JobKind::kMultiScalar:
      return MultiScalars::run(batch.jobs, [this](const auto& requests, auto& results) {
        pairlane::multi_scalar({kernel_, requests[0]->group(), each_, parallel_for()}, requests,
                               results);
      });
    case JobKind::kCall:
      return Calls::run(batch.jobs, [&](const auto& requests, auto& results) {
        std::vector<PrecompileCall> calls;
        calls.reserve(requests.size());
        for (const CallRequest* call : requests) calls.push_back({call->precompile, call->input});
        results = call_precompiles(verifier_of(worker), calls);
      });
  }
  return nullptr;
}

// The batch owns the table and the verifier only borrows it, so an idle thread keeps none alive.
Verifier& Dispatcher::verifier_of(Worker& worker) {
  if (worker.verifier) return *worker.verifier;
  const std::shared_ptr<const KeyTable> borrowed(std::shared_ptr<void>(), worker.keys);
  return worker.verifier.emplace(
      kernel_, VerifierOptions{.each = each_, .keys = borrowed, .parallel_for = parallel_for()});
}

}  // namespace pairlane
