// A kernel's side of general::Arithmetic, for each number of limbs.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <new>

#include "engine/field/sized_field.h"
#include "engine/general/arithmetic.h"
#include "engine/tower/fp2.h"

namespace pairlane::general {

template <class F, Width W>
struct SizedSums {
  using Limbs = LimbsOf<F, W>;
  static_assert(sizeof(Limbs) <= most_words(W, F::kLanes) * sizeof(uint64_t));

  static void each_limb(Out out, const auto& formula, auto... in) {
#pragma GCC unroll 12
    for (size_t i = 0; i < std::tuple_size_v<Limbs>; ++i) {
      (*static_cast<Limbs*>(out))[i] = formula((*static_cast<const Limbs*>(in))[i]...);
    }
  }

  [[gnu::flatten]] static void copy(Out out, In a) noexcept {
    each_limb(out, [](const auto& x) { return x; }, a);
  }
  [[gnu::flatten]] static void add(Out out, In a, In b) noexcept {
    each_limb(out, [](const auto& x, const auto& y) { return x + y; }, a, b);
  }
  [[gnu::flatten]] static void subtract(Out out, In a, In b) noexcept {
    each_limb(out, [](const auto& x, const auto& y) { return x - y; }, a, b);
  }
  [[gnu::flatten]] static void cross_terms(Out out, In s, In a, In b) noexcept {
    each_limb(out, formula::CrossTerms{}, s, a, b);
  }
  [[gnu::noinline, gnu::flatten]] static void combine(Out out, int j, In a, int k, In b) noexcept {
    each_limb(out, [=](const auto& x, const auto& y) { return x.times(j) + y.times(k); }, a, b);
  }

  static constexpr Sums kSums = {copy, add, subtract, cross_terms, combine};
};

template <class F>
class SizedArithmetic final : public Arithmetic {
  using NarrowSums = SizedSums<F, Width::kNarrow>;
  using WideSums = SizedSums<F, Width::kWide>;

  // What the sizes of arithmetic.h stand for on this kernel.
  static constexpr Bound narrow_bound(Factor size) {
    return F::kStored * terms_of(size).high + F::kStored * terms_of(size).low;
  }

  // The most that the kernel can give each product's limbs, with two to spare for a reduction.
  static constexpr int64_t limbs_of_product() {
    constexpr Range kProducts = kMostWide.limb + Range::symmetric(2);
    int64_t units = 128;  // More than any kernel needs.
    while (!F::holds(Width::kWide, {{}, kProducts * units})) --units;
    return units;
  }

  // A product in Fp2 is worth four of stored numbers, or up to seven where the kernel first makes
  // its factors positive. write_product() checks both units.
  static constexpr Bound wide_bound(Bound size) {
    const int64_t stored = F::kStored.value.magnitude();
    return {size.value * (7 * stored * stored), size.limb * limbs_of_product()};
  }

  static constexpr Bound kAnyNarrow = sum_of_up_to(kMostTerms, F::kStored);
  static constexpr Bound kAddend = narrow_bound(Factor::kSum);
  static constexpr Bound kAnyWide = wide_bound(kMostWide);
  static_assert(F::holds(Width::kNarrow, kAnyNarrow) && F::holds(Width::kWide, kAnyWide));

 public:
  [[gnu::cold]] explicit SizedArithmetic(const Curve& curve)
      : Arithmetic({NarrowSums::kSums, WideSums::kSums},
                   {products_of<Factor::kStored>(curve), products_of<Factor::kSum>(curve),
                    products_of<Factor::kLoose>(curve)}),
        m_(curve.p),
        beta_(curve.beta),
        xi_(curve.xi),
        xi_is_one_plus_i_(curve.xi_is_one_plus_i()) {}

  [[nodiscard]] std::shared_ptr<const void> enter() const override {
    return std::make_shared<typename F::Environment>();
  }

  [[nodiscard]] int montgomery_bits() const override { return F::montgomery_bits(m_); }

  [[gnu::flatten]] void plus_xi_times(Both<Out> out, Both<In> a,
                                      Both<In> b) const noexcept override {
    if (!xi_is_one_plus_i_) return plus_any_xi_times(out, a, b);
    const auto real = [](const auto& x, const auto& y0, const auto& y1) { return x + y0 - y1; };
    const auto other = [](const auto& x, const auto& y0, const auto& y1) { return x + y0 + y1; };
    WideSums::each_limb(out.c0, real, a.c0, b.c0, b.c1);
    WideSums::each_limb(out.c1, other, a.c1, b.c0, b.c1);
  }

  [[gnu::noinline, gnu::flatten]] void reduce(Out out, In wide, Combination then,
                                              In a) const noexcept override {
    ::new (out) Fp<F>(reduced(wide_in<kAnyWide>(wide), then, narrow_in<kAddend>(a)));
  }

  [[gnu::flatten]] void reduce(Both<Out> out, Both<In> wide, Combination then,
                               Both<In> a) const noexcept override {
    if constexpr (HasTwins<F>) {
      const Fp2<F> both =
          unzip<F>(reduced(zip(wide_in<kAnyWide>(wide)), then, zip(narrow_in<kAddend>(a))));
      NarrowSums::copy(out.c0, &both.c0);
      NarrowSums::copy(out.c1, &both.c1);
    } else {
      reduce(out.c0, wide.c0, then, a.c0);
      reduce(out.c1, wide.c1, then, a.c1);
    }
  }

  [[gnu::noinline, gnu::flatten]] void settle(Out out, In a) const noexcept override {
    ::new (out) Fp<F>(F::settle(m_, narrow_in<kAnyNarrow>(a)));
  }

  void load(Out out, const Integer* const* values) const override {
    std::array<const Integer*, F::kLanes> lanes;
    std::copy_n(values, F::kLanes, lanes.begin());
    ::new (out) Fp<F>(F::load(m_, lanes));
  }

  void store(Integer* values, In a) const override {
    std::ranges::copy(F::store(m_, narrow_in<F::kStored>(a)), values);
  }

  [[nodiscard]] Mask is_zero(In a) const override {
    return F::is_zero(m_, narrow_in<F::kStored>(a));
  }

  void select(Out out, Mask mask, In if_set, In if_clear) const override {
    const auto choose = [mask](const auto& x, const auto& y) { return F::select(mask, x, y); };
    NarrowSums::each_limb(out, choose, if_set, if_clear);
  }

  void copy_lane(Out to, int to_lane, In from, int from_lane) const override {
    auto& limbs = *static_cast<typename F::Limbs*>(to);
    for (size_t i = 0; i < limbs.size(); ++i) {
      F::copy_lane(limbs[i], to_lane, narrow_in<F::kStored>(from).limbs[i], from_lane);
    }
  }

 private:
  template <Width W, Bound B>
  static auto read(In x) {
    return View<F, W, B>{*static_cast<const LimbsOf<F, W>*>(x)};
  }
  template <Width W, Bound B>
  static auto read(Both<In> x) {
    return Quadratic{read<W, B>(x.c0), read<W, B>(x.c1)};
  }
  template <Bound B>
  static auto narrow_in(auto x) {
    return read<Width::kNarrow, B>(x);
  }
  template <Bound B>
  static auto wide_in(auto x) {
    return read<Width::kWide, B>(x);
  }

  template <Bound Size>
  static void write_product(Out out, const auto& compute) {
    static_assert(wide_bound(Size).contains(decltype(compute())::kBound));
    ::new (out) auto(compute());
  }

  template <Factor Size>
  static auto product_writer(Both<Out> out) {
    return [out](const auto& c0, const auto& c1) {
      write_product<kProductSize<Size, 2>>(out.c0, c0);
      write_product<kProductSize<Size, 2>>(out.c1, c1);
    };
  }

  static const SizedArithmetic& of(const Arithmetic& self) {
    return static_cast<const SizedArithmetic&>(self);
  }

  template <Factor Size>
  static Products products_of(const Curve& curve) {
    return {in_fp<Size>, in_fp2<Size>, curve.beta == -1 ? square<Size> : square_as_product<Size>};
  }

  template <Factor Size>
  [[gnu::flatten]] static void in_fp(const Arithmetic& self, Out out, In a, In b) noexcept {
    constexpr Bound kBound = narrow_bound(Size);
    write_product<kProductSize<Size, 1>>(
        out, [&] { return F::multiply(of(self).m_, narrow_in<kBound>(a), narrow_in<kBound>(b)); });
  }

  template <Factor Size>
  [[gnu::noinline, gnu::flatten]] static void in_fp2(const Arithmetic& self, Both<Out> out,
                                                     Both<In> a, Both<In> b) noexcept {
    constexpr Bound kBound = narrow_bound(Size);
    constexpr Bound kMixed = hull(kBound * -2, F::kStored);
    using Mixed = Narrow<F, kMixed>;
    const auto y = narrow_in<kBound>(b);
    const auto mixed = [&] {
      if (of(self).beta_ == -1)
        return evaluate<Mixed, formula::Linear<-1, -1>, F::kFusedPass>(y.c1, y.c0);
      return computed<Mixed>([&](auto& limbs) { of(self).beta_times_less(&limbs, b); });
    };
    multiply_in_fp2(of(self).m_, narrow_in<kBound>(a), y, mixed, product_writer<Size>(out));
  }

  template <Factor Size>
  [[gnu::flatten]] static void square(const Arithmetic& self, Both<Out> out, Both<In> a) noexcept {
    square_in_fp2(of(self).m_, narrow_in<narrow_bound(Size)>(a), product_writer<Size>(out));
  }

  template <Factor Size>
  static void square_as_product(const Arithmetic& self, Both<Out> out, Both<In> a) noexcept {
    in_fp2<Size>(self, out, a, a);
  }

  // beta b1 - b0, stored.
  [[gnu::noinline]] void beta_times_less(Out out, Both<In> b) const {
    const auto [b0, b1] = narrow_in<narrow_bound(Factor::kLoose)>(b);
    const auto carried_b1 = F::carry(b1);
    constexpr Bound kSum =
        sum_of_up_to(-kMinBeta, decltype(carried_b1)::kBound) - decltype(b0)::kBound;
    static_assert(F::holds(Width::kNarrow, kSum));
    Narrow<F, kSum> sum;
    NarrowSums::combine(&sum.limbs, beta_, &carried_b1.limbs, -1, b.c0);
    const Fp<F> stored = F::settle(m_, sum);
    NarrowSums::copy(out, &stored.limbs);
  }

  [[gnu::noinline, gnu::flatten]] void plus_any_xi_times(Both<Out> out, Both<In> a,
                                                         Both<In> b) const {
    const auto b0 = F::carry(wide_in<kAnyWide>(b.c0));
    const auto b1 = F::carry(wide_in<kAnyWide>(b.c1));
    static_assert(wide_bound(size_times_xi({}))
                      .limb.contains(sum_of_up_to(kMostSmallXi, decltype(b0)::kBound).limb));
    add_multiples(out.c0, a.c0, xi_[0], &b0.limbs, beta_ * xi_[1], &b1.limbs);
    add_multiples(out.c1, a.c1, xi_[1], &b0.limbs, xi_[0], &b1.limbs);
  }

  // a + jb + kc.
  static void add_multiples(Out out, In a, int j, In b, int k, In c) {
    const auto formula = [=](const auto& x, const auto& y, const auto& z) {
      return x + y.times(j) + z.times(k);
    };
    WideSums::each_limb(out, formula, a, b, c);
  }

  // Branches take the place of multiplications. G is F or its twins.
  template <Number W, Number A, class G = typename W::Field>
  Fp<G> reduced(const W& wide, Combination then, const A& a) const {
    auto sum = G::montgomery(m_, wide);
    // It differs from kAnyWide in its limbs alone, and so would take the same routine.
    constexpr Bound kToTriple = wide_bound(kMostTripled);
    using ToTriple = decltype(F::montgomery(m_, wide_in<kToTriple>(In{})));
    constexpr Bound kSum =
        hull(decltype(sum)::kBound, ToTriple::kBound * 3) + sum_of_up_to(2, kAddend);
    static_assert(G::holds(Width::kNarrow, kSum));
    const auto update = [&limbs = sum.limbs](const auto& next) {
#pragma GCC unroll 32
      for (size_t i = 0; i < limbs.size(); ++i) limbs[i] = next(limbs[i], i);
    };
    if (then.j == 3) update([](const auto& x, size_t) { return x.template times<3>(); });
    for (int k = then.k; k > 0; --k)
      update([&](const auto& x, size_t i) { return x + a.limbs[i]; });
    for (int k = then.k; k < 0; ++k)
      update([&](const auto& x, size_t i) { return x - a.limbs[i]; });
    return G::settle(m_, View<G, Width::kNarrow, kSum>{sum.limbs});
  }

  typename F::Modulus m_;
  int beta_;
  std::array<int, 2> xi_;
  bool xi_is_one_plus_i_;
};

// For a curve of AnyBnShape.
template <class Fields, int Limbs = limbs_for<Fields, AnyBnShape::kMinBits>()>
std::unique_ptr<const Arithmetic> make_sized_arithmetic(const Curve& curve) {
  if constexpr (Fields::most_bits(Limbs) < AnyBnShape::kMaxBits) {
    if (curve.p.bit_length() > Fields::most_bits(Limbs))
      return make_sized_arithmetic<Fields, Limbs + 1>(curve);
  }
  using F = SizedField<Fields, Limbs>;
  [[maybe_unused]] const typename F::Environment environment;
  return std::make_unique<SizedArithmetic<F>>(curve);
}

}  // namespace pairlane::general
