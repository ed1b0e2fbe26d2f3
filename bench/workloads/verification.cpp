// Whole verifications, from a record's bytes to its verdict.
#include <memory>

#include "bench/workloads/workload.h"
#include "schemes/sample.h"
#include "schemes/verifier.h"

namespace pairlane::bench {
namespace {

bool judges_rightly(const Kernel& kernel, const std::vector<Sample>& samples, bool each) {
  std::vector<const Claim*> claims;
  claims.reserve(samples.size());
  for (const Sample& sample : samples) claims.push_back(&sample.claim);
  std::vector<Outcome> outcomes(claims.size());
  Verifier(kernel, {.each = each}).verify(claims, outcomes);
  for (size_t i = 0; i < samples.size(); ++i) {
    if (outcomes[i].verdict() != (samples[i].valid ? Verdict::kValid : Verdict::kInvalid)) {
      return false;
    }
  }
  return true;
}

Workload verification(std::string_view operation, const SampleOptions& options, bool each = false) {
  const auto prepare = [=](const Case& subject, const Kernel& kernel) -> Job {
    const auto records = [&](const SampleOptions& chosen, size_t count) {
      const Scheme scheme = find_scheme(subject.scheme).value_or(Scheme::kMinPkPop);
      return sample_claims(best_kernel(), scheme, chosen, 0, count);
    };
    // A verifier that accepted everything would pass on valid records alone.
    const bool rejects = judges_rightly(kernel, records({.invalid_fraction = 1}, 1), each);
    return {[&kernel, samples = records(options, subject.batch), each, rejects] {
              return judges_rightly(kernel, samples, each) && rejects;
            },
            subject.batch};
  };
  return {operation, "end-to-end", options.same_message ? Domain::kBlsSchemes : Domain::kSchemes,
          prepare};
}

}  // namespace

std::vector<Workload> verification_workloads() {
  return {verification("verify", {}), verification("verify-each", {}, true),
          verification("verify-same-message", {.same_message = true}),
          verification("verify-one-percent-bad", {.invalid_fraction = 0.01}),
          verification("verify-all-bad", {.invalid_fraction = 1})};
}

}  // namespace pairlane::bench
