// Probe over a field of the engine.
#pragma once

#include <cstring>
#include <stdexcept>
#include <utility>

#include "engine/group/multiply.h"
#include "engine/pairing/lines.h"
#include "engine/tower/cyclotomic.h"
#include "tests/engine/probe.h"

namespace pairlane {

template <class F>
class LaneProbe final : public Probe {
 public:
  template <class... Extra>
  explicit LaneProbe(const Curve& curve, Extra... for_modulus)
      : curve_(curve), field_(curve, std::move(for_modulus)...) {}

  [[nodiscard]] Layout layout() const override {
    return {F::kLanes, sizeof(Fp<F>) / sizeof(uint64_t) / F::kLanes,
            F::montgomery_bits(field_.modulus)};
  }

  [[nodiscard]] Memory run(Probed operation, const Memory& a, const Memory& b) const override {
    const typename PrimeField<F>::Scope scope(field_);
    const Fp12<F> result = compute(operation, from_memory(a), from_memory(b));
    Memory memory(a.size());
    std::memcpy(memory.data(), static_cast<const void*>(&result), sizeof(result));
    return memory;
  }

 private:
  static Fp12<F> from_memory(const Memory& memory) {
    Fp12<F> f;
    std::memcpy(static_cast<void*>(&f), memory.data(), sizeof(f));
    return f;
  }

  static auto& element(auto& f, size_t i) {
    auto& pair = *coefficients(f)[i / 2];
    return i % 2 == 0 ? pair.c0 : pair.c1;
  }

  static Fp12<F> elementwise(const Fp12<F>& a, const Fp12<F>& b, const auto& function) {
    Fp12<F> result;
    for (size_t i = 0; i < 12; ++i) element(result, i) = function(element(a, i), element(b, i));
    return result;
  }

  static Fp12<F> for_each_factor(const auto& function) {
    return [&]<size_t... I>(std::index_sequence<I...>) {
      const std::array all = {function(std::integral_constant<int, kLazyFactors[I]>{})...};
      return Fp12<F>{{all[0], all[1], all[2]}, {all[3], all[4], all[5]}};
    }(std::make_index_sequence<6>{});
  }

  static Fp<F> round_trip(const Fp<F>& x) {
    const auto residues = from_lanes(x);
    return load<Fp<F>>([&](int lane) { return &residues[lane]; });
  }

  static Fp6<F> as_fp6(const auto& point) { return {point.x, point.y, point.z}; }

  static Fp12<F> largest_sizes(const Fp6<F>& a, const Fp6<F>& b) {
    const auto loose = linear<5, -3>(a.c0, b.c0);
    const auto w = mul_wide(loose, linear<5, -3>(a.c1, b.c1));
    const auto most = plus_xi_times(times<26>(w), times<2>(w));
    const auto most_tripled = plus_xi_times(times<4>(w), times<2>(w));
    return {
        {reduce(most), reduce_and_combine<1, -1>(most, a.c2 + b.c2),
         reduce_and_combine<3, -2>(most_tripled, a.c2 + b.c2)},
        {sqr(loose), settle(times_xi(a.c0)), {norm(a.c0), settle(times<24>(a.c0.c0 - b.c0.c0))}}};
  }

  [[nodiscard]] Fp12<F> compute(Probed operation, const Fp12<F>& a, const Fp12<F>& b) const {
    using E = Fp<F>;
    const Fp2<F>& s = a.c0.c0;
    const Fp2<F>& t = b.c0.c0;
    const Line<F> line = {b.c0.c0, b.c0.c1, b.c0.c2};
    const Projective<Fp2<F>> p = {a.c0.c0, a.c0.c1, a.c0.c2};
    switch (operation) {
      case Probed::kFpProducts:
        return elementwise(a, b, [](const E& x, const E& y) { return x * y; });
      case Probed::kFpSquares:
        return elementwise(a, b, [](const E& x, const E&) { return sqr(x); });
      case Probed::kFpInverses:
        return elementwise(a, b, [](const E& x, const E&) { return inverse(x); });
      case Probed::kFpIsZero:
        return elementwise(a, b,
                           [](const E& x, const E&) { return select(is_zero(x), one<E>(), E{}); });
      case Probed::kFpRoundTrips:
        return elementwise(a, b, [](const E& x, const E&) { return round_trip(x); });
      case Probed::kLazySums:
        return for_each_factor([&]<int K>(std::integral_constant<int, K>) {
          return Fp2<F>{settle(times<K>(s.c0 - t.c0)), times<K>(s.c1) * times<K>(t.c1)};
        });
      case Probed::kLazyProducts:
        return for_each_factor([&]<int K>(std::integral_constant<int, K>) {
          const auto first = mul_wide(s.c0, t.c0);
          return Fp2<F>{reduce(times<K>(first - mul_wide(s.c1, t.c1))),
                        reduce_and_combine<1, 2>(times<K>(first), s.c1)};
        });
      case Probed::kProduct:
        return a * b;
      case Probed::kSquare:
        return sqr(a);
      case Probed::kInverse:
        return inverse(a);
      case Probed::kTimesLine:
        return with_twist<typename F::Shape>(curve_.twist,
                                             [&]<Twist T>() { return times_line<T>(a, line); });
      case Probed::kTimesLines:
        return with_twist<typename F::Shape>(curve_.twist, [&]<Twist T>() {
          return times_lines<T>(a, line, {b.c1.c0, b.c1.c1, b.c1.c2});
        });
      case Probed::kTimesMonicLine:
        return with_twist<typename F::Shape>(
            curve_.twist, [&]<Twist T>() { return times_monic_line<T>(a, {b.c0.c0, b.c0.c1}); });
      case Probed::kCyclotomicSquare:
        return sqr_cyclotomic(a);
      case Probed::kRecompress:
        return decompress_all<F>(std::array{compress(a)})[0];
      case Probed::kPointSums: {
        const GroupLaw<Fp2<F>> law(curve_);
        return {as_fp6(law.add(p, Projective<Fp2<F>>{b.c0.c0, b.c0.c1, b.c0.c2})),
                as_fp6(law.add(p, Affine<Fp2<F>>{b.c0.c0, b.c0.c1}))};
      }
      case Probed::kPointDoubles:
        return {as_fp6(GroupLaw<Fp2<F>>(curve_).twice(p)),
                as_fp6(doubled(Jacobian<Fp2<F>>{p.x, p.y, p.z}))};
      case Probed::kLargestSizes:
        if constexpr (Opaque<E>) return largest_sizes(a.c0, b.c0);
    }
    throw std::invalid_argument("no such operation");
  }

  const Curve& curve_;
  PrimeField<F> field_;
};

}  // namespace pairlane
