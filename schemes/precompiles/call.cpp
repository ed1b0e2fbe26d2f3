#include "schemes/precompiles/call.h"

#include <algorithm>
#include <array>

#include "base/lists_for_people.h"
#include "groups/point_codec.h"
#include "schemes/kzg/point_evaluation.h"
#include "schemes/precompiles/point_calls.h"
#include "schemes/verifier.h"

namespace pairlane {
namespace {

// Enough to fill the lanes of many threads. Decoded points are several times the size of their
// bytes, so only those of so many calls exist at once.
constexpr size_t kCallsAtOnce = 4096;

// What the EIPs lay down for one precompile.
struct PrecompileRules {
  static constexpr size_t kOneOrMore = 0;

  std::string_view name;
  Scheme standard;  // The pairing check that has the same curve and layout.
  // Null if the call is a claim, whose scheme has the other rules.
  void (*compute)(const PointCalls&) = nullptr;
  size_t item_bytes = 0;
  size_t items = kOneOrMore;
  size_t items_per_signature = 1;  // How many cost as much as one.

  // EIP-196 pads a short input with zeros and ignores a surplus. EIP-2537 does neither.
  [[nodiscard]] std::optional<HeldBytes> fitted(ByteView input) const {
    if (standard == kEip197 && input.size() != items * item_bytes) {
      Bytes padded(items * item_bytes);
      std::copy_n(input.begin(), std::min(input.size(), padded.size()), padded.begin());
      return padded;
    }
    const bool fits = items == kOneOrMore ? !input.empty() && input.size() % item_bytes == 0
                                          : input.size() == items * item_bytes;
    return fits ? std::optional(HeldBytes::borrowed(input)) : std::nullopt;
  }
};

constexpr std::array<PrecompileRules, kPrecompileCount> kPrecompileRules = {{
    {"bn254-add", kEip197, compute_additions<1>, kEip197Layout.size(1), 2},
    {"bn254-mul", kEip197, compute_multiples<1>, kEip197Layout.size(1) + kEvmWordBytes, 1},
    {"bn254-pairing", kEip197},
    {"point-evaluation", kEip2537},
    {"bls12-g1-add", kEip2537, compute_additions<1>, kEip2537Layout.size(1), 2},
    {"bls12-g1-msm", kEip2537, compute_multiples<1>, kEip2537Layout.size(1) + kEvmWordBytes,
     PrecompileRules::kOneOrMore, 8},
    {"bls12-g2-add", kEip2537, compute_additions<2>, kEip2537Layout.size(2), 2},
    {"bls12-g2-msm", kEip2537, compute_multiples<2>, kEip2537Layout.size(2) + kEvmWordBytes,
     PrecompileRules::kOneOrMore, 4},
    {"bls12-pairing", kEip2537},
    {"bls12-map-fp-to-g1", kEip2537, compute_maps<1>, kEip2537Layout.residue_bytes, 1},
    {"bls12-map-fp2-to-g2", kEip2537, compute_maps<2>, kEip2537Layout.residue_bytes, 2},
}};

const PrecompileRules& rules_of(Precompile precompile) {
  return kPrecompileRules.at(static_cast<size_t>(precompile));
}

bool is_pairing_check(const PrecompileCall& call) {
  return call.precompile == Precompile::kBn254Pairing ||
         call.precompile == Precompile::kBls12Pairing;
}

PrecompileClaim pairing_claim(const PrecompileCall& call) {
  return {rules_of(call.precompile).standard, HeldBytes::borrowed(call.input)};
}

// The calls of a batch with these indices.
struct SomeCalls {
  std::span<const PrecompileCall> calls;
  std::span<PrecompileResult> results;
  std::span<const size_t> indices;
};

void compute_points(Verifier& verifier, const PrecompileRules& rules, const SomeCalls& some) {
  const Curve& curve = Precompiles::curve_of({rules.standard, {}});
  if (!offers(verifier.kernel(), curve)) {
    for (const size_t i : some.indices) some.results[i].outcome = {Reason::kUnsupported};
    return;
  }
  PointCalls calls = {verifier, backend_for(verifier.kernel(), curve),
                      precompile_layout(rules.standard), rules.item_bytes};
  for (const size_t i : some.indices) {
    if (std::optional<HeldBytes> input = rules.fitted(some.calls[i].input)) {
      calls.open.push_back({std::move(*input), &some.results[i]});
    } else {
      some.results[i].outcome = {Reason::kInputBadLength};
    }
  }
  rules.compute(calls);
}

// A false pairing check returns 0, where a false point evaluation fails.
PrecompileResult result_of_claim(const PrecompileCall& call, const Outcome& outcome) {
  if (!is_pairing_check(call)) {
    return {outcome, outcome.valid() ? point_evaluation_output() : Bytes()};
  }
  if (!outcome.valid() && outcome.reason != Reason::kEquationFails) return {outcome};
  Bytes word(kEvmWordBytes);
  word.back() = outcome.valid() ? 1 : 0;
  return {{Reason::kValid}, std::move(word)};
}

void judge_as_claims(Verifier& verifier, const SomeCalls& some) {
  std::vector<Claim> claims;
  std::vector<size_t> origins;
  for (const size_t i : some.indices) {
    const PrecompileCall& call = some.calls[i];
    if (is_pairing_check(call)) {
      claims.emplace_back(pairing_claim(call));
    } else if (const Reason fault = point_evaluation_fault(call.input); fault != Reason::kValid) {
      some.results[i].outcome = {fault};
      continue;
    } else {
      claims.emplace_back(point_evaluation_claim(call.input));
    }
    origins.push_back(i);
  }
  std::vector<const Claim*> batch(claims.size());
  for (size_t k = 0; k < claims.size(); ++k) batch[k] = &claims[k];
  std::vector<Outcome> outcomes(claims.size());
  verifier.verify(batch, outcomes);
  for (size_t k = 0; k < origins.size(); ++k) {
    some.results[origins[k]] = result_of_claim(some.calls[origins[k]], outcomes[k]);
  }
}

}  // namespace

std::string_view name(Precompile precompile) {
  return static_cast<size_t>(precompile) < kPrecompileCount ? rules_of(precompile).name : "unknown";
}

std::optional<Precompile> find_precompile(std::string_view name) {
  const auto* found = std::ranges::find(kPrecompileRules, name, &PrecompileRules::name);
  if (found == kPrecompileRules.end()) return std::nullopt;
  return static_cast<Precompile>(found - kPrecompileRules.begin());
}

std::string precompile_names() {
  std::string list;
  for (const auto& rules : kPrecompileRules) append_to_list(list, rules.name);
  return list;
}

size_t pair_count(const PrecompileCall& call) {
  if (!is_pairing_check(call)) return 0;
  return call.input.size() / precompile_pair_bytes(rules_of(call.precompile).standard);
}

size_t estimated_cost(const PrecompileCall& call) {
  if (is_pairing_check(call)) return 1 + Precompiles::extra_cost(pairing_claim(call));
  const PrecompileRules& rules = rules_of(call.precompile);
  if (rules.compute == nullptr || rules.items != PrecompileRules::kOneOrMore) return 1;
  return 1 + call.input.size() / rules.item_bytes / rules.items_per_signature;
}

std::vector<PrecompileResult> call_precompiles(Verifier& verifier,
                                               std::span<const PrecompileCall> calls) {
  std::array<std::vector<size_t>, kPrecompileCount> of_points;
  std::vector<size_t> of_claims;
  for (size_t i = 0; i < calls.size(); ++i) {
    const Precompile precompile = calls[i].precompile;
    const bool is_claim = rules_of(precompile).compute == nullptr;
    (is_claim ? of_claims : of_points[static_cast<size_t>(precompile)]).push_back(i);
  }
  std::vector<PrecompileResult> results(calls.size());
  for (size_t k = 0; k < kPrecompileCount; ++k) {
    for_each_slice(nullptr, of_points[k].size(), kCallsAtOnce, [&](size_t first, size_t count) {
      compute_points(verifier, kPrecompileRules[k],
                     {calls, results, std::span(of_points[k]).subspan(first, count)});
    });
  }
  for_each_slice(nullptr, of_claims.size(), kCallsAtOnce, [&](size_t first, size_t count) {
    judge_as_claims(verifier, {calls, results, std::span(of_claims).subspan(first, count)});
  });
  return results;
}

}  // namespace pairlane
