// The library's work on a scheduler: the way in for the command line, the C API and servers.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/outcome.h"
#include "base/parallel_for.h"
#include "dispatch/kernel.h"
#include "groups/multi_scalar_request.h"
#include "pairings/pairing.h"
#include "scheduler/scheduler.h"
#include "schemes/precompiles/call.h"
#include "schemes/verifier.h"

namespace pairlane {

struct DispatcherOptions {
  SchedulerOptions scheduler = {};
  bool each = false;  // As in VerifierOptions.
  std::shared_ptr<const KeyTable> keys = nullptr;
  PairOptions pairing = {};
};

struct CallRequest {
  Precompile precompile = {};
  HeldBytes input = {};
};

// Receives a request's results, one for each job and in the jobs' order. It is called exactly once,
// on the thread that settles the last job: one of the scheduler's, or the caller of cancel() or
// shutdown(), or the submitter if the request is empty or refused. It must not throw, and may
// submit and cancel.
template <class Result>
using Completion = std::function<void(std::vector<Result>)>;

// A job that may be cancelled, or has a deadline, must own its bytes: its batch can outlast the
// report.
//
// Any thread may call any method. Requests finish in any order, and batches are cut with no regard
// to their boundaries. To stream a file, submit it max_batch records at a time, and keep about two
// requests for each thread in flight.
class Dispatcher {
 public:
  // Starts the workers. Throws std::invalid_argument on options out of range, and
  // std::system_error if the threads cannot be had.
  explicit Dispatcher(const Kernel& kernel, DispatcherOptions options = {});
  // Drains while all is whole, since completions may still call this dispatcher.
  ~Dispatcher() { shutdown(); }

  // A job that is not run reads unprocessed: overloaded, deadline, cancelled, shutting_down or
  // internal_error. These throw only when memory runs out, and then `done` is never called.
  Receipt verify(std::vector<Claim> claims, Completion<Outcome> done,
                 const SubmitOptions& options = {});
  Receipt pair(std::vector<PairRequest> requests, Completion<PairResult> done,
               const SubmitOptions& options = {});
  Receipt check_products(std::vector<ProductRequest> requests, Completion<Outcome> done,
                         const SubmitOptions& options = {});
  Receipt multi_scalar(std::vector<MultiScalarRequest> requests, Completion<ElementResult> done,
                       const SubmitOptions& options = {});
  Receipt call(std::vector<CallRequest> requests, Completion<PrecompileResult> done,
               const SubmitOptions& options = {});

  // Drops the request's jobs that have not ended, which finishes it. Returns how many they were.
  size_t cancel(RequestId id) { return scheduler_.cancel(id); }

  // Refuses further requests, and returns when the workers have stopped. Not for a Completion.
  void shutdown(Shutdown how = Shutdown::kDrain) { scheduler_.shutdown(how); }

  // Batches that start from now on use this table.
  void set_keys(std::shared_ptr<const KeyTable> keys);

  // Runs parts on the calling thread and on idle workers, threads() at most in all.
  [[nodiscard]] ParallelFor parallel_for();

  [[nodiscard]] size_t threads() const { return scheduler_.threads(); }
  [[nodiscard]] SchedulerCounters counters() const { return scheduler_.counters(); }

 private:
  // A verifier learns from batch to batch whether bad signatures are common, so it is kept.
  struct Worker {
    std::optional<Verifier> verifier;
    const KeyTable* keys = nullptr;  // The table that the verifier borrows.
  };

  Delivery run(const Batch& batch);
  Verifier& verifier_of(Worker& worker);

  const Kernel& kernel_;
  const bool each_;
  const PairOptions pairing_;
  std::mutex keys_mutex_;
  std::shared_ptr<const KeyTable> keys_;
  Scheduler scheduler_;  // Idle until this is whole, and stopped before any of it is destroyed.
  std::vector<Worker> workers_;  // And standbys.
};

}  // namespace pairlane
