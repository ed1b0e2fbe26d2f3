// Residues whose size is part of their type.
//
// A number is a signed integer in each lane that is only congruent to the residue. Sums are formed
// limb by limb and never reduced: their type records how far they have grown, and the kernel acts
// on that where it must.
//
// F is a kernel's field. It provides:
//
//   kLanes, Limbs, WideLimbs, kStored     The representation.
//   Modulus, montgomery_bits              A prime's constants.
//   Environment                           Processor state that is held during a call.
//   holds                                 Which bounds fit.
//   standard_bounds                       The few for which out-of-line code is compiled.
//   multiply, multiply_add, square,       Arithmetic on bounded numbers.
//     montgomery, carry, settle
//   is_zero, select, copy_lane, load,     Work on lanes. It may also have gather and scatter.
//     load_words, store
//   kFusedPass                            Which work is better merged into one routine. It may also
//                                         have Twins and kRoomy.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include "engine/field/bound.h"

namespace pairlane {

template <class F>
inline constexpr Mask kAllLanes = (Mask{1} << F::kLanes) - 1;

// Where a sum is evaluated: in a shared routine, or unrolled so that it can stay in registers.
enum class Pass : uint8_t { kShared, kInline };

template <class F, Width W>
using LimbsOf = std::conditional_t<W == Width::kNarrow, typename F::Limbs, typename F::WideLimbs>;

template <class T>
concept Number = requires { T::kWidth; };

template <class Outer, class Inner>
inline constexpr bool kCovers = Outer::kBound.contains(Inner::kBound);

// Moves whole registers, where a plain copy would call memcpy or be repeated at every use.
template <class Limbs>
[[gnu::noinline]] void copy_limbs(Limbs& to, const Limbs& from) {
  const size_t count = to.size();
#pragma GCC unroll 32
  for (size_t i = 0; i < count; ++i) to[i] = from[i];
}

template <class F, Width W, Bound B>
struct Bounded {
  using Field = F;
  static constexpr Width kWidth = W;
  static constexpr Bound kBound = B;
  static constexpr size_t kLimbCount = std::tuple_size_v<LimbsOf<F, W>>;

  LimbsOf<F, W> limbs;

  Bounded() = default;
  Bounded(const Bounded& other) { copy_limbs(limbs, other.limbs); }
  Bounded& operator=(const Bounded& other) {  // NOLINT(cert-oop54-cpp): safe on itself.
    copy_limbs(limbs, other.limbs);
    return *this;
  }
  ~Bounded() = default;

  template <Number Other>
    requires(Other::kWidth == W && kCovers<Bounded, Other>)
  Bounded(const Other& other) {  // NOLINT(google-explicit-constructor): a bound may always widen.
#pragma GCC unroll 32
    for (size_t i = 0; i < kLimbCount; ++i) limbs[i] = other.limbs[i];
  }
};

// The stored form, in which values rest in memory and pass from one iteration to the next.
template <class F>
using Fp = Bounded<F, Width::kNarrow, F::kStored>;

template <class F, Bound B>
using Narrow = Bounded<F, Width::kNarrow, B>;

template <class F, Bound B>
using Wide = Bounded<F, Width::kWide, B>;

// The number whose limbs a kernel's routine writes through its first argument. Build results this
// way: clang copies a local out of a template whose return type is deduced.
template <Number T>
T computed(const auto& routine, const auto&... args) {
  T result;
  routine(result.limbs, args...);
  return result;
}

// Another number's limbs, under a bound that may be wider. They may also be computed as read.
template <class F, Width W, Bound B, class Source = const LimbsOf<F, W>&>
struct View {
  using Field = F;
  static constexpr Width kWidth = W;
  static constexpr Bound kBound = B;

  Source limbs;
};

template <Bound B, Number T>
auto view_as(const T& x) {
  static_assert(B.contains(T::kBound));
  using F = typename T::Field;
  if constexpr (std::is_convertible_v<decltype(x.limbs), LimbsOf<F, T::kWidth>>) {
    return View<F, T::kWidth, B>{x.limbs};
  } else {
    return View<F, T::kWidth, B, decltype(x.limbs)>{x.limbs};
  }
}

template <Number T>
auto view(const T& x) {
  return view_as<T::kBound>(x);
}

// The bound of a product of two numbers within B.
template <class F, Bound B>
inline constexpr Bound kProductOf = decltype(F::multiply(
    std::declval<typename F::Modulus>(), std::declval<View<F, Width::kNarrow, B>>(),
    std::declval<View<F, Width::kNarrow, B>>()))::kBound;

// The first of the kernel's few standard bounds that covers `bound`, or else `bound` itself.
template <class F, Width W>
constexpr Bound coarse_bound(Bound bound) {
  for (const Bound standard : F::standard_bounds(W)) {
    if (standard.contains(bound)) return standard;
  }
  return bound;
}

// Out-of-line functions take their arguments this way, so that few copies of them exist.
template <Number T>
auto coarse(const T& x) {
  return view_as<coarse_bound<typename T::Field, T::kWidth>(T::kBound)>(x);
}

// The same value with small limbs.
template <Number T>
auto carried(const T& x) {
  return T::Field::carry(x);
}

}  // namespace pairlane
