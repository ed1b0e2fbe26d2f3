// Signatures, pairings, products and precompiles on the calling thread.
#include "schemes/verifier.h"

#include <algorithm>
#include <cassert>
#include <memory>
#include <vector>

#include "capi/convert.h"
#include "capi/handles.h"
#include "capi/items.h"
#include "schemes/precompiles/call.h"

namespace pairlane::capi {
namespace {

Mode read_mode(pairlane_mode mode) {
  using enum Mode;
  return read_enum("mode", mode, {kAuto, kVertical, kHorizontal, kRns});
}

Multiplier read_multiplier(pairlane_multiplier multiplier) {
  using enum Multiplier;
  return read_enum("multiplier", multiplier, {kAuto, kComb, kClmul});
}

Coordinates read_coordinates(pairlane_coordinates coordinates) {
  using enum Coordinates;
  return read_enum("coordinates", coordinates, {kAuto, kProjective, kJacobian, kAffine});
}

const Kernel& kernel_named(const char* name, Mode mode) {
  try {
    return in_mode(name == nullptr ? best_kernel() : select_kernel(name), mode);
  } catch (const std::invalid_argument& error) {
    throw Failure(PAIRLANE_ERROR_UNSUPPORTED, error.what());
  }
}

// Calls work(a Verifier that no other thread has).
void with_judge(const pairlane_verifier* verifier, const auto& work) {
  std::unique_ptr<Verifier> judge(required(verifier, "verifier")->idle.exchange(nullptr));
  if (!judge) {
    judge = std::make_unique<Verifier>(
        *verifier->kernel, VerifierOptions{.each = verifier->each, .keys = verifier->keys});
  }
  work(*judge);
  judge.reset(verifier->idle.exchange(judge.release()));
}

std::vector<PrecompileCall> read_calls(std::span<const pairlane_call> given) {
  std::vector<PrecompileCall> calls;
  calls.reserve(given.size());
  for (const pairlane_call& call : given) {
    if (call.reserved != 0) refuse_number("call with reserved =", call.reserved);
    if (call.precompile >= kPrecompileCount) refuse_number("precompile", call.precompile);
    calls.push_back({static_cast<Precompile>(call.precompile), view(call.input, "input")});
  }
  return calls;
}

pairlane_call_output to_output(const Bytes& bytes) {
  pairlane_call_output output = {.size = bytes.size(), .data = {}};
  assert(bytes.size() <= sizeof(output.data));
  std::ranges::copy(bytes, output.data);
  return output;
}

template <class T>
std::vector<const T*> addresses(const std::vector<T>& values) {
  std::vector<const T*> pointers;
  pointers.reserve(values.size());
  for (const T& value : values) pointers.push_back(&value);
  return pointers;
}

}  // namespace

extern "C" {

pairlane_status pairlane_verifier_new(pairlane_verifier** verifier,
                                      const pairlane_verifier_options* options) {
  return guarded([&] {
    pairlane_verifier*& handle = cleared(verifier, "verifier");
    const pairlane_verifier_options given = read_options(options);
    require_known_flags(given.flags, PAIRLANE_VERIFIER_EACH | PAIRLANE_VERIFIER_TRUSTED_PAIRS |
                                         PAIRLANE_VERIFIER_EXACT_PAIRINGS |
                                         PAIRLANE_VERIFIER_ALLOW_UNSAFE);
    if (given.reserved != 0) refuse_number("options with reserved =", given.reserved);
    // Set up now, so that a fork never finds a worker halfway through its initialisation.
    bls12_381();
    bn254();
    handle = new pairlane_verifier{
        .kernel = &kernel_named(given.kernel, read_mode(given.mode)),
        .each = (given.flags & PAIRLANE_VERIFIER_EACH) != 0,
        .allow_unsafe = (given.flags & PAIRLANE_VERIFIER_ALLOW_UNSAFE) != 0,
        .keys = keys_of(given.key_table),
        .pairing = {.trusted = (given.flags & PAIRLANE_VERIFIER_TRUSTED_PAIRS) != 0,
                    .exact = (given.flags & PAIRLANE_VERIFIER_EXACT_PAIRINGS) != 0,
                    .coordinates = read_coordinates(given.coordinates),
                    .multiplier = read_multiplier(given.multiplier)}};
  });
}

void pairlane_verifier_free(pairlane_verifier* verifier) { delete verifier; }

const char* pairlane_verifier_kernel(const pairlane_verifier* verifier) {
  return verifier == nullptr ? "" : verifier->kernel->name.data();
}

pairlane_status pairlane_verify(const pairlane_verifier* verifier, pairlane_result* results,
                                const pairlane_item* items, size_t count) {
  return guarded(results, count, [&](std::span<pairlane_result> all) {
    with_judge(verifier, [&](Verifier& judge) {
      in_batches(all, [&](size_t first, std::span<pairlane_result> batch) {
        const std::vector<Claim> claims = read_items(
            items, first, batch.size(), {.borrow = true, .allow_unsafe = verifier->allow_unsafe});
        std::vector<Outcome> outcomes(batch.size());
        judge.verify(addresses(claims), outcomes);
        write_results(outcomes, batch);
      });
    });
  });
}

pairlane_status pairlane_call_precompiles(const pairlane_verifier* verifier,
                                          pairlane_result* results, pairlane_call_output* outputs,
                                          const pairlane_call* calls, size_t count) {
  return guarded(results, count, [&](std::span<pairlane_result> all) {
    const std::span room = array(outputs, count, "outputs");
    const std::vector<PrecompileCall> given = read_calls(array(calls, count, "calls"));
    with_judge(verifier, [&](Verifier& judge) {
      in_batches(all, [&](size_t first, std::span<pairlane_result> batch) {
        const auto done = call_precompiles(judge, std::span(given).subspan(first, batch.size()));
        for (size_t i = 0; i < done.size(); ++i) {
          batch[i] = to_result(done[i].outcome);
          room[first + i] = to_output(done[i].output);
        }
      });
    });
  });
}

pairlane_status pairlane_compute_pairings(const pairlane_verifier* verifier,
                                          pairlane_result* results, uint8_t* gt, size_t gt_size,
                                          const pairlane_curve* curve, const pairlane_pair* pairs,
                                          size_t count) {
  return guarded(results, count, [&](std::span<pairlane_result> all) {
    const Kernel& kernel = kernel_of(verifier);
    const size_t value_size = capi::gt_size(curve_of(curve));
    const std::span values = array(gt, gt_size, "gt");
    if (!is_size_of(gt_size, count, value_size)) {
      refuse_argument("gt_size", "is not that of `count` values");
    }
    in_batches(all, [&](size_t first, std::span<pairlane_result> batch) {
      const auto requests = read_pairs(curve_of(curve), pairs, first, batch.size());
      std::vector<PairResult> pairings(batch.size());
      pair(kernel, addresses(requests), pairings, verifier->pairing);
      write_pairings(curve_of(curve), pairings, batch, values.subspan(first * value_size));
    });
  });
}

pairlane_status pairlane_check_products(const pairlane_verifier* verifier, pairlane_result* results,
                                        const pairlane_curve* curve,
                                        const pairlane_product* products, size_t count) {
  return guarded(results, count, [&](std::span<pairlane_result> all) {
    const Kernel& kernel = kernel_of(verifier);
    const PairingCurve chosen = curve_of(curve);
    in_batches(all, [&](size_t first, std::span<pairlane_result> batch) {
      const auto requests = read_products(chosen, products, first, batch.size());
      std::vector<Outcome> outcomes(batch.size());
      check_products(kernel, addresses(requests), outcomes, verifier->pairing);
      write_results(outcomes, batch);
    });
  });
}

}  // extern "C"
}  // namespace pairlane::capi
