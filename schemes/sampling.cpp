#include "schemes/sampling.h"

#include <cmath>

#include "groups/plain_elements.h"

namespace pairlane {
namespace sampling {
namespace {

// A bijection on 64 bits that takes zero to zero: the finaliser of SplitMix64.
uint64_t mix(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

}  // namespace

Weight secret(uint64_t seed, uint64_t index) {
  return Weight::from_bits(mix(2 * (mix(seed) + index) + 1));
}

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

template <size_t Degree>
std::vector<Point<Degree>> public_points(const Backend& backend, uint64_t seed, uint64_t first,
                                         size_t count, uint64_t stride) {
  const NativePoint<Degree> base = generator<Degree>(backend.curve());
  Lists<Multiple<Degree>> terms;
  for (size_t i = 0; i < count; ++i) {
    terms.add({&base, secret(seed, first + i * stride)});
    terms.close();
  }
  return plain(backend.run(op::MultiScalar<Degree>{}, terms.views()));
}

template std::vector<G1Point> public_points(const Backend&, uint64_t, uint64_t, size_t, uint64_t);
template std::vector<G2Point> public_points(const Backend&, uint64_t, uint64_t, size_t, uint64_t);

template <size_t Degree>
std::vector<Point<Degree>> signatures(const Backend& backend, const Sampling& range,
                                      std::span<const NativePoint<Degree>> hashes,
                                      uint64_t stride) {
  Lists<Multiple<Degree>> terms;
  for (size_t i = 0; i < range.count; ++i) {
    Weight weight = secret(range.seed, (range.first + i) * stride);
    if (range.is_invalid(i)) weight.low ^= 1;
    terms.add({&hashes[i], weight});
    terms.close();
  }
  return plain(backend.run(op::MultiScalar<Degree>{}, terms.views()));
}

template std::vector<G1Point> signatures(const Backend&, const Sampling&, std::span<const NativeG1>,
                                         uint64_t);
template std::vector<G2Point> signatures(const Backend&, const Sampling&, std::span<const NativeG2>,
                                         uint64_t);

}  // namespace sampling

bool Sampling::is_invalid(size_t i) const {
  const double start = static_cast<double>(sampling::mix(seed) % 1024) / 1024;
  const auto among_first = [&](uint64_t n) {
    return std::floor(static_cast<double>(n) * invalid_fraction + start);
  };
  return among_first(first + i + 1) > among_first(first + i);
}

std::vector<PointPair> sample_pairs(const Kernel& kernel, const Curve& curve, uint64_t seed,
                                    uint64_t first, size_t count) {
  const Backend& backend = backend_for(kernel, curve);
  const auto g1 = sampling::public_points<1>(backend, seed, 2 * first, count, 2);
  const auto g2 = sampling::public_points<2>(backend, seed, 2 * first + 1, count, 2);
  std::vector<PointPair> pairs(count);
  for (size_t i = 0; i < count; ++i) pairs[i] = {g1[i], g2[i]};
  return pairs;
}

}  // namespace pairlane
