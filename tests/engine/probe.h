// A window from baseline test code into a kernel's arithmetic, with limbs that the test chooses.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/curves/curve.h"
#include "engine/general/arithmetic.h"

namespace pairlane {

// The arguments a and b and the result are each the memory of an Fp12: twelve stored elements.
enum class Probed : uint8_t {
  kFpProducts,  // Element by element.
  kFpSquares,
  kFpInverses,
  kFpIsZero,      // 1 where it is, and 0 elsewhere.
  kFpRoundTrips,  // Through plain residues.
  kLazySums,      // Result i is k (a0 - b0), for k = kLazyFactors[i / 2]; or for odd i, k a1 k b1.
  kLazyProducts,  // Likewise with unreduced products: k (a0 b0 - a1 b1), or k a0 b0 + 2 a1.
  kProduct,
  kSquare,
  kInverse,
  kTimesLine,       // The line is b's first three Fp2 coefficients: y, x, constant.
  kTimesLines,      // And its last three.
  kTimesMonicLine,  // Here y is 1, and x and the constant are twice b's first two.
  kCyclotomicSquare,
  kRecompress,
  kPointSums,  // The twist's formulas on a.c0 and b.c0, then on a.c0 and b.c0 as an affine point.
  kPointDoubles,  // The twist's formulas on a.c0: projective, then Jacobian.
  kLargestSizes,  // For the general code alone: see largest_sizes() in field_test.cpp.
};

inline constexpr std::array<int, 6> kLazyFactors = {1, 2, 3, 9, 28, 50};

class Probe {
 public:
  // Words in the order of memory: by element, then by limb, then by lane.
  using Memory = std::vector<uint64_t>;

  struct Layout {
    size_t lanes;
    size_t limbs;  // Room for this many; a short modulus uses fewer.
    int montgomery_bits;
  };

  virtual ~Probe() = default;
  [[nodiscard]] virtual Layout layout() const = 0;
  [[nodiscard]] virtual Memory run(Probed operation, const Memory& a, const Memory& b) const = 0;
};

template <class Fields, class Shape>
std::unique_ptr<Probe> make_probe(const Curve& curve);

template <int Lanes>
std::unique_ptr<Probe> probe_on(const Curve& curve,
                                std::unique_ptr<const general::Arithmetic> arithmetic);

}  // namespace pairlane
