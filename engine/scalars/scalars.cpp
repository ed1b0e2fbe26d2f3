#include "engine/scalars/scalars.h"

#include <stdexcept>

#include "engine/numbers/big_integer.h"

namespace pairlane {
namespace {

size_t bit_reversed(size_t index, size_t count) {
  size_t reversed = 0;
  for (size_t bit = 1; bit < count; bit *= 2)
    reversed = 2 * reversed + ((index & bit) != 0 ? 1 : 0);
  return reversed;
}

Scalar sum_mod(const Scalar& a, const Scalar& b, const Integer& r) {
  const Integer gap = r - b.integer();
  return Scalar::of(a.integer() >= gap ? a.integer() - gap : r - (gap - a.integer()));
}

}  // namespace

CellDomain::CellDomain(const Curve& curve) {
  constexpr int kPrimitiveRoot = 7;
  const mpz_class r = to_mpz(curve.r);
  const auto fill = [&](std::span<Scalar> table, const mpz_class& base) {
    mpz_class value = 1;
    for (size_t i = 0; i < table.size(); ++i, value = value * base % r)
      table[bit_reversed(i, table.size())] = Scalar::of(to_integer(value));
  };
  const mpz_class root = power_mod(kPrimitiveRoot, (r - 1) / (kCells * kCellSize), r);
  const mpz_class inverse_root = power_mod(root, -1, r);
  fill(inverse_shifts, inverse_root);
  fill(powers, power_mod(root, kCellSize, r));
  fill(twiddles, power_mod(inverse_root, kCells, r));
  inverse_of_size = Scalar::of(to_integer(power_mod(kCellSize, -1, r)));
}

Scalars::Scalars(const Curve& curve, size_t lanes) : curve_(curve), lanes_(lanes) {
  if (curve.r.bit_length() < ScalarShape::kBits || curve.r.to_double() > ScalarShape::kModulusBound)
    throw std::logic_error("no scheme computes with the scalars of " + curve.name);
  if (curve.family == CurveFamily::kBls12) domain_.emplace_back(curve);
}

std::vector<Scalar> Scalars::weighted_sums(std::span<const Weight> weights,
                                           ListViews<WeightedScalar> lists) const {
  constexpr ChunkLimits kLimits = {16, 256};
  std::vector<size_t> lengths(lists.size());
  for (size_t i = 0; i < lists.size(); ++i) lengths[i] = lists[i].size();
  const std::vector<Chunk> chunks = cut_into_chunks(lengths, lanes_, kLimits);
  std::vector<std::span<const WeightedScalar>> pieces;
  pieces.reserve(chunks.size());
  for (const Chunk& c : chunks) pieces.push_back(lists[c.list].subspan(c.first, c.count));

  const std::vector<Scalar> partial = sums_in_lanes(weights, pieces);
  std::vector<Scalar> sums(lists.size());
  for (size_t i = 0; i < chunks.size(); ++i) {
    Scalar& sum = sums[chunks[i].list];
    sum = sum == Scalar{} ? partial[i] : sum_mod(sum, partial[i], curve_.r);
  }
  return sums;
}

}  // namespace pairlane
