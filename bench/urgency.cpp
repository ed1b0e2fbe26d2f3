// Prints a JSON line for each kind of bulk: what it does to an urgent signature on a scheduler with
// one thread, and what the scheduler costs it. Arguments choose the kinds whose names contain one
// of them, and PAIRLANE_KERNEL the kernel. Waits are in wall time, and so need a quiet machine.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <future>
#include <iterator>
#include <limits>
#include <map>
#include <optional>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "groups/point_codec.h"
#include "pairings/eta_pairing.h"
#include "scheduler/dispatcher.h"
#include "schemes/catalogue.h"

namespace pairlane {
namespace {

using namespace std::chrono_literals;

constexpr int kRounds = 3;
constexpr size_t kScalarBytes = 32;

const Kernel& kernel() {
  static const char* const kName = std::getenv("PAIRLANE_KERNEL");
  return select_kernel(kName != nullptr ? kName : "auto");
}

double now_ms(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

double elapsed_ms(clockid_t clock, const auto& work) {
  const double start = now_ms(clock);
  work();
  return now_ms(clock) - start;
}

// One batch, which can be made again and again, and run with a scheduler or without.
template <class Job, class Result>
struct Bulk {
  std::function<std::vector<Job>()> make;
  Receipt (Dispatcher::*submit)(std::vector<Job>, Completion<Result>, const SubmitOptions&);
  std::function<void(std::span<const Job* const>, std::span<Result>, const ParallelFor&)> compute;

  struct Started {
    RequestId id;
    std::future<void> report;
  };

  Started start(Dispatcher& dispatcher, std::vector<Job> jobs,
                Priority priority = Priority::kNormal) const {
    const auto reported = std::make_shared<std::promise<void>>();
    std::future<void> report = reported->get_future();
    const auto done = [reported](const std::vector<Result>&) { reported->set_value(); };
    return {(dispatcher.*submit)(std::move(jobs), done, {.priority = priority}).id,
            std::move(report)};
  }

  void run_directly(std::vector<Job> jobs, const ParallelFor& parallel_for) const {
    std::vector<const Job*> pointers(jobs.size());
    std::ranges::transform(jobs, pointers.begin(), [](const Job& job) { return &job; });
    std::vector<Result> results(jobs.size());
    compute(pointers, results, parallel_for);
  }
};

Bulk<Claim, Outcome> claims(std::string_view scheme, size_t count, double invalid_fraction = 0,
                            const std::map<std::string_view, std::string_view>& options = {}) {
  const std::optional<Scheme> known = find_scheme(scheme);
  if (!known) throw std::logic_error("no such scheme");
  SampleRequest request = {.scheme = *known, .invalid_fraction = invalid_fraction};
  for (const auto& [option, text] : options) {
    request.settings.set(*find_option(all_sample_options(), option),
                         {.kind = Value::Kind::kCell, .text = text});
  }
  std::vector<Claim> all;
  for (Sample& sample : sample_claims(best_kernel(), request, 0, count))
    all.push_back(std::move(sample.claim));
  return {[all] { return all; }, &Dispatcher::verify,
          [](auto jobs, auto outcomes, const ParallelFor& parallel_for) {
            Verifier(kernel(), {.parallel_for = parallel_for}).verify(jobs, outcomes);
          }};
}

std::vector<PairRequest> pairs_on(PairingCurve curve, size_t count) {
  if (curve.eta() != nullptr) return sample_eta_pairs(best_kernel(), *curve.eta(), 1, 0, count);
  std::vector<PairRequest> pairs;
  for (const auto& [g1, g2] : sample_pairs(best_kernel(), *curve.prime(), 1, 0, count)) {
    pairs.push_back({curve, g1, g2});
  }
  return pairs;
}

Bulk<PairRequest, PairResult> pairings(std::string_view curve, size_t count) {
  return {[all = pairs_on(PairingCurve::find(curve), count)] { return all; }, &Dispatcher::pair,
          [](auto jobs, auto results, const ParallelFor& parallel_for) {
            pair(kernel(), jobs, results, {}, parallel_for);
          }};
}

Bulk<ProductRequest, Outcome> product(std::string_view curve, size_t count) {
  ProductRequest request = {PairingCurve::find(curve), {}};
  for (const PairRequest& factor : pairs_on(request.curve, count))
    request.factors.push_back({factor.g1, factor.g2});
  return {[request] { return std::vector{request}; }, &Dispatcher::check_products,
          [](auto jobs, auto outcomes, const ParallelFor& parallel_for) {
            check_products(kernel(), jobs, outcomes, {}, parallel_for);
          }};
}

Bulk<MultiScalarRequest, ElementResult> multi_scalar_in_g1(size_t count) {
  const ElementGroup group = {.curve = &bls12_381()};
  std::vector<Bytes> points;
  for (const PointPair& pair : sample_pairs(best_kernel(), *group.curve, 1, 0, 1021)) {
    points.push_back(encode_affine(pair.g1, plain_layout(*group.curve)));
  }
  Bytes scalars(count * kScalarBytes);
  std::ranges::generate(
      scalars, [random = std::mt19937(count)]() mutable { return static_cast<uint8_t>(random()); });
  const auto make = [=] {
    std::vector<GroupTerm> terms(count);
    for (size_t i = 0; i < count; ++i) {
      terms[i] = {points[i % points.size()],
                  ByteView(scalars).subspan(i * kScalarBytes, kScalarBytes)};
    }
    std::vector<MultiScalarRequest> jobs;
    jobs.emplace_back(group, std::move(terms));
    return jobs;
  };
  return {make, &Dispatcher::multi_scalar,
          [group](auto jobs, auto results, const ParallelFor& parallel_for) {
            multi_scalar({kernel(), group, false, parallel_for}, jobs, results);
          }};
}

// EIP-2537's product in G2, of that many terms.
Bulk<CallRequest, PrecompileResult> call_in_g2(size_t count) {
  constexpr size_t kResidueBytes = 64;
  Bytes input;
  std::mt19937 random(count);
  for (const PointPair& pair : sample_pairs(best_kernel(), bls12_381(), 1, 0, count)) {
    const Bytes point = encode_affine(pair.g2, {.residue_bytes = kResidueBytes});
    input.insert(input.end(), point.begin(), point.end());
    std::generate_n(std::back_inserter(input), kScalarBytes,
                    [&] { return static_cast<uint8_t>(random()); });
  }
  const CallRequest call = {Precompile::kBls12G2Msm, input};
  return {[call] { return std::vector{call}; }, &Dispatcher::call,
          [](auto jobs, auto results, const ParallelFor& parallel_for) {
            Verifier verifier(kernel(), {.parallel_for = parallel_for});
            const PrecompileCall only = {jobs[0]->precompile, jobs[0]->input};
            results[0] = call_precompiles(verifier, {&only, 1})[0];
            if (!results[0].outcome.valid()) throw std::logic_error("the call fails");
          }};
}

// For so long, at most, a worker runs on when it should pause or stop. In its own CPU time.
double longest_part_ms(const auto& bulk) {
  auto jobs = bulk.make();
  double last = now_ms(CLOCK_THREAD_CPUTIME_ID);
  double longest = 0;
  const auto mark = [&] {
    const double before = std::exchange(last, now_ms(CLOCK_THREAD_CPUTIME_ID));
    longest = std::max(longest, last - before);
  };
  bulk.run_directly(std::move(jobs), [&](size_t count, const auto& part) {
    for (size_t i = 0; i < count; ++i) {
      mark();
      part(i);
    }
  });
  mark();
  return longest;
}

// From an urgent signature's submission to its report.
double longest_wait_ms(const auto& bulk) {
  static const auto urgent = claims("min-pk-pop", 1);
  Dispatcher dispatcher(kernel(), {.scheduler = {.threads = 1}});
  const auto started = bulk.start(dispatcher, bulk.make());
  double longest = 0;
  while (started.report.wait_for(5ms) != std::future_status::ready) {
    const auto ask = [&] {
      urgent.start(dispatcher, urgent.make(), Priority::kHigh).report.wait();
    };
    longest = std::max(longest, elapsed_ms(CLOCK_MONOTONIC, ask));
  }
  return longest;
}

// From cancelling the running bulk to its report.
double cancelling_ms(const auto& bulk) {
  Dispatcher dispatcher(kernel(), {.scheduler = {.threads = 1}});
  const auto started = bulk.start(dispatcher, bulk.make());
  while (dispatcher.counters().batches == 0) std::this_thread::yield();
  return elapsed_ms(CLOCK_MONOTONIC, [&] {
    dispatcher.cancel(started.id);
    started.report.wait();
  });
}

void print_row(std::string_view name, const auto& bulk) {
  const double part_ms = longest_part_ms(bulk);
  double direct_ms = std::numeric_limits<double>::max();
  double scheduled_ms = direct_ms;
  for (int round = 0; round < kRounds; ++round) {
    auto jobs = bulk.make();
    const auto directly = [&] {
      std::jthread([&] { bulk.run_directly(std::move(jobs), nullptr); });
    };
    direct_ms = std::min(direct_ms, elapsed_ms(CLOCK_PROCESS_CPUTIME_ID, directly));
    jobs = bulk.make();
    const auto scheduled = [&] {
      Dispatcher dispatcher(kernel(), {.scheduler = {.threads = 1}});
      bulk.start(dispatcher, std::move(jobs));
    };
    scheduled_ms = std::min(scheduled_ms, elapsed_ms(CLOCK_PROCESS_CPUTIME_ID, scheduled));
  }
  fmt::print(R"({{"bulk":"{}","direct_ms":{},"scheduled_ms":{},"wait_ms":{},)"
             R"("cancelling_ms":{},"longest_part_ms":{}}})"
             "\n",
             name, direct_ms, scheduled_ms, longest_wait_ms(bulk), cancelling_ms(bulk), part_ms);
  std::ignore = std::fflush(stdout);
}

void print_rows(std::span<char* const> filters) {
  const auto row = [&](std::string_view name, const auto& make_bulk) {
    const auto matches = [&](const char* text) {
      return name.find(text) != std::string_view::npos;
    };
    if (filters.empty() || std::ranges::any_of(filters, matches)) print_row(name, make_bulk());
  };
  row("1,024 good signatures", [] { return claims("min-pk-pop", 1024); });
  row("1,024 bad signatures", [] { return claims("min-pk-pop", 1024, 1); });
  row("1,024 signatures, 1% bad", [] { return claims("min-pk-pop", 1024, 0.01); });
  row("1,024 bad deposits", [] { return claims("eth-deposit", 1024, 1); });
  row("An aggregate of 10,000",
      [] { return claims("min-pk-pop", 1, 0, {{"shape", "aggregate"}, {"signers", "10000"}}); });
  row("A call of 10,000 pairs", [] { return claims("eip197", 1, 0, {{"pairs", "10000"}}); });
  row("A call of 20,000 terms in G2", [] { return call_in_g2(20'000); });
  row("A Groth16 proof of 20,000 inputs",
      [] { return claims("groth16", 1, 0, {{"public-inputs", "20000"}}); });
  row("64 blobs, half bad", [] { return claims("kzg-blob", 64, 0.5); });
  row("128 columns of 16 cells, half bad",
      [] { return claims("kzg-cells", 128, 0.5, {{"blobs", "16"}}); });
  row("64 pairings on eta2-3041", [] { return pairings("eta2-3041", 64); });
  row("512 pairings on bn638", [] { return pairings("bn638", 512); });
  row("A product of 1,024 on bn638", [] { return product("bn638", 1024); });
  row("A million terms in G1", [] { return multi_scalar_in_g1(1'000'000); });
}

}  // namespace
}  // namespace pairlane

int main(int argc, char** argv) {
  try {
    pairlane::print_rows({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
