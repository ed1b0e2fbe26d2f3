// Batches of claims of any scheme, and the outcomes that they should get.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "tests/engine/reference.h"
#include "tests/schemes/claims.h"

namespace pairlane::testing {

struct Variety {
  Scheme scheme;
  SampleOptions options = {};
};

template <class SchemeClaim>
SchemeClaim made(Scheme scheme, const SampleOptions& options = {}, uint64_t index = 0) {
  return std::get<SchemeClaim>(sample_claims(best_kernel(), scheme, options, index, 1)[0].claim);
}

// Valid claims that have been changed, and the outcome that each should get.
class Trial {
 public:
  void add(Claim claim, Outcome outcome) {
    claims_.push_back(std::move(claim));
    expected_.push_back(outcome);
  }

  void add_samples(Variety variety, size_t count, double invalid_fraction) {
    variety.options.invalid_fraction = invalid_fraction;
    for (Sample& sample : sample_claims(best_kernel(), variety.scheme, variety.options, 0, count)) {
      add(std::move(sample.claim), {sample.valid ? Reason::kValid : Reason::kEquationFails});
    }
  }

  template <class SchemeClaim, class Change>
  void add_changed(SchemeClaim claim, Outcome outcome, const Change& change) {
    change(claim);
    add(std::move(claim), outcome);
  }

  void shuffle() {
    std::ranges::shuffle(claims_, std::mt19937(1));
    std::ranges::shuffle(expected_, std::mt19937(1));
  }

  void run(const Kernel& kernel, bool each) const {
    Verifier verifier(kernel, {.each = each});
    const std::vector<Outcome> outcomes = outcomes_of_any(verifier, claims_);
    for (size_t i = 0; i < outcomes.size(); ++i) {
      EXPECT_EQ(message_of(outcomes[i]), message_of(expected_[i]))
          << "claim " << i << " of " << name(scheme_of(claims_[i])) << (each ? ", alone" : "");
    }
  }

  void run() const {
    for (const bool each : {false, true}) run(best_kernel(), each);
  }

 private:
  std::vector<Claim> claims_;
  std::vector<Outcome> expected_;
};

inline G1Point off_subgroup_g1() {
  reference::Random random;
  return reference::Points<1>(bls12_381()).random_point(random);
}

}  // namespace pairlane::testing
