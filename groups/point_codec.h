// Points as bytes, affine or compressed in ZCash's format, and the checks that points from
// strangers need.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/bytes.h"
#include "base/outcome.h"
#include "base/parallel_for.h"
#include "engine/batch/backend.h"
#include "groups/membership.h"

namespace pairlane {

// In the order in which they are looked for.
enum class PointFault : uint8_t {
  kBadLength,
  kBadEncoding,
  kOutOfRange,
  kNotOnCurve,
  kNotInSubgroup,
  kNone,
};

// `bad_length` is the first of the five reasons for the point's role, such as kKeyBadLength.
constexpr Reason reason_for(PointFault fault, Reason bad_length) {
  if (fault == PointFault::kNone) return Reason::kValid;
  return static_cast<Reason>(static_cast<int>(bad_length) + static_cast<int>(fault));
}

template <size_t Degree>
bool in_range(const Curve& curve, const Residues<Degree>& residues) {
  return std::ranges::all_of(residues, [&](const Integer& n) { return n < curve.p; });
}

template <size_t Degree>
struct CheckedPoint {
  PointFault fault = PointFault::kBadLength;
  NativePoint<Degree> point = {};  // Meaningless if there is a fault.
};

template <size_t Degree>
std::vector<CheckedPoint<Degree>> decompress(const Backend& backend,
                                             std::span<const ByteView> encoded,
                                             const SubgroupCheck& subgroup = {},
                                             const ParallelFor& parallel_for = nullptr);

template <size_t KeyDegree>
struct LiftedPoints {
  std::vector<CheckedPoint<KeyDegree>> keys;
  std::vector<CheckedPoint<3 - KeyDegree>> signatures;
  std::vector<NativePoint<3 - KeyDegree>> hashes;  // With their cofactor.
};

// Decompresses without subgroup checks, and maps, with all square roots side by side. Each list has
// at most half of the backend's width.
template <size_t KeyDegree>
LiftedPoints<KeyDegree> lift_together(const Backend& backend, std::span<const ByteView> keys,
                                      std::span<const ByteView> signatures,
                                      std::span<const FieldHash<3 - KeyDegree>> hashes);

// For coordinates of any curve. Here (0, 0) is not infinity, but a point off the curve.
template <size_t Degree>
std::vector<CheckedPoint<Degree>> check_coordinates(const Backend& backend,
                                                    std::span<const Point<Degree>> points,
                                                    const SubgroupCheck& subgroup,
                                                    const ParallelFor& parallel_for = nullptr);

// x and then y, as big-endian residues. Infinity is all zeros.
struct AffineLayout {
  size_t residue_bytes = 0;
  bool imaginary_first = false;

  [[nodiscard]] constexpr size_t size(size_t degree) const { return 2 * degree * residue_bytes; }
};

inline constexpr AffineLayout kEip197Layout = {.residue_bytes = 32, .imaginary_first = true};
inline constexpr AffineLayout kEip2537Layout = {.residue_bytes = 64};
// That of the C API.
inline AffineLayout plain_layout(const Curve& curve) { return {curve.field_bytes()}; }

// The bytes have the layout's size. Nothing is checked.
template <size_t Degree>
Point<Degree> affine_point(ByteView bytes, AffineLayout layout);

// Checks length, range, curve and subgroup.
template <size_t Degree>
std::vector<CheckedPoint<Degree>> decode_affine(const Backend& backend,
                                                std::span<const ByteView> encoded,
                                                AffineLayout layout,
                                                const SubgroupCheck& subgroup = {},
                                                const ParallelFor& parallel_for = nullptr);

// How a point of twice the compressed size is spelled: in plain_layout, or with ZCash's flags and
// the imaginary parts first.
enum class Uncompressed : uint8_t { kPlain, kZcash };

// Points of that size, among compressed ones, which only a BLS12 curve has.
template <size_t Degree>
std::vector<CheckedPoint<Degree>> decode_any(const Backend& backend,
                                             std::span<const ByteView> encoded, Uncompressed form,
                                             const SubgroupCheck& subgroup,
                                             const ParallelFor& parallel_for = nullptr);

// The residues must fit the layout.
template <size_t Degree>
Bytes encode_affine(const Point<Degree>& point, AffineLayout layout);

template <size_t Degree>
Bytes compress(const Curve& curve, const Point<Degree>& point);

// Uncompressed.
template <size_t Degree>
Bytes encode_zcash(const Curve& curve, const Point<Degree>& point);

}  // namespace pairlane
