// Whole verifications, from a record's bytes to its verdict.
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "bench/workloads/workload.h"
#include "schemes/catalogue.h"
#include "schemes/verifier.h"

namespace pairlane::bench {
namespace {

using Samples = std::vector<Sample>;

constexpr size_t kMostTimedBlobs = 4096;  // They take 512 MiB.

bool judges_rightly(Verifier& verifier, const Samples& samples) {
  std::vector<const Claim*> claims;
  claims.reserve(samples.size());
  for (const Sample& sample : samples) claims.push_back(&sample.claim);
  std::vector<Outcome> outcomes(claims.size());
  verifier.verify(claims, outcomes);
  for (size_t i = 0; i < samples.size(); ++i) {
    if (outcomes[i].verdict() != (samples[i].valid ? Verdict::kValid : Verdict::kInvalid)) {
      return false;
    }
  }
  return true;
}

// Keeps a verifier from call to call, as a client does, for each thread that calls at once.
class KeptVerifiers {
 public:
  explicit KeptVerifiers(const Kernel& kernel) : kernel_(kernel) {}

  bool judge_rightly(const Samples& samples) {
    std::list<Verifier> mine;
    std::unique_lock lock(mutex_);
    if (idle_.empty()) idle_.emplace_back(kernel_);
    mine.splice(mine.end(), idle_, idle_.begin());
    lock.unlock();
    const bool right = judges_rightly(mine.front(), samples);
    lock.lock();
    idle_.splice(idle_.begin(), mine);
    return right;
  }

 private:
  const Kernel& kernel_;
  std::mutex mutex_;
  std::list<Verifier> idle_;
};

struct TimedRecords {
  Samples samples;
  size_t items = 0;
};

struct Method {
  double invalid_fraction = 0;
  bool each = false;
  std::string_view sample_flag = {};
  std::string_view scheme = {};
  // Unless a batch is so many records of the sample.
  TimedRecords (*records)(SampleRequest, size_t batch) = nullptr;
};

TimedRecords columns_of(SampleRequest request, size_t columns, size_t blobs) {
  const std::string count = std::to_string(blobs);
  request.settings.set(*find_option(all_sample_options(), "blobs"), {.text = count});
  return {sample_claims(best_kernel(), request, 0, columns), columns * blobs};
}

TimedRecords one_column(SampleRequest request, size_t cells) {
  return columns_of(std::move(request), 1, cells);
}

// Rounds up to whole blobs.
TimedRecords all_columns(SampleRequest request, size_t cells) {
  constexpr size_t kColumns = CellDomain::kCells;
  return columns_of(std::move(request), kColumns, (cells + kColumns - 1) / kColumns);
}

// Every cell of one column has its neighbour's proof.
TimedRecords all_columns_one_bad(SampleRequest request, size_t cells) {
  constexpr size_t kBadColumn = 77;
  TimedRecords records = all_columns(std::move(request), cells);
  Samples& columns = records.samples;
  std::get<CellsClaim>(columns[kBadColumn].claim).proofs =
      std::get<CellsClaim>(columns[kBadColumn + 1].claim).proofs;
  columns[kBadColumn].valid = false;
  return records;
}

size_t largest_verified_batch(const Case& subject) {
  if (subject.scheme == name(kKzgBlob) || subject.operation == "verify-column")
    return kMostTimedBlobs;
  return subject.scheme == name(kKzgCells) ? 8 * kMostTimedBlobs
                                           : std::numeric_limits<size_t>::max();
}

// All jobs are prepared before any runs, so those that differ only in kernel, mode or threads share
// their records.
std::shared_ptr<const TimedRecords> records_for(const Case& subject, const Method& method,
                                                const SampleRequest& request) {
  thread_local std::map<std::tuple<std::string, std::string, size_t>,
                        std::weak_ptr<const TimedRecords>>
      in_use;
  auto& known = in_use[{subject.operation, subject.scheme, subject.batch}];
  if (auto records = known.lock()) return records;
  auto records = std::make_shared<const TimedRecords>(
      method.records != nullptr
          ? method.records(request, subject.batch)
          : TimedRecords{sample_claims(best_kernel(), request, 0, subject.batch), subject.batch});
  known = records;
  return records;
}

Workload verification(std::string_view operation, const Method& method) {
  const auto prepare = [=](const Case& subject, const Kernel& kernel) -> Job {
    SampleRequest request = {.scheme = find_scheme(subject.scheme).value_or(kDefaultScheme),
                             .invalid_fraction = 1};
    if (const SchemeOption* flag = find_option(all_sample_options(), method.sample_flag))
      request.settings.set(*flag, {});
    // A verifier that accepted everything would pass on valid records alone.
    const auto judge_afresh = [&kernel, each = method.each](const Samples& samples) {
      Verifier verifier(kernel, {.each = each});
      return judges_rightly(verifier, samples);
    };
    const bool rejects = judge_afresh(sample_claims(best_kernel(), request, 0, 1));
    request.invalid_fraction = method.invalid_fraction;
    const auto records = records_for(subject, method, request);
    // A kept verifier would change its method after a run of bad batches.
    if (method.scheme.empty())
      return {[=] { return judge_afresh(records->samples) && rejects; }, records->items};
    const auto verifiers = std::make_shared<KeptVerifiers>(kernel);
    return {[=] { return verifiers->judge_rightly(records->samples) && rejects; }, records->items};
  };
  Domain domain = method.sample_flag.empty() ? Domain::kSchemes : Domain::kSchemesOfOneMessage;
  if (!method.scheme.empty()) domain = Domain::kOneScheme;
  return {operation, "end-to-end", domain, prepare, {}, method.scheme, largest_verified_batch};
}

}  // namespace

std::vector<Workload> verification_workloads() {
  const std::string_view cells = name(kKzgCells);
  return {verification("verify", {}),
          verification("verify-each", {.each = true}),
          verification("verify-same-message", {.sample_flag = kSameMessageFlag}),
          verification("verify-one-percent-bad", {.invalid_fraction = 0.01}),
          verification("verify-all-bad", {.invalid_fraction = 1}),
          verification("verify-blobs", {.scheme = name(kKzgBlob)}),
          verification("verify-cells", {.scheme = cells, .records = all_columns}),
          verification("verify-cells-one-bad", {.scheme = cells, .records = all_columns_one_bad}),
          verification("verify-column", {.scheme = cells, .records = one_column})};
}

}  // namespace pairlane::bench
