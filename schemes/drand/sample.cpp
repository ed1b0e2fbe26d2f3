// The beacons are of one chain.
#include "groups/hash_to_bn254.h"
#include "groups/point_codec.h"
#include "schemes/drand/scheme.h"
#include "schemes/sampling.h"

namespace pairlane {
namespace {

DrandScheme to_drand_scheme(const Value& given) {
  if (const std::optional<DrandScheme> scheme = find_drand_scheme(given.text)) return *scheme;
  throw Expected("one of " + drand_scheme_names());
}

constexpr OptionOf<DrandScheme> kDrandSchemeOption(
    {"drand-scheme", "ID", "For drand (default: bls-unchained-g1-rfc9380)"}, {to_drand_scheme});

bool is_bn254(const Backend& backend) { return backend.curve().family == CurveFamily::kBn; }

template <size_t Degree>
Bytes encode(const Backend& backend, const Point<Degree>& point) {
  return is_bn254(backend) ? encode_affine(point, kEip197Layout) : compress(backend.curve(), point);
}

template <size_t Degree>
std::vector<NativePoint<Degree>> hash(const Backend& backend, std::span<const HashInput> inputs) {
  if constexpr (Degree == 1) {
    if (is_bn254(backend)) return hash_to_bn254(backend, inputs);
  }
  return hash_to_curve<Degree>(backend, inputs);
}

template <size_t KeyDegree>
std::vector<BeaconClaim> beacons_of(DrandScheme scheme, const Sampling& range) {
  constexpr size_t kSignatureDegree = 3 - KeyDegree;
  const Backend& backend = backend_for(range.kernel, curve_of(scheme));
  const DrandChain chain = {
      scheme, encode(backend, sampling::public_points<KeyDegree>(backend, range.seed, 0, 1)[0])};
  std::vector<BeaconClaim> all(range.count);
  std::vector<Digest> messages(range.count);
  std::vector<HashInput> inputs;
  for (size_t i = 0; i < range.count; ++i) {
    all[i].chain = chain;
    all[i].round = range.first + i + 1;
    // The true one would make each record wait for all before it, and any bytes verify.
    if (scheme == DrandScheme::kChained)
      all[i].previous_signature = sampling::message(range.seed, all[i].round);
    messages[i] = beacon_message(all[i]);
    inputs.push_back({.message = chars_of(messages[i]), .dst = default_dst(scheme)});
  }
  const auto signatures = sampling::signatures<kSignatureDegree>(
      backend, range, hash<kSignatureDegree>(backend, inputs), /*stride=*/0);
  for (size_t i = 0; i < range.count; ++i) {
    all[i].signature = encode(backend, signatures[i]);
    all[i].randomness = sha256({all[i].signature});
  }
  return all;
}

}  // namespace

SchemeOptions Drand::sample_options() {
  static constexpr auto kAll = std::to_array<const SchemeOption*>({&kDrandSchemeOption});
  return kAll;
}

std::vector<BeaconClaim> Drand::sample(const Sampling& range) {
  const DrandScheme scheme = range.settings.get_or(kDrandSchemeOption, DrandScheme::kG1Rfc9380);
  return key_group(scheme) == Group::kG1 ? beacons_of<1>(scheme, range)
                                         : beacons_of<2>(scheme, range);
}

}  // namespace pairlane
