#include "schemes/sample.h"

#include <cmath>
#include <stdexcept>

#include "schemes/bls_rules.h"
#include "schemes/hash_to_curve.h"
#include "schemes/point_codec.h"

namespace pairlane {
namespace {

// A bijection on 64 bits that takes zero to zero: the finaliser of SplitMix64.
uint64_t mix(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

// Distinct for indices below 2^63, and never zero.
Weight secret(uint64_t seed, uint64_t index) {
  return Weight::from_bits(mix(2 * (mix(seed) + index) + 1));
}

// 32 bytes, distinct for each index.
Bytes message(uint64_t seed, uint64_t index) {
  Bytes bytes;
  uint64_t word = mix(~seed) + index;
  for (int i = 0; i < 4; ++i) {
    word = mix(word + 1);
    for (int shift = 0; shift < 64; shift += 8)
      bytes.push_back(static_cast<uint8_t>(word >> shift));
  }
  return bytes;
}

// Spreads the invalid records evenly, from a start that the seed chooses.
bool is_invalid(const SampleOptions& options, uint64_t record) {
  const double start = static_cast<double>(mix(options.seed) % 1024) / 1024;
  const auto among_first = [&](uint64_t n) {
    return std::floor(static_cast<double>(n) * options.invalid_fraction + start);
  };
  return among_first(record + 1) > among_first(record);
}

// The generator times secret(seed, first + i stride), for each i below count.
template <size_t Degree>
std::vector<Point<Degree>> public_points(const Backend& backend, uint64_t seed, uint64_t first,
                                         size_t count, uint64_t stride = 1) {
  Lists<WeightedPoint<Degree>> terms;
  for (size_t i = 0; i < count; ++i) {
    terms.add({&generator<Degree>(backend.curve()), secret(seed, first + i * stride)});
    terms.close();
  }
  return backend.group<Degree>().weighted_sums(terms.views());
}

template <size_t KeyDegree>
std::vector<SampleClaim> sign(const Backend& backend, Scheme scheme, const SampleOptions& options,
                              uint64_t first, size_t count) {
  constexpr size_t kSignatureDegree = 3 - KeyDegree;
  const Curve& curve = backend.curve();
  const size_t signers = options.shape == BlsShape::kSingle ? 1 : options.signers;
  const size_t messages = options.shape == BlsShape::kAggregate ? signers : 1;
  const auto keys =
      public_points<KeyDegree>(backend, options.seed, first * signers, count * signers);

  std::vector<SampleClaim> samples(count);
  std::vector<HashInput> inputs;
  for (size_t i = 0; i < count; ++i) {
    samples[i].valid = !is_invalid(options, first + i);
    BlsClaim& claim = samples[i].claim;
    claim.scheme = scheme;
    claim.shape = options.shape;
    claim.dst = options.dst;
    for (size_t k = 0; k < signers; ++k)
      claim.keys.push_back(compress(curve, keys[i * signers + k]));
    for (size_t k = 0; k < messages; ++k) {
      const uint64_t index = options.same_message ? 0 : (first + i) * messages + k;
      claim.messages.push_back(message(options.seed, index));
    }
    for (size_t k = 0; k < messages; ++k) {
      inputs.push_back({chars_of(claim.messages[k]),
                        is_augmented(scheme) ? chars_of(claim.keys[k]) : std::string_view(),
                        claim.dst ? std::string_view(*claim.dst) : default_dst(scheme)});
    }
  }
  const auto hashes = hash_to_curve<kSignatureDegree>(backend, inputs);

  Lists<WeightedPoint<kSignatureDegree>> shares;
  for (size_t i = 0; i < count; ++i) {
    for (size_t k = 0; k < signers; ++k) {
      Weight weight = secret(options.seed, (first + i) * signers + k);
      if (k == 0 && !samples[i].valid) weight.low ^= 1;
      shares.add({&hashes[i * messages + k % messages], weight});
    }
    shares.close();
  }
  const auto signatures = backend.group<kSignatureDegree>().weighted_sums(shares.views());
  for (size_t i = 0; i < count; ++i) samples[i].claim.signature = compress(curve, signatures[i]);
  return samples;
}

void require(bool condition, const char* complaint) {
  if (!condition) throw std::invalid_argument(complaint);
}

}  // namespace

std::vector<SampleClaim> sample_signatures(const Kernel& kernel, Scheme scheme,
                                           const SampleOptions& options, uint64_t first,
                                           size_t count) {
  require(options.invalid_fraction >= 0 && options.invalid_fraction <= 1,
          "the invalid fraction must be between 0 and 1");
  require(options.signers > 0, "a record needs at least one signer");
  require(!options.dst || !options.dst->empty(), "the domain separation tag may not be empty");
  require(options.shape != BlsShape::kAggregate || !options.same_message,
          "an aggregate has a message for each key");
  require(options.shape != BlsShape::kFastAggregate || allows_fast_aggregate(scheme),
          "only the -pop schemes and eth may aggregate keys on one message");
  const Backend& backend = backend_for(kernel, bls12_381());
  return key_group(scheme) == Group::kG1 ? sign<1>(backend, scheme, options, first, count)
                                         : sign<2>(backend, scheme, options, first, count);
}

std::vector<PointPair> sample_pairs(const Kernel& kernel, const Curve& curve, uint64_t seed,
                                    uint64_t first, size_t count) {
  const Backend& backend = backend_for(kernel, curve);
  const auto g1 = public_points<1>(backend, seed, 2 * first, count, 2);
  const auto g2 = public_points<2>(backend, seed, 2 * first + 1, count, 2);
  std::vector<PointPair> pairs(count);
  for (size_t i = 0; i < count; ++i) pairs[i] = {g1[i], g2[i]};
  return pairs;
}

}  // namespace pairlane
