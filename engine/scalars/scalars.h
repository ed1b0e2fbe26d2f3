// Arithmetic mod r, on the curves that proofs use: the boundary between baseline and vector code.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/chunks.h"
#include "engine/curves/curve.h"
#include "engine/numbers/weight.h"

namespace pairlane {

// Below r, least significant word first.
struct Scalar {
  static constexpr size_t kBytes = 32;
  std::array<uint64_t, 4> words{};

  static Scalar of(const Integer& n) { return {{n.words[0], n.words[1], n.words[2], n.words[3]}}; }
  [[nodiscard]] Integer integer() const { return {{words[0], words[1], words[2], words[3]}}; }

  friend bool operator==(const Scalar&, const Scalar&) = default;
};

// Word i of a scalar that is written big-endian.
inline uint64_t word_of_scalar(const uint8_t* big_endian, size_t i) {
  const uint8_t* bytes = big_endian + Scalar::kBytes - 8 * (i + 1);
  uint64_t word = 0;
  std::copy_n(bytes, sizeof(word), reinterpret_cast<uint8_t*>(&word));
  return __builtin_bswap64(word);
}

struct WeightedScalar {
  const Scalar* scalar = nullptr;
  uint32_t weight = 0;  // Its index.
};

// The domain of EIP-7594: the 8192nd roots of unity of BLS12-381, in bit-reversed order. A cell is
// a polynomial's values at 64 in a row, which are a coset. A blob is its first 64 cells.
struct CellDomain {
  static constexpr size_t kCellSize = 64;
  static constexpr size_t kCells = 128;
  static constexpr size_t kCellBytes = kCellSize * Scalar::kBytes;
  static constexpr size_t kBlobBytes = kCellSize * kCellBytes;

  explicit CellDomain(const Curve& curve);

  std::array<Scalar, kCells> inverse_shifts;   // Of each cell's first point.
  std::array<Scalar, kCells> powers;           // The 64th, which all of a cell's points share.
  std::array<Scalar, kCellSize / 2> twiddles;  // The inverses of cell 0's even points.
  Scalar inverse_of_size;                      // 1/64
};

// Values are big-endian, and below r.
struct BlobAndPoint {
  const uint8_t* values = nullptr;
  Scalar point;
};

struct CellAndIndex {
  const uint8_t* values = nullptr;
  size_t index = 0;
};

using CellPolynomial = std::array<Scalar, CellDomain::kCellSize>;  // From degree 0 upward.

// One curve on one kernel. Thread-safe.
class Scalars {
 public:
  virtual ~Scalars() = default;

  // The sum of each list.
  [[nodiscard]] std::vector<Scalar> weighted_sums(std::span<const Weight> weights,
                                                  ListViews<WeightedScalar> lists) const;

  // The rest exist on BLS12-381 alone.
  [[nodiscard]] const CellDomain& domain() const { return domain_.at(0); }
  // Each blob's polynomial, at any point.
  [[nodiscard]] virtual std::vector<Scalar> evaluate(std::span<const BlobAndPoint> blobs) const = 0;
  // The polynomial of degree below 64 through each cell.
  [[nodiscard]] virtual std::vector<CellPolynomial> interpolate(
      std::span<const CellAndIndex> cells) const = 0;

 protected:
  Scalars(const Curve& curve, size_t lanes);

 private:
  // The lists are not empty, and the longest come first.
  [[nodiscard]] virtual std::vector<Scalar> sums_in_lanes(
      std::span<const Weight> weights, ListViews<WeightedScalar> lists) const = 0;

  const Curve& curve_;
  size_t lanes_;
  std::vector<CellDomain> domain_;  // One or none.
};

// The field of scalars. Its formulas are short, so it takes for r one of the bits that kernels keep
// spare; kModulusBound, on which the compiler's checks rest, is true.
struct ScalarShape {
  static constexpr bool kIsOrder = true;
  static constexpr int kBits = 254;
  static constexpr double kModulusBound = 0x1.dp254;
};

}  // namespace pairlane
