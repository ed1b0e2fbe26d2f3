// Fills a table of routines for a field on a kernel's word.
#pragma once

#include <new>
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
    table.subtract_wide = combine<2 * kLimbs, kMinus>;
    table.multiply = best_comb();
    if constexpr (!kBinary && W::kSpan > 1) {
      table.tabulate = tabulate;
      table.subtract_products = subtract_products;
    }
    table.reduce = reduce;
    table.reduce_difference = reduce_difference;
    constexpr bool kMapsBytes = requires { W::Register::map_bytes; };
    table.frobenius = raise<std::conditional_t<kMapsBytes, SpreadByBytes, SpreadByShifts>>;
    table.root = take_root;
  }

  // Replaces the two routines that the multiplier speeds up.
  static void switch_to_clmul(Routines& table) {
    table.multiply = multiply<Carryless, (W::kSpan == 1 ? 6 : 5)>;
    table.frobenius = raise<SpreadByClmul>;
  }

 private:
  static constexpr bool kBinary = Shape.characteristic == 2;
  static constexpr int kMinus = kBinary ? 1 : -1;
  using L = std::conditional_t<kBinary, Bits<W>, Trits<W>>;
  using Element = Polynomial<L, Shape.degree>;
  static constexpr int kLimbs = limbs_for<L>(Shape.degree);
  using Wide = std::array<L, 2 * kLimbs>;
  using Table = CombTable<L, Shape.degree>;

  // The sizes at which Karatsuba stops were measured on Ice Lake. Tables favour longer factors,
  // since a row of a half has a limb more, and registers favour shorter ones.
  static Routines::Binary best_comb() {
    if constexpr (W::kSpan == 1 && W::Register::kHasTernaryLogic) {
      return multiply<CombByMasks, (kBinary ? 6 : 4)>;
    } else if constexpr (W::kSpan == 1) {
      return multiply<CombByLanes, (kBinary ? 6 : 8)>;
    } else {
      return multiply<CombByParts, 10>;
    }
  }

  template <int Count, int Sign>
  [[gnu::flatten]] static void combine(void* out, const void* a, const void* b) {
#pragma GCC unroll 4
    for (int i = 0; i < Count; ++i) {
      L x = static_cast<const L*>(a)[i];
      L y = static_cast<const L*>(b)[i];
      static_cast<L*>(out)[i] = Sign > 0 ? x + y : x - y;
    }
  }

  static void negate(void* out, const void* a) {
    for (int i = 0; i < kLimbs; ++i) static_cast<L*>(out)[i] = -static_cast<const L*>(a)[i];
  }

  template <class Multiplier, int MostLimbs>
  static void multiply(void* out, const void* a, const void* b) {
    karatsuba<Multiplier, MostLimbs, Shape.degree>(static_cast<L*>(out), static_cast<const L*>(a),
                                                   static_cast<const L*>(b));
  }

  [[gnu::flatten]] static void tabulate(void* out, const void* a) {
    static_assert(sizeof(Table) <= Routines::kTableParts * sizeof(uint64_t));
    ::new (out) Table(static_cast<const L*>(a));
  }

  [[gnu::flatten]] static void subtract_products(void* out, const void* a, const void* b,
                                                 const void* c, const void* d) {
    CombByParts::subtract_products<Shape.degree>(static_cast<L*>(out), static_cast<const L*>(a),
                                                 static_cast<const L*>(b), static_cast<const L*>(c),
                                                 *static_cast<const Table*>(d));
  }

  [[gnu::flatten]] static void reduce(void* out, const void* a) {
    store(static_cast<L*>(out), reduced<Shape, 2 * Shape.degree - 1>(*static_cast<const Wide*>(a)));
  }

  [[gnu::flatten]] static void reduce_difference(void* out, const void* a, const void* b) {
    Wide difference;
#pragma GCC unroll 128
    for (int i = 0; i < 2 * kLimbs; ++i) {
      difference[i] = static_cast<const L*>(a)[i] - static_cast<const L*>(b)[i];
    }
    store(static_cast<L*>(out), reduced<Shape, 2 * Shape.degree - 1>(difference));
  }

  template <class Spread>
  [[gnu::flatten]] static void raise(void* out, const void* a) {
    store(static_cast<L*>(out), frobenius<Shape, Spread, L>(*static_cast<const Element*>(a)));
  }

  [[gnu::flatten]] static void take_root(void* out, const void* a) {
    store(static_cast<L*>(out), root<Shape, L>(*static_cast<const Element*>(a)));
  }
};

}  // namespace pairlane::eta
