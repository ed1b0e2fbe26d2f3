#include "schemes/key_table_add.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "schemes/bls_points.h"
#include "schemes/key_table.h"
#include "schemes/verifier.h"

namespace pairlane {
namespace {

constexpr size_t kKeysPerPart = kDefaultMaxBatch;
// Bounds the work done in vain after a bad key.
constexpr size_t kPartsPerRound = 64;

// PopVerify of draft-irtf-cfrg-bls-signature: the key signs its own encoding under the tag for
// proofs. The -pop schemes are those that sign a message as it is.
Claim possession_claim(Scheme scheme, ByteView key, ByteView proof) {
  BlsClaim claim;
  claim.scheme = key_group(scheme) == Group::kG1 ? Scheme::kMinPkPop : Scheme::kMinSigPop;
  claim.keys.emplace_back(key.begin(), key.end());
  claim.messages = claim.keys;
  claim.signature.assign(proof.begin(), proof.end());
  claim.dst = std::string(possession_dst(scheme));
  return claim;
}

// Where a valid key has a proof, replaces the key's outcome with that of the proof.
void check_proofs(const Kernel& kernel, Scheme scheme, std::span<const KeyCandidate> candidates,
                  std::span<Outcome> outcomes) {
  std::vector<Claim> claims;
  std::vector<size_t> owners;
  for (size_t i = 0; i < candidates.size(); ++i) {
    const auto& [key, proof] = candidates[i];
    if (!proof || !outcomes[i].valid()) continue;
    claims.push_back(possession_claim(scheme, key, *proof));
    owners.push_back(i);
  }
  if (claims.empty()) return;

  std::vector<const Claim*> batch;
  batch.reserve(claims.size());
  for (const Claim& claim : claims) batch.push_back(&claim);
  std::vector<Outcome> verdicts(claims.size());
  Verifier(kernel).verify(batch, verdicts);
  for (size_t i = 0; i < owners.size(); ++i) outcomes[owners[i]] = verdicts[i];
}

struct CheckedPart {
  PackedKeys good_keys;  // Those before the first fault.
  Reason fault = Reason::kValid;
};

template <size_t Degree>
CheckedPart check_part(const Kernel& kernel, Scheme scheme,
                       std::span<const KeyCandidate> candidates) {
  std::vector<ByteView> encoded(candidates.size());
  std::ranges::transform(candidates, encoded.begin(), &KeyCandidate::key);
  std::vector<Point<Degree>> points(candidates.size());
  std::vector<Outcome> outcomes(candidates.size());
  validate_points<Degree>(kernel, PointRole::kKey, encoded, points, outcomes);
  check_proofs(kernel, scheme, candidates, outcomes);

  CheckedPart part{.good_keys = {kGroupOfDegree<Degree>}};
  for (size_t i = 0; i < candidates.size(); ++i) {
    part.fault = outcomes[i].reason;
    if (!outcomes[i].valid()) break;
    part.good_keys.push_back(points[i]);
  }
  return part;
}

// Checks the first few parts of `candidates`.
std::vector<CheckedPart> check_round(const Kernel& kernel, Scheme scheme,
                                     std::span<const KeyCandidate> candidates,
                                     const ParallelFor& parallel_for) {
  const size_t total = std::min(candidates.size(), kPartsPerRound * kKeysPerPart);
  std::vector<CheckedPart> parts((total + kKeysPerPart - 1) / kKeysPerPart);
  const auto check = key_group(scheme) == Group::kG1 ? check_part<1> : check_part<2>;
  for_each_slice(parallel_for, total, kKeysPerPart, [&](size_t first, size_t count) {
    parts[first / kKeysPerPart] = check(kernel, scheme, candidates.subspan(first, count));
  });
  return parts;
}

}  // namespace

std::string AddKeysResult::message() const {
  const Reason reason = outcome.reason;
  const bool blames_proof =
      reason == Reason::kEquationFails ||
      (reason >= Reason::kSignatureBadLength && reason <= Reason::kSignatureNotInSubgroup);
  return (blames_proof ? "the proof of possession is bad: " : "") + outcome.message();
}

AddKeysResult add_keys(const Kernel& kernel, const std::filesystem::path& path, Scheme scheme,
                       std::span<const KeyCandidate> candidates, const ParallelFor& parallel_for) {
  PackedKeys keys{key_group(scheme)};
  keys.words.reserve(candidates.size() * words_per_key(keys.group));
  while (keys.size() < candidates.size()) {
    for (const CheckedPart& part :
         check_round(kernel, scheme, candidates.subspan(keys.size()), parallel_for)) {
      keys.words.insert(keys.words.end(), part.good_keys.words.begin(), part.good_keys.words.end());
      if (part.fault != Reason::kValid) return {.outcome = {part.fault}, .bad_key = keys.size()};
    }
  }
  return {.outcome = {Reason::kValid}, .first_index = append_keys(path, keys)};
}

}  // namespace pairlane
