// What the general engine asks of a kernel: Fp and Fp2 of one curve, on numbers that it cannot
// read.
//
// Sizes are stated here in terms that hold for every kernel and length. The engine's types keep
// within them, and each SizedArithmetic has the compiler check that its own limbs then suffice.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/curves/curve.h"
#include "engine/field/bound.h"

namespace pairlane::general {

// A narrow number's size is how many stored numbers it adds up, and how many it takes away.
inline constexpr int64_t kMostTerms = 48;

// Products are compiled for three sizes of factor.
enum class Factor : uint8_t { kStored, kSum, kLoose };

constexpr Range terms_of(Factor factor) {
  return std::array<Range, 3>{{{0, 1}, {0, 2}, {-3, 5}}}[static_cast<size_t>(factor)];
}

// A wide number's value counts in products of stored elements of Fp2, and its limbs in products in
// Fp.
constexpr Bound wide_size(int64_t value, int64_t limbs) {
  return {Range::symmetric(value), Range::symmetric(limbs)};
}

constexpr int64_t count_of(Range terms) { return terms.high - terms.low; }

template <Factor Size, int Degree>
inline constexpr Bound kProductSize =
    wide_size(count_of(terms_of(Size)) * count_of(terms_of(Size)), Degree);

inline constexpr Bound kMostWide = wide_size(10'000, 64);
inline constexpr Bound kMostTripled = {kMostWide.value, Range::symmetric(16)};

// The xi_size() up to which a wide number is multiplied by xi as it stands. Its value grows by that
// factor, but its limbs no more than by 1 + i.
inline constexpr int64_t kMostSmallXi = 65;

constexpr Bound size_times_xi(Bound size) {
  return {size.value * kMostSmallXi, hull(size.limb * 2, Range::symmetric(4))};
}

// No kernel's numbers take more words, with so many lanes.
constexpr size_t most_words(Width width, size_t lanes) {
  if (lanes == 1) return width == Width::kNarrow ? 11 : 21;
  return (width == Width::kNarrow ? 14 : 28) * lanes;
}

// The memory of a number. No result overlaps an argument.
using Out = void*;
using In = const void*;

template <class T>
struct Both {
  T c0, c1;
};

// A reduction gives j wide/R + ka. Here j is 1, or 3 for a wide number within kMostTripled; |k| is
// at most 2; and `a` is within Factor::kSum, and is not read if k is 0.
struct Combination {
  int j = 1;
  int k = 0;
};

// These neither carry nor reduce.
struct Sums {
  void (*copy)(Out out, In a) noexcept;
  void (*add)(Out out, In a, In b) noexcept;
  void (*subtract)(Out out, In a, In b) noexcept;
  void (*cross_terms)(Out out, In s, In a, In b) noexcept;  // s - a - b
  void (*combine)(Out out, int j, In a, int k, In b) noexcept;
};

class Arithmetic;

// From narrow to wide, for one size of factor.
struct Products {
  void (*in_fp)(const Arithmetic& self, Out out, In a, In b) noexcept;
  void (*in_fp2)(const Arithmetic& self, Both<Out> out, Both<In> a, Both<In> b) noexcept;
  void (*square)(const Arithmetic& self, Both<Out> out, Both<In> a) noexcept;
};

class Arithmetic {
 public:
  virtual ~Arithmetic() = default;

  // The kernel's Environment, which must live during all other calls.
  [[nodiscard]] virtual std::shared_ptr<const void> enter() const = 0;
  [[nodiscard]] virtual int montgomery_bits() const = 0;

  [[nodiscard]] const Sums& sums(Width width) const { return sums_[static_cast<size_t>(width)]; }
  [[nodiscard]] const Products& products(Factor size) const {
    return products_[static_cast<size_t>(size)];
  }

  // a + xi b, all wide. Only for a small xi.
  virtual void plus_xi_times(Both<Out> out, Both<In> a, Both<In> b) const noexcept = 0;

  // These give the stored form.
  virtual void reduce(Out out, In wide, Combination then, In a) const noexcept = 0;
  virtual void reduce(Both<Out> out, Both<In> wide, Combination then,
                      Both<In> a) const noexcept = 0;
  template <class To, class From>
  void reduce(To out, From wide) const noexcept {
    reduce(out, wide, {}, wide);
  }
  virtual void settle(Out out, In a) const noexcept = 0;
  virtual void load(Out out, const Integer* const* values) const = 0;

  // These take it.
  virtual void store(Integer* values, In a) const = 0;
  [[nodiscard]] virtual Mask is_zero(In a) const = 0;
  virtual void select(Out out, Mask mask, In if_set, In if_clear) const = 0;
  virtual void copy_lane(Out to, int to_lane, In from, int from_lane) const = 0;

 protected:
  Arithmetic(const std::array<Sums, 2>& sums, const std::array<Products, 3>& products)
      : sums_(sums), products_(products) {}

 private:
  std::array<Sums, 2> sums_;
  std::array<Products, 3> products_;
};

}  // namespace pairlane::general
