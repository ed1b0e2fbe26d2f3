// Residues whose size is part of their type, and their sums and differences.
//
// F is a kernel's field; docs/arithmetic.md lists what it provides. A number is a signed integer in
// each lane that is only congruent to the residue. Sums are formed limb by limb and never reduced:
// their type records how far they have grown, and the kernel acts on that where it must.
#pragma once

#include <cstddef>
#include <functional>
#include <tuple>
#include <type_traits>

#include "engine/bound.h"

namespace pairlane {

// A bit for each lane.
using Mask = unsigned;

template <class F>
inline constexpr Mask kAllLanes = (Mask{1} << F::kLanes) - 1;

// Narrow numbers are residues in Montgomery form. Wide ones are products that await reduction.
enum class Width : uint8_t { kNarrow, kWide };

template <class F, Width W>
using LimbsOf = std::conditional_t<W == Width::kNarrow, typename F::Limbs, typename F::WideLimbs>;

template <class T>
concept Number = requires { T::kWidth; };

template <class Outer, class Inner>
inline constexpr bool kCovers =
    Outer::kWidth == Inner::kWidth && Outer::kBound.contains(Inner::kBound);

// Moves whole registers, where a plain copy would call memcpy or be repeated at every use.
template <class Limbs>
[[gnu::noinline]] void copy_limbs(Limbs& to, const Limbs& from) {
#pragma GCC unroll 32
  for (size_t i = 0; i < to.size(); ++i) to[i] = from[i];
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
    requires(kCovers<Bounded, Other>)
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

// The number whose limbs a kernel's routine writes through its first argument.
template <Number T>
T computed(const auto& routine, const auto&... args) {
  T result;
  routine(result.limbs, args...);
  return result;
}

// Another number's limbs, under a bound that may be wider.
template <class F, Width W, Bound B>
struct View {
  using Field = F;
  static constexpr Width kWidth = W;
  static constexpr Bound kBound = B;

  const LimbsOf<F, W>& limbs;
};

template <Bound B, Number T>
auto view_as(const T& x) {
  static_assert(B.contains(T::kBound));
  return View<typename T::Field, T::kWidth, B>{x.limbs};
}

template <Number T>
auto view(const T& x) {
  return view_as<T::kBound>(x);
}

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

// One limb of a number, under the bound of the whole.
template <class F, Width W, Bound B>
struct Limb {
  using Whole = Bounded<F, W, B>;
  static constexpr bool kFits = F::holds(W, B);
  static constexpr size_t kLimbCount = Whole::kLimbCount;
  static constexpr bool kNarrow = W == Width::kNarrow;

  typename LimbsOf<F, W>::value_type raw;
};

template <class F, Width W, Bound A, Bound B>
Limb<F, W, A + B> operator+(const Limb<F, W, A>& a, const Limb<F, W, B>& b) {
  return {a.raw + b.raw};
}

template <class F, Width W, Bound A, Bound B>
Limb<F, W, A - B> operator-(const Limb<F, W, A>& a, const Limb<F, W, B>& b) {
  return {a.raw - b.raw};
}

template <int K, class F, Width W, Bound B>
Limb<F, W, B * K> times(const Limb<F, W, B>& a) {
  if constexpr (K < 0) {
    return {decltype(a.raw){} - times<-K>(a).raw};
  } else if constexpr (K == 0) {
    return {};
  } else if constexpr (K == 1) {
    return {a.raw};
  } else {
    return {a.raw.template times<K>()};
  }
}

// j a + k b, with no negation where a subtraction will do.
template <int J, int K, class A, class B>
auto combine(const A& a, const B& b) {
  if constexpr (J == 0) {
    return times<K>(b);
  } else if constexpr (K == 0) {
    return times<J>(a);
  } else if constexpr (K < 0) {
    return times<J>(a) - times<-K>(b);
  } else {
    return times<J>(a) + times<K>(b);
  }
}

template <Number T>
auto limb_at(const T& x, size_t i) {
  return Limb<typename T::Field, T::kWidth, T::kBound>{x.limbs[i]};
}

template <class F, Width W, Bound B>
void set_limb(Bounded<F, W, B>& x, size_t i, const Limb<F, W, B>& limb) {
  x.limbs[i] = limb.raw;
}

template <class Slice, class Formula, class... Args>
typename Slice::Whole for_each_limb(Formula formula, const Args&... args) {
  typename Slice::Whole result;
  if constexpr (Slice::kNarrow) {
    // Unrolled, so that the result can stay in registers.
#pragma GCC unroll 32
    for (size_t i = 0; i < Slice::kLimbCount; ++i)
      set_limb(result, i, formula(limb_at(args, i)...));
  } else {
#pragma GCC unroll 2
    for (size_t i = 0; i < Slice::kLimbCount; ++i)
      set_limb(result, i, formula(limb_at(args, i)...));
  }
  return result;
}

// Evaluates a linear formula in one pass over the limbs of its arguments, which are numbers or
// elements of Fp2. If a limb of the result could overflow, the arguments are carried first.
template <class Formula, class... Args>
auto limbwise(Formula formula, const Args&... args) {
  using Slice = decltype(formula(limb_at(args, 0)...));
  if constexpr (Slice::kFits) {
    return for_each_limb<Slice>(formula, args...);
  } else {
    return limbwise(formula, carried(args)...);
  }
}

template <Number A, Number B>
auto operator+(const A& a, const B& b) {
  return limbwise(std::plus{}, a, b);
}

template <Number A, Number B>
auto operator-(const A& a, const B& b) {
  return limbwise(std::minus{}, a, b);
}

template <int K, Number T>
auto times(const T& a) {
  return limbwise([](const auto& x) { return times<K>(x); }, a);
}

template <Number T>
auto operator-(const T& a) {
  return times<-1>(a);
}

}  // namespace pairlane
