#include "schemes/groth16/scheme.h"

#include <map>
#include <tuple>

#include "groups/plain_elements.h"
#include "schemes/reducer.h"

namespace pairlane {
namespace {

// Of a key's points, among those of the equations. Each pair but the proof's own is negated.
struct KeyPlaces {
  KeyPlaces(const PreparedKey& key, CurveBatch& batch)
      : alpha(batch.add_trusted<1>(negated(batch.backend.curve(), key.alpha))),
        beta(batch.add_trusted<2>(key.beta)),
        gamma(batch.add_trusted<2>(negated(batch.backend.curve(), key.gamma))),
        delta(batch.add_trusted<2>(negated(batch.backend.curve(), key.delta))),
        first_ic(batch.equations.g1.size()) {
    for (const G1Point& point : key.ic) batch.add_trusted<1>(point);
  }

  size_t alpha;
  size_t beta;
  size_t gamma;
  size_t delta;
  size_t first_ic;
};

Outcome check_setup(const Groth16Claim& claim) {
  const bool refused = !claim.allow_forgeable_key && is_forgeable(*claim.key);
  return {refused ? kVkForgeable : Reason::kValid};
}

// An input at or above r would stand for a smaller one, and a proof could be spent twice.
Outcome check_inputs(const Groth16Claim& claim) {
  const std::vector<Integer>& inputs = *claim.inputs;
  if (inputs.size() + 1 != claim.key->ic.size()) return {kPublicCountMismatch};
  for (uint32_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i] >= claim.key->curve->r) return {kPublicOutOfRange, i};
  }
  return {Reason::kValid};
}

// An honest prover never gives infinity.
template <size_t Degree>
Outcome check_proof_point(const CheckedPoint<Degree>& checked, uint32_t position) {
  const bool infinity = checked.fault == PointFault::kNone && checked.point.is_infinity();
  return {infinity ? kProofIsInfinity : reason_for(checked.fault, Reason::kProofBadLength),
          position};
}

}  // namespace

bool operator==(const Groth16Claim& x, const Groth16Claim& y) {
  const auto same = [](const auto& a, const auto& b) { return a == b || *a == *b; };
  return same(x.key, y.key) && same(x.inputs, y.inputs) &&
         std::tie(x.a, x.b, x.c, x.allow_forgeable_key) ==
             std::tie(y.a, y.b, y.c, y.allow_forgeable_key);
}

std::string Groth16::proof_point(size_t position) {
  return std::array{"pi_a", "pi_b", "pi_c"}.at(position);
}

std::string Groth16::key_point(size_t position) {
  constexpr std::array kNames = {"vk_alpha_1", "vk_beta_2", "vk_gamma_2", "vk_delta_2"};
  if (position < kNames.size()) return kNames[position];
  return "IC[" + std::to_string(position - kNames.size()) + "]";
}

size_t Groth16::extra_cost(const Claim& claim) {
  constexpr size_t kInputsPerSignature = 16;
  return claim.key->ic.size() / kInputsPerSignature;
}

void Groth16::reduce(Cases cases, Reducer& reducer) {
  CurveBatch& batch = reducer.batch;
  std::vector<KeyCache::Key> given_keys;
  std::vector<ByteView> encoded_g1;
  std::vector<ByteView> encoded_g2;
  for (const auto& [claim, outcome] : cases) {
    given_keys.push_back(claim->key);
    encoded_g1.insert(encoded_g1.end(), {claim->a, claim->c});
    encoded_g2.emplace_back(claim->b);
  }
  const AffineLayout layout = plain_layout(batch.backend.curve());
  const auto keys = cache_.prepare(batch.backend, given_keys, batch.parallel_for);
  const auto g1 = batch.read_affine<1>(encoded_g1, layout);
  const auto g2 = batch.read_affine<2>(encoded_g2, layout);

  std::map<const PreparedKey*, KeyPlaces> places;
  for (size_t i = 0; i < cases.size(); ++i) {
    const Groth16Claim& claim = *cases[i].claim;
    const auto& a = g1[2 * i];
    const auto& b = g2[i];
    const auto& c = g1[2 * i + 1];
    const Outcome fault =
        first_fault({keys[i]->outcome, check_setup(claim), check_inputs(claim),
                     check_proof_point(a, 0), check_proof_point(b, 1), check_proof_point(c, 2)});
    if (settle_if_faulty(cases[i], fault)) continue;

    const KeyPlaces& key = places.try_emplace(keys[i].get(), *keys[i], batch).first->second;
    ScaledTerm inputs = {.g1 = {}, .g2 = key.gamma};
    inputs.g1.reserve(claim.inputs->size());
    for (const Integer& input : *claim.inputs) {
      inputs.g1.push_back({key.first_ic + 1 + inputs.g1.size(), Scalar::of(input)});
    }
    batch.add_term(batch.add_point(a), batch.add_point(b));
    batch.add_term(key.alpha, key.beta);
    batch.add_term(key.first_ic, key.gamma);
    batch.add_scaled_term(std::move(inputs));
    batch.add_term(batch.add_point(c), key.delta);
    batch.close_equation(cases[i].outcome);
  }
}

}  // namespace pairlane
