// A plugin that holds the static library, and uses a scheduler while dlopen() loads it.
#include <pairlane/pairlane.h>

#include <array>

namespace {

bool pairs_on_a_worker() {
  const pairlane_curve* curve = nullptr;
  std::array<uint8_t, 96> g1{};
  std::array<uint8_t, 192> g2{};
  const pairlane_pair pair = {{g1.data(), g1.size()}, {g2.data(), g2.size()}};
  pairlane_verifier* verifier = nullptr;
  pairlane_scheduler* scheduler = nullptr;
  pairlane_request* request = nullptr;
  const pairlane_report* report = nullptr;
  const bool valid =
      pairlane_curve_find(&curve, "bls12-381") == PAIRLANE_OK &&
      pairlane_curve_generators(curve, g1.data(), g1.size(), g2.data(), g2.size()) == PAIRLANE_OK &&
      pairlane_verifier_new(&verifier, nullptr) == PAIRLANE_OK &&
      pairlane_scheduler_new(&scheduler, verifier, nullptr) == PAIRLANE_OK &&
      pairlane_submit_pairings(scheduler, &request, curve, &pair, 1, nullptr) == PAIRLANE_OK &&
      pairlane_request_wait(request, &report, PAIRLANE_WAIT_FOREVER) == PAIRLANE_OK &&
      report->results[0].verdict == PAIRLANE_VALID;
  pairlane_request_free(request);
  pairlane_scheduler_free(scheduler);
  pairlane_verifier_free(verifier);
  return valid;
}

const bool kPaired = pairs_on_a_worker();

}  // namespace

extern "C" [[gnu::visibility("default")]] bool plugin_works() { return kPaired; }
