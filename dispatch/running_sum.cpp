// The formulas are madd-2008-s, add-2008-s and dbl-2008-s-1 of the Explicit-Formulas Database.
#include "dispatch/running_sum.h"

#include <algorithm>
#include <atomic>
#include <memory>

#include "engine/tower/invert.h"
#include "kernels/scalar/field.h"

namespace pairlane {
namespace {

using F = scalar::Field<Bls12Shape>;

// Made on first use, with no lock that a forked child could find held.
const PrimeField<F>& field() {
  static constinit std::atomic<const PrimeField<F>*> shared = nullptr;
  const PrimeField<F>* known = shared.load();
  if (known != nullptr) return *known;
  auto made = std::make_unique<const PrimeField<F>>(bls12_381());
  return shared.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
}

// A stored number is below 17p/16, so its extra word is zero.
void read_limbs(Fp<F>& x, const uint64_t* words) {
  for (size_t i = 0; i < F::kN; ++i) x.limbs[0].words[i] = words[i];
  x.limbs[0].words[F::kN] = 0;
}

void read_limbs(Fp2<F>& x, const uint64_t* words) {
  read_limbs(x.c0, words);
  read_limbs(x.c1, words + F::kN);
}

void write_limbs(const Fp<F>& x, uint64_t* words) {
  for (size_t i = 0; i < F::kN; ++i) words[i] = x.limbs[0].words[i];
}

void write_limbs(const Fp2<F>& x, uint64_t* words) {
  write_limbs(x.c0, words);
  write_limbs(x.c1, words + F::kN);
}

// The same, below p.
void write_canonical(const Fp<F>& x, uint64_t* words) {
  std::copy_n(F::store(field().modulus, x)[0].words.begin(), F::kN, words);
}

void write_canonical(const Fp2<F>& x, uint64_t* words) {
  write_canonical(x.c0, words);
  write_canonical(x.c1, words + F::kN);
}

// The point (x/zz, y/zzz), where zz^3 = zzz^2, in the caller's words.
//
// zz and zzz are kept times the Montgomery radix R. The formulas are linear in both, and multiply
// an addend's coordinates by nothing else. So those enter as the plain residues that they are.
template <size_t Degree>
struct Xyzz {
  using E = Coordinate<F, Degree>;
  enum Part : uint8_t { kX, kY, kZz, kZzz };
  static constexpr size_t kWords = Degree * F::kN;

  static E read(const uint64_t* words, Part part) {
    E value;
    read_limbs(value, words + part * kWords);
    return value;
  }

  static void write(uint64_t* words, Part part, const E& value) {
    write_limbs(value, words + part * kWords);
  }

  static void scale(uint64_t* sum, Part part, const E& factor) {
    write(sum, part, read(sum, part) * factor);
  }

  // Of a point or a sum. On a curve of odd order, only infinity has y = 0.
  static bool is_infinity(const uint64_t* words) {
    return std::all_of(words + kWords, words + 2 * kWords, [](uint64_t word) { return word == 0; });
  }

  static void start(uint64_t* sum, const uint64_t* point) {
    for (const Part part : {kX, kY}) write(sum, part, read(point, part) * field().r_squared);
    for (const Part part : {kZz, kZzz}) write(sum, part, one<E>() * field().r_squared);
  }

  static void twice(uint64_t* sum) {
    const E x = read(sum, kX);
    const E y = read(sum, kY);
    const E u = settle(times<2>(y));
    const E v = sqr(u);
    const E w = u * v;
    const E s = x * v;
    const E m = settle(times<3>(sqr(x)));
    const E next_x = settle(linear<1, -2>(sqr(m), s));
    write(sum, kX, next_x);
    write(sum, kY, settle(m * (s - next_x) - w * y));
    scale(sum, kZz, v);
    scale(sum, kZzz, w);
  }

  // Adds the finite point (u/zz, s/zzz) to a finite sum.
  static void add_aligned(uint64_t* sum, const E& u, const E& s) {
    const E x = read(sum, kX);
    const E y = read(sum, kY);
    const auto p = u - x;
    const auto r = s - y;
    const E pp = sqr(p);
    if (is_zero(pp) != 0) {
      if (is_zero(r) != 0) return twice(sum);
      std::fill_n(sum, 4 * kWords, 0);
      return;
    }
    const E ppp = p * pp;
    const E q = x * pp;
    const E next_x = reduce_and_combine<1, -1>(sqr_wide(r), linear<2, 1>(q, ppp));
    write(sum, kX, next_x);
    write(sum, kY, reduce(mul_wide(r, q - next_x) - mul_wide(y, ppp)));
    scale(sum, kZz, pp);
    scale(sum, kZzz, ppp);
  }
};

}  // namespace

template <size_t Degree>
void RunningSums<Degree>::add(uint64_t* sum, const uint64_t* point) {
  using S = Xyzz<Degree>;
  if (S::is_infinity(point)) return;
  const PrimeField<F>::Scope scope(field());
  if (S::is_infinity(sum)) return S::start(sum, point);
  S::add_aligned(sum, S::read(point, S::kX) * S::read(sum, S::kZz),
                 S::read(point, S::kY) * S::read(sum, S::kZzz));
}

template <size_t Degree>
void RunningSums<Degree>::merge(uint64_t* sum, const uint64_t* other) {
  using S = Xyzz<Degree>;
  if (S::is_infinity(other)) return;
  if (S::is_infinity(sum)) {
    std::copy_n(other, 4 * S::kWords, sum);
    return;
  }
  const PrimeField<F>::Scope scope(field());
  const auto without_radix = [](const uint64_t* words, typename S::Part part) {
    return S::read(words, part) * field().r_inverse;
  };
  // Brings both to the product of their denominators.
  const auto u = S::read(other, S::kX) * without_radix(sum, S::kZz);
  const auto s = S::read(other, S::kY) * without_radix(sum, S::kZzz);
  const auto zz = without_radix(other, S::kZz);
  const auto zzz = without_radix(other, S::kZzz);
  for (const auto part : {S::kX, S::kZz}) S::scale(sum, part, zz);
  for (const auto part : {S::kY, S::kZzz}) S::scale(sum, part, zzz);
  S::add_aligned(sum, u, s);
}

template <size_t Degree>
void RunningSums<Degree>::to_point(const uint64_t* sum, uint64_t* point) {
  using S = Xyzz<Degree>;
  if (S::is_infinity(sum)) {
    std::fill_n(point, 2 * S::kWords, 0);
    return;
  }
  const PrimeField<F>::Scope scope(field());
  const auto zz = S::read(sum, S::kZz);
  const auto zzz = S::read(sum, S::kZzz);
  const auto both = zz * zzz;
  const auto over_both = inverse_from_norm(both, invert_across_lanes(norm_in_fp(both)));
  // The denominators' extra R takes the quotients out of Montgomery form.
  write_canonical(S::read(sum, S::kX) * (zzz * over_both), point);
  write_canonical(S::read(sum, S::kY) * (zz * over_both), point + S::kWords);
}

template struct RunningSums<1>;
template struct RunningSums<2>;

}  // namespace pairlane
