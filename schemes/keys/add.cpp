#include "schemes/keys/add.h"

#include <algorithm>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "groups/bls_points.h"
#include "schemes/bls/reduce.h"
#include "schemes/verifier.h"

namespace pairlane {
namespace {

constexpr size_t kKeysPerPart = kDefaultMaxBatch;
// Bounds the work done in vain after a bad key.
constexpr size_t kPartsPerRound = 64;

// PopVerify of draft-irtf-cfrg-bls-signature: the key signs its own encoding under the tag for
// proofs. The -pop schemes are those that sign a message as it is.
Claim possession_claim(Group group, ByteView key, ByteView proof) {
  BlsClaim claim = single_signature(key, key, proof);
  claim.scheme = group == Group::kG1 ? kMinPkPop : kMinSigPop;
  claim.dst = std::string(possession_dst(claim.scheme));
  return claim;
}

// The first fault among the proofs and signatures of candidates whose keys are valid.
AddKeysResult check_signatures(const Kernel& kernel, Group group,
                               std::span<const KeyCandidate> candidates) {
  struct Source {
    size_t candidate;
    std::string_view name;
  };
  std::deque<Claim> proofs;
  std::vector<const Claim*> claims;
  std::vector<Source> sources;
  for (size_t i = 0; i < candidates.size(); ++i) {
    const KeyCandidate& candidate = candidates[i];
    if (const std::optional<ByteView> proof = candidate.proof) {
      claims.push_back(&proofs.emplace_back(possession_claim(group, candidate.key, *proof)));
      sources.push_back({i, "proof of possession"});
    }
    if (candidate.signature != nullptr) {
      claims.push_back(candidate.signature);
      const bool deposit = std::holds_alternative<DepositClaim>(*candidate.signature);
      sources.push_back({i, deposit ? "deposit" : "record's signature"});
    }
  }
  std::vector<Outcome> outcomes(claims.size());
  Verifier(kernel).verify(claims, outcomes);
  for (size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i].valid()) continue;
    return {
        .outcome = outcomes[i],
        .bad_key = sources[i].candidate,
        .message = "the " + std::string(sources[i].name) + " is bad: " + message_of(outcomes[i])};
  }
  return {.outcome = {Reason::kValid}};
}

struct CheckedPart {
  PackedKeys keys;
  AddKeysResult result;  // Its `bad_key` counts from the start of the part.
};

template <size_t Degree>
CheckedPart check_part(const Kernel& kernel, std::span<const KeyCandidate> candidates) {
  std::vector<ByteView> encoded(candidates.size());
  std::ranges::transform(candidates, encoded.begin(), &KeyCandidate::key);
  std::vector<Point<Degree>> points(candidates.size());
  std::vector<Outcome> outcomes(candidates.size());
  validate_points<Degree>(kernel, PointRole::kKey, encoded, points, outcomes);

  CheckedPart part{.keys = {kGroupOfDegree<Degree>}, .result = {}};
  size_t good = 0;
  for (; good < points.size() && outcomes[good].valid(); ++good) part.keys.push_back(points[good]);
  part.result = check_signatures(kernel, part.keys.group, candidates.first(good));
  if (part.result.outcome.valid() && good < points.size()) {
    part.result = {
        .outcome = outcomes[good], .bad_key = good, .message = message_of(outcomes[good])};
  }
  return part;
}

// Checks the first few parts of `candidates`.
std::vector<CheckedPart> check_round(const Kernel& kernel, Group group,
                                     std::span<const KeyCandidate> candidates,
                                     const ParallelFor& parallel_for) {
  const size_t total = std::min(candidates.size(), kPartsPerRound * kKeysPerPart);
  std::vector<CheckedPart> parts((total + kKeysPerPart - 1) / kKeysPerPart);
  const auto check = group == Group::kG1 ? check_part<1> : check_part<2>;
  for_each_slice(parallel_for, total, kKeysPerPart, [&](size_t first, size_t count) {
    parts[first / kKeysPerPart] = check(kernel, candidates.subspan(first, count));
  });
  return parts;
}

AddKeysResult wrong_index(size_t candidate, const std::string& detail) {
  const Outcome outcome = {Reason::kWrongIndex};
  return {.outcome = outcome, .bad_key = candidate, .message = message_of(outcome) + ": " + detail};
}

}  // namespace

AddKeysResult check_keys(const Kernel& kernel, Group group,
                         std::span<const KeyCandidate> candidates, PackedKeys& keys,
                         const ParallelFor& parallel_for) {
  keys = {group};
  keys.words.reserve(candidates.size() * words_per_key(group));
  while (keys.size() < candidates.size()) {
    for (CheckedPart& part :
         check_round(kernel, group, candidates.subspan(keys.size()), parallel_for)) {
      part.result.bad_key += keys.size();
      if (!part.result.outcome.valid()) return std::move(part.result);
      keys.words.insert(keys.words.end(), part.keys.words.begin(), part.keys.words.end());
    }
  }
  AddKeysResult result = {.outcome = {Reason::kValid}};
  result.with_proof = std::ranges::count_if(candidates, &KeyCandidate::proves_possession);
  return result;
}

AddKeysResult add_keys(const Kernel& kernel, const std::filesystem::path& path, Scheme scheme,
                       std::span<const KeyCandidate> candidates, const AddKeysOptions& options) {
  AppendTerms terms = {.open = options.open};
  size_t first_indexed = 0;
  for (size_t i = 0; i < candidates.size(); ++i) {
    const std::optional<uint64_t> index = candidates[i].index;
    if (!index) continue;
    if (*index < i || terms.first_index.value_or(*index - i) != *index - i) {
      return wrong_index(i, std::to_string(*index) + " does not follow the keys before it");
    }
    if (!std::exchange(terms.first_index, *index - i)) first_indexed = i;
  }

  PackedKeys keys;
  AddKeysResult result =
      check_keys(kernel, key_group(scheme), candidates, keys, options.parallel_for);
  if (!result.outcome.valid()) return result;
  try {
    result.table = KeyTable::append(path, keys, terms);
  } catch (const KeyTableError& error) {
    if (error.kind() != KeyTableError::Kind::kWrongIndex) throw;
    return wrong_index(first_indexed, error.what());
  }
  result.first_index = result.table->size() - keys.size();
  return result;
}

}  // namespace pairlane
