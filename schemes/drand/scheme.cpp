#include "schemes/drand/scheme.h"

#include <array>

#include "base/distinct.h"
#include "base/lists_for_people.h"
#include "groups/bls_points.h"
#include "groups/hash_to_bn254.h"
#include "groups/plain_elements.h"
#include "schemes/reducer.h"

namespace pairlane {
namespace {

struct DrandFacts {
  std::string_view name;
  Group key_group;
  std::string_view dst;
};

constexpr std::string_view kG2Dst = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";

// In the order of DrandScheme.
constexpr auto kFacts = std::to_array<DrandFacts>({
    {"pedersen-bls-chained", Group::kG1, kG2Dst},
    {"pedersen-bls-unchained", Group::kG1, kG2Dst},
    {"bls-unchained-on-g1", Group::kG2, kG2Dst},  // It hashes to G1 under the tag of G2.
    {"bls-unchained-g1-rfc9380", Group::kG2, "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"},
    {"bls-bn254-unchained-on-g1", Group::kG2, "BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"},
});
static_assert(kDrandSchemes.size() == kFacts.size());

const DrandFacts& facts(DrandScheme scheme) { return kFacts.at(static_cast<size_t>(scheme)); }

template <class Unsigned>
std::array<uint8_t, sizeof(Unsigned)> big_endian(Unsigned number) {
  std::array<uint8_t, sizeof(Unsigned)> bytes;
  Integer{{number}}.to_big_endian(bytes);
  return bytes;
}

Outcome check_fields(const BeaconClaim& beacon) {
  // The signature would not vouch for it.
  if (beacon.chain.scheme != DrandScheme::kChained && !beacon.previous_signature.empty()) {
    return {kNotChained};
  }
  if (beacon.randomness && beacon.randomness != sha256({beacon.signature})) {
    return {kRandomnessMismatch};
  }
  return {Reason::kValid};
}

}  // namespace

std::string_view name(DrandScheme scheme) { return facts(scheme).name; }

std::optional<DrandScheme> find_drand_scheme(std::string_view name) {
  for (const DrandScheme scheme : kDrandSchemes) {
    if (facts(scheme).name == name) return scheme;
  }
  return std::nullopt;
}

std::string drand_scheme_names() {
  std::string list;
  for (const DrandFacts& known : kFacts) append_to_list(list, known.name);
  return list;
}

Group key_group(DrandScheme scheme) { return facts(scheme).key_group; }

std::string_view default_dst(DrandScheme scheme) { return facts(scheme).dst; }

const Curve& curve_of(DrandScheme scheme) {
  return scheme == DrandScheme::kBn254 ? bn254() : bls12_381();
}

Digest chain_hash(const ChainIdentity& identity, ByteView key) {
  const std::string_view id = identity.beacon_id == "default" ? "" : identity.beacon_id;
  return sha256({big_endian(identity.period_s), big_endian(identity.genesis_time), key,
                 identity.group_hash, bytes_of(id)});
}

Outcome check_chain_key(const Backend& backend, const DrandChain& chain) {
  const std::array key = {ByteView(chain.key)};
  if (chain.scheme == DrandScheme::kBn254) {
    return {reason_for(decode_affine<2>(backend, key, kEip197Layout)[0], PointRole::kKey)};
  }
  return {key_group(chain.scheme) == Group::kG1
              ? reason_for(decompress<1>(backend, key)[0], PointRole::kKey)
              : reason_for(decompress<2>(backend, key)[0], PointRole::kKey)};
}

Digest beacon_message(const BeaconClaim& beacon) {
  const HashFunction& hash = beacon.chain.scheme == DrandScheme::kBn254 ? kKeccak256 : kSha256;
  return hash.digest({beacon.previous_signature, big_endian(beacon.round)});
}

namespace {

BlsClaim signature_in(const BeaconClaim& beacon) {
  const DrandScheme scheme = beacon.chain.scheme;
  BlsClaim signature = single_signature(beacon.chain.key, beacon_message(beacon), beacon.signature);
  signature.scheme = key_group(scheme) == Group::kG1 ? kMinPkBasic : kMinSigBasic;
  if (default_dst(scheme) != default_dst(signature.scheme)) signature.dst = default_dst(scheme);
  return signature;
}

// e(H(message), key) = e(signature, g2).
void reduce_bn254_beacons(Cases<BeaconClaim> cases, CurveBatch& batch) {
  Distinct<std::string_view> distinct_keys;
  std::vector<size_t> key_numbers;
  std::vector<ByteView> encoded;
  std::vector<Digest> messages;
  for (const auto& [beacon, outcome] : cases) {
    key_numbers.push_back(distinct_keys.number(chars_of(beacon->chain.key)));
    encoded.emplace_back(beacon->signature);
    messages.push_back(beacon_message(*beacon));
  }
  std::vector<HashInput> inputs;
  inputs.reserve(messages.size());
  for (const Digest& message : messages) {
    inputs.push_back({.message = chars_of(message), .dst = default_dst(DrandScheme::kBn254)});
  }
  const Backend& backend = batch.backend;
  const auto keys = batch.read_affine<2>(byte_views(distinct_keys), kEip197Layout);
  const auto signatures = batch.read_affine<1>(encoded, kEip197Layout);
  const auto hashes = hash_to_bn254(backend, inputs, batch.parallel_for);

  const size_t first_key = batch.add_points(keys);
  const size_t minus_generator = batch.add_trusted<2>(negated(backend.curve(), backend.curve().g2));
  for (size_t i = 0; i < cases.size(); ++i) {
    const Outcome fault = first_fault({check_fields(*cases[i].claim),
                                       {reason_for(keys[key_numbers[i]], PointRole::kKey)},
                                       {reason_for(signatures[i], PointRole::kSignature)}});
    if (settle_if_faulty(cases[i], fault)) continue;
    batch.add_term(batch.add_trusted(hashes[i]), first_key + key_numbers[i]);
    batch.add_term(batch.add_point(signatures[i]), minus_generator);
    batch.close_equation(cases[i].outcome);
  }
}

}  // namespace

void Drand::reduce(Cases cases, Reducer& reducer) {
  if (reducer.batch.backend.curve().family == CurveFamily::kBn) {
    reduce_bn254_beacons(cases, reducer.batch);
    return;
  }
  for (const auto& c : cases) {
    if (!settle_if_faulty(c, check_fields(*c.claim)))
      reducer.add_signature(signature_in(*c.claim), c.outcome);
  }
}

}  // namespace pairlane
