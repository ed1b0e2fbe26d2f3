// The batch operations that the schemes are built from. Each is declared here and nowhere else, and
// has its lane code in an overload of `compute`, in lane_group.h or lane_backend.h.
//
// An operation gives a Result for each Item. Its members are its parameters, and then its Work.
// Coordinates are below p. For points of the stated groups, no result depends on the other items.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "base/chunks.h"
#include "base/parallel_for.h"
#include "engine/batch/point_store.h"
#include "engine/curves/curve.h"
#include "engine/numbers/native.h"
#include "engine/numbers/weight.h"

namespace pairlane {

// A packed point of BLS12-381 is its affine x and then y, each residue as this many plain words,
// least significant first. Infinity is zeros.
inline constexpr size_t kWordsInPackedResidue = 6;

// What hash_to_field gives for one message, before reduction: each integer is below 2^512, or on a
// BN curve 2^384.
template <size_t Degree>
using FieldHash = std::array<Residues<Degree>, 2>;

// The final exponent: exactly (p^12 - 1)/r, or a multiple of it that is coprime to r and cheaper:
// 2u(6u^2 + 3u + 1) times as much on BN curves, and 3 times on BLS12 curves.
enum class Exponent : uint8_t { kFast, kExact };

// For benchmarks. A product takes y to y x, where x is the first y, in the first 1, 2 or 12
// residues. A square takes y to y^2; the cyclotomic one does so only in that subgroup.
enum class Operation : uint8_t {
  kFpProduct,
  kFp2Product,
  kFp12Product,
  kFp12Square,
  kCyclotomicSquare
};

// Names the crossover by which `auto` divides a call between backends.
enum class Work : uint8_t {
  kMiller,
  kFinalExponentiation,
  kG1Ladders,
  kG2Ladders,
  kRoots,
  kLight,
  kUndivided
};

template <size_t Degree>
inline constexpr Work kLaddersIn = Degree == 1 ? Work::kG1Ladders : Work::kG2Ladders;

// How lists are cut to fill the lanes. A chunk's result is converted and gathered, which should be
// small beside the chunk's work. Its lanes' working state should stay in the nearer caches.
struct Cutting {
  ChunkLimits limits;
  size_t registers = 1;                      // How many to fill.
  size_t terms_per_slice = kPointsPerSlice;  // What a thread takes at a time.
};

// An operation whose items are lists of any lengths. Its lane code sees only their chunks, which
// are not empty and come longest first, and its Merge joins the results of a list's chunks.
template <class Op>
concept ListOperation = requires { typename Op::Merge; };

namespace op {

// The point, if it is on the curve. Here (0, 0) is not.
template <size_t Degree>
struct OnCurve {
  using Item = Point<Degree>;
  using Result = std::optional<NativePoint<Degree>>;
  Work work = Work::kLight;
};

// Of a point on the curve.
template <size_t Degree>
struct InSubgroup {
  using Item = NativePoint<Degree>;
  using Result = bool;
  Work work = kLaddersIn<Degree>;
};

// The point with that x and sign, if there is one. It exists on BLS12 curves, and in G1 wherever
// p = 3 mod 4. Elsewhere it throws std::logic_error.
template <size_t Degree>
struct RecoverY {
  struct Item {
    Residues<Degree> x;
    bool sign = false;
  };
  using Result = std::optional<NativePoint<Degree>>;
  bool (*sign_of)(const Curve&, const Residues<Degree>& y) = nullptr;  // Differs for y and -y.
  Work work = Work::kRoots;
};

// The middle of hash_to_curve: two maps, and their sum. This and the next two exist on BLS12
// curves, and this also in G1 of a curve with `svdw_c3`. Elsewhere they throw std::logic_error.
template <size_t Degree>
struct MapToCurve {
  using Item = FieldHash<Degree>;
  using Result = NativePoint<Degree>;
  bool single = false;           // Maps only the first element.
  Work work = Work::kUndivided;  // Even one hash has two maps for the lanes.
};

// Multiplies by h_eff, which takes any point of the curve into the subgroup.
template <size_t Degree>
struct ClearCofactor {
  using Item = NativePoint<Degree>;
  using Result = NativePoint<Degree>;
  Work work = kLaddersIn<Degree>;
};

// RecoverY in both groups and MapToCurve, with all their square roots side by side in the lanes.
// Each list has at most half of Backend::width() items.
template <size_t HashDegree>
struct LiftTogether {
  struct Item {
    std::span<const RecoverY<1>::Item> g1;
    std::span<const RecoverY<2>::Item> g2;
    std::span<const FieldHash<HashDegree>> hashes;
  };
  struct Result {
    std::vector<RecoverY<1>::Result> g1;
    std::vector<RecoverY<2>::Result> g2;
    std::vector<NativePoint<HashDegree>> hashes;
  };
  RecoverY<1> g1;
  RecoverY<2> g2;
  Work work = Work::kUndivided;
};

// The points are on the curve, or infinity.
template <size_t Degree>
struct Sum {
  using Item = std::span<const NativePoint<Degree>>;
  using Result = NativePoint<Degree>;
  using Merge = Sum;
  static constexpr Result kIdentity = {};
  static constexpr Cutting kCutting = {.limits = {8, 128}};
  Work work = Work::kLight;
};

// The same for packed points, which many registers add in affine coordinates.
template <size_t Degree>
struct PackedSum {
  using Item = std::span<const uint64_t* const>;
  using Result = NativePoint<Degree>;
  using Merge = Sum<Degree>;
  static constexpr Cutting kCutting = {
      .limits = {12, 128}, .registers = 96, .terms_per_slice = size_t{1} << 16};
  Work work = Work::kLight;
};

// The sum of the multiples, for lists of any lengths.
template <size_t Degree>
struct MultiScalar {
  using Item = std::span<const Multiple<Degree>>;
  using Result = NativePoint<Degree>;
  using Merge = Sum<Degree>;
  static constexpr Cutting kCutting = {.limits = {1, 32}};
  Work work = kLaddersIn<Degree>;
};

// The next four are the steps of engine/batch/buckets.h. A store never leaves the backend that
// fills it.

// Fills a row with the units of its point, which is not infinity.
template <size_t Degree>
struct StoreUnits {
  struct Item {
    const NativePoint<Degree>* point = nullptr;
    uint32_t row = 0;
  };
  using Result = std::monostate;
  PointStore* store = nullptr;
  Work work = Work::kUndivided;
};

// Adds a row to a store for each sum. Many registers share each inversion.
template <size_t Degree>
struct StoredSum {
  using Item = std::span<const StoredPoint>;
  using Result = StoredPoint;
  using Merge = StoredSum;
  static constexpr Result kIdentity = {};
  static constexpr Cutting kCutting = {
      .limits = {12, 128}, .registers = 64, .terms_per_slice = std::numeric_limits<size_t>::max()};
  const PointStore* terms = nullptr;
  PointStore* sums = nullptr;
  Work work = Work::kUndivided;

  [[nodiscard]] Merge merge() const { return {sums, sums}; }
};

template <size_t Degree>
struct FetchStored {
  using Item = StoredPoint;
  using Result = NativePoint<Degree>;
  const PointStore* store = nullptr;
  Work work = Work::kUndivided;
};

// The sum of point i times 2^(i doublings).
template <size_t Degree>
struct Horner {
  using Item = std::span<const NativePoint<Degree>>;
  using Result = NativePoint<Degree>;
  size_t doublings = 1;
  Work work = kLaddersIn<Degree>;
};

// In Fp12.
struct Product {
  using Item = std::span<const Gt>;
  using Result = Gt;
  using Merge = Product;
  static constexpr Result kIdentity = kGtOne;
  static constexpr Cutting kCutting = {.limits = {2, 32}};
  Work work = Work::kLight;
};

// The product of the pairs' Miller values, up to factors that the final exponentiation removes. The
// points are on their curves, or infinity.
//
// Of the point that a loop evaluates at, only the part in its subgroup counts. If the point that it
// walks is outside its subgroup, the list's value is zero. On a curve without `loop_tests_g2`, it
// may be meaningless instead. A twisted pair (P, Q) stands for the ate pair ((u^2 + u) P, h_eff Q).
struct MillerProduct {
  using Item = std::span<const NativePair>;
  using Result = Gt;
  using Merge = Product;
  // The affine steps of a slice share each inversion, and invert too often for a pair alone.
  static constexpr Cutting kCutting = {.limits = {1, 32}, .terms_per_slice = 256};
  Coordinates coordinates = Coordinates::kAuto;
  Work work = coordinates == Coordinates::kAffine ? Work::kUndivided : Work::kMiller;
};

struct FinalExponentiation {
  using Item = Gt;
  using Result = Gt;
  Exponent exponent = Exponent::kFast;
  Work work = Work::kFinalExponentiation;
};

// Empty unless the base is in the cyclotomic subgroup. It is in GT if its power r is 1.
struct Power {
  struct Item {
    Gt base;
    Integer exponent;
    bool negative = false;
  };
  using Result = std::optional<Gt>;
  Work work = Work::kFinalExponentiation;
};

struct Repeat {
  using Item = Gt;
  using Result = Gt;
  Operation operation = Operation::kFpProduct;
  size_t times = 1;
  Work work = Work::kFinalExponentiation;
};

}  // namespace op

template <class Op>
using ItemsOf = std::span<const typename Op::Item>;
template <class Op>
using ResultsOf = std::vector<typename Op::Result>;

template <class Op>
struct Call {
  const Op& operation;
  ItemsOf<Op> items;
  ResultsOf<Op>& results;
};

template <class... Ops>
struct Operations {
  template <template <size_t> class... InGroup>
  using CallsWith = std::variant<Call<Ops>..., Call<InGroup<1>>..., Call<InGroup<2>>...>;
};

// A virtual function cannot be a template, so it takes this.
using AnyCall =
    Operations<op::Product, op::MillerProduct, op::FinalExponentiation, op::Power, op::Repeat>::
        CallsWith<op::OnCurve, op::InSubgroup, op::RecoverY, op::MapToCurve, op::ClearCofactor,
                  op::LiftTogether, op::Sum, op::PackedSum, op::MultiScalar, op::StoreUnits,
                  op::StoredSum, op::FetchStored, op::Horner>;

}  // namespace pairlane
