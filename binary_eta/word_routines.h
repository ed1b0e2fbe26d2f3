// Fills a table of routines for a field on a kernel's word.
#pragma once

#include <type_traits>

#include "binary_eta/clmul.h"
#include "binary_eta/comb.h"
#include "binary_eta/frobenius.h"
#include "binary_eta/karatsuba.h"
#include "binary_eta/limb.h"
#include "binary_eta/routines.h"

namespace pairlane::eta {

template <const FieldShape& Shape, class W>
class WordRoutines {
 public:
  static void fill_with_comb(Routines& table) {
    table.lanes = W::kLanes;
    table.span = W::kSpan;
    table.limbs = kLimbs;
    table.add = combine<kLimbs, 1>;
    table.subtract = combine<kLimbs, kMinus>;
    table.negate = negate;
    table.add_wide = combine<2 * kLimbs, 1>;
    table.subtract_wide = combine<2 * kLimbs, kMinus>;
    table.multiply = multiply<decltype(best_comb())>;
    table.reduce = reduce;
    table.frobenius = raise<SpreadByShifts>;
    table.root = take_root;
  }

  // Replaces the two routines that the multiplier speeds up.
  static void switch_to_clmul(Routines& table) {
    table.multiply = multiply<Carryless<5>>;
    table.frobenius = raise<SpreadByClmul>;
  }

 private:
  static constexpr bool kBinary = Shape.characteristic == 2;
  static constexpr int kMinus = kBinary ? 1 : -1;
  using L = std::conditional_t<kBinary, Bits<W>, Trits<W>>;
  using Element = Polynomial<L, Shape.degree>;
  static constexpr int kLimbs = limbs_for<L>(Shape.degree);

  static auto best_comb() {
    if constexpr (W::kLanes == 8) {
      return CombByMasks<kBinary ? 6 : 4>{};
    } else {
      return CombByTable<kBinary ? 12 : 8>{};
    }
  }

  template <int Count, int Sign>
  [[gnu::flatten]] static void combine(void* out, const void* a, const void* b) {
#pragma GCC unroll 4
    for (int i = 0; i < Count; ++i) {
      const L x = static_cast<const L*>(a)[i];
      const L y = static_cast<const L*>(b)[i];
      static_cast<L*>(out)[i] = Sign > 0 ? x + y : x - y;
    }
  }

  static void negate(void* out, const void* a) {
    for (int i = 0; i < kLimbs; ++i) static_cast<L*>(out)[i] = -static_cast<const L*>(a)[i];
  }

  template <class Multiplier>
  static void multiply(void* out, const void* a, const void* b) {
    karatsuba<Multiplier, Shape.degree>(static_cast<L*>(out), static_cast<const L*>(a),
                                        static_cast<const L*>(b));
  }

  [[gnu::flatten]] static void reduce(void* out, const void* a) {
    using Wide = std::array<L, 2 * kLimbs>;
    store(out, reduced<Shape, 2 * Shape.degree - 1>(*static_cast<const Wide*>(a)));
  }

  template <class Spread>
  [[gnu::flatten]] static void raise(void* out, const void* a) {
    store(out, frobenius<Shape, Spread, L>(*static_cast<const Element*>(a)));
  }

  [[gnu::flatten]] static void take_root(void* out, const void* a) {
    store(out, root<Shape, L>(*static_cast<const Element*>(a)));
  }

  // Limb by limb, so that the value need not pass through memory first.
  static void store(void* out, const Element& value) {
#pragma GCC unroll 128
    for (int i = 0; i < kLimbs; ++i) static_cast<L*>(out)[i] = value[i];
  }
};

}  // namespace pairlane::eta
