// G1 and G2 as subgroups: who belongs, and the way in. Endomorphisms do most of the work.
#pragma once

#include "base/pooled.h"
#include "engine/curves/curve.h"
#include "engine/group/multiply.h"
#include "engine/tower/frobenius.h"

namespace pairlane {

template <class E>
class Subgroup {
 public:
  using F = typename E::Field;

  Subgroup(const Curve& curve, const Psi<F>& psi)
      : curve_(curve), law_(curve), psi_(psi), omega_(InFp2<E> ? psi.omega() : sqr(psi.omega())) {}

  [[nodiscard]] const GroupLaw<E>& law() const { return law_; }

  // (x, y) -> (omega x, y). On both groups it multiplies by lambda = -p^2, a cube root of 1 mod r.
  template <class P>
  [[nodiscard]] P phi(P point) const {
    point.x = point.x * omega_;
    return point;
  }

  // Of points on the curve. The tests are those of Scott (ePrint 2021/1130) for BLS12, and of Dai,
  // Lin, Zhao and Zhou (ePrint 2022/348) for BN.
  [[nodiscard]] Mask contains(const Projective<E>& p) const {
    if constexpr (kBls12 && InFp2<E>) {
      return equal(*psi(p), *times_u(p));
    } else if constexpr (kBls12) {
      return equal(-phi(p), *times_u(*times_u(p)));
    } else if constexpr (InFp2<E>) {
      const auto up = times_u(p);
      if (!curve_.short_g2_test) {
        // psi(P) = [6u^2]P, which holds on G2 alone for every BN curve.
        const auto double_uup = twice(*times_u(*up));
        return equal(*psi(p), *add(*twice(*double_uup), *double_uup));
      }
      const auto first = psi(*up);
      const auto second = psi(*first);
      return equal(*add(*add(p, *up), *add(*first, *second)), *twice(*psi(*second)));
    } else {
      return kAllLanes<F>;  // The curve has prime order.
    }
  }

  // Multiplies by h_eff: RFC 9380, section 8.8 and appendix G.3.
  [[nodiscard]] Projective<E> clear_cofactor(const Projective<E>& p) const {
    static_assert(kBls12);
    if constexpr (InFp2<E>) {
      // [u - 1]([u]P + psi(P)) - P + psi^2(2P)
      const auto t = add(*times_u(p), *psi(p));
      return law_.add(*times_u(*t), -*add(*add(*t, p), phi(*twice(p))));
    } else {
      return law_.add(p, -*times_u(p));
    }
  }

 private:
  static constexpr bool kBls12 = F::Shape::kFamily == CurveFamily::kBls12;

  // These keep the formulas' many points off the stack.
  [[nodiscard]] auto add(const Projective<E>& p, const Projective<E>& q) const {
    return pooled([&] { return law_.add(p, q); });
  }

  [[nodiscard]] auto twice(const Projective<E>& p) const {
    return pooled([&] { return law_.twice(p); });
  }

  [[nodiscard]] auto psi(const Projective<E>& p) const {
    return pooled([&] { return psi_(p); });
  }

  [[nodiscard]] auto times_u(const Projective<E>& p) const {
    const auto base = pooled([&] { return curve_.u_negative ? -p : p; });
    return pooled([&] { return multiply(law_, *base, curve_.u_digits); });
  }

  const Curve& curve_;
  GroupLaw<E> law_;
  const Psi<F>& psi_;
  Fp<F> omega_;
};

}  // namespace pairlane
