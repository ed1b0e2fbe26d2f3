// A prime's constants in radix 2^52.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "engine/numbers/integers.h"
#include "kernels/common/offsets.h"

namespace pairlane::avx512 {

inline constexpr int kRadixBits = 52;
inline constexpr uint64_t kLimbMask = (uint64_t{1} << kRadixBits) - 1;
// Quotients by p are estimated from this many of its leading bits.
inline constexpr int kEstimatePrecision = 16;
inline constexpr int kEstimateError = 2048;
// A value's bucket is its estimate without those bits. Sixteen, around zero, have a table entry.
inline constexpr int kBuckets = 16;
// The estimate's error in buckets, rounded up.
inline constexpr double kBucketError = (kEstimateError + 1.0) / (1 << kEstimatePrecision);

template <int N>
struct Modulus {
  using Words = std::array<uint64_t, N>;

  [[gnu::cold]] explicit Modulus(const Integer& p)
      : negated_inverse(::pairlane::negated_inverse(p, kRadixBits).words[0]),
        estimate_bit(p.bit_length() - kEstimatePrecision),
        reciprocal(static_cast<uint64_t>(std::ldexp(1 / p.to_double(), estimate_bit + 52)) - 1) {
    multiples[0] = split(p);
    offsets::fill(multiples, [](Words a, const Words& b) {
      for (int i = 0; i < N; ++i) a[i] += b[i];
      for (int i = 0; i + 1 < N; ++i) {
        a[i + 1] += a[i] >> kRadixBits;
        a[i] &= kLimbMask;
      }
      return a;
    });
    // Each step moves the least value that its bucket can stand for into [0, p).
    const double bucket_size = std::ldexp(1 / p.to_double(), p.bit_length());
    for (int bucket = -kBuckets / 2; bucket < kBuckets / 2; ++bucket) {
      const auto multiple = static_cast<int64_t>(std::ceil((kBucketError - bucket) * bucket_size));
      for (int i = 0; i < N; ++i) steps[i][bucket & (kBuckets - 1)] = multiple * multiples[0][i];
    }
    // As p is odd, adding 1 to its complement carries nowhere.
    for (int i = 0; i < N; ++i) complement[i] = kLimbMask - multiples[0][i] + (i == 0 ? 1 : 0);
    for (int i = 0; i < N - 2; ++i)
      folds[i] = split(power_of_two_mod(kRadixBits * (i - (N - 2)), p));
  }

  [[gnu::noinline]] static Words split(const Integer& value) {
    Words words;
#pragma GCC unroll 16
    for (int i = 0; i < N; ++i) words[i] = value.bits(kRadixBits * i, kRadixBits);
    return words;
  }

  alignas(64) std::array<std::array<uint64_t, kBuckets>, N> steps;  // By limb, then by bucket.
  uint64_t negated_inverse;                                         // -1/p mod 2^52
  int estimate_bit;
  uint64_t reciprocal;  // Just below 2^52 2^estimate_bit / p.
  std::array<Words, offsets::kCount> multiples;
  Words complement;                // R - p
  std::array<Words, N - 2> folds;  // The weight of limb i, relative to limb n - 2, mod p.
};

}  // namespace pairlane::avx512
