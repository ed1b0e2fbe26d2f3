// Arithmetic mod r on every kernel, and the splitting of scalars, against GMP.
#include "tests/fuzz/cell_domain.h"
#include "tests/fuzz/chosen_points.h"
#include "tests/fuzz/targets.h"

namespace pairlane::fuzz {
namespace {

Scalar scalar_of(const mpz_class& n) { return Scalar::of(to_integer(n)); }

// Every mode of a kernel has the same.
std::vector<const Scalars*> every_kernels_scalars(const Curve& curve) {
  std::vector<const Scalars*> all;
  for (const Kernel* kernel : native_kernels()) {
    if (kernel->mode == Mode::kVertical) all.push_back(&backend_for(*kernel, curve).scalars());
  }
  return all;
}

// Some lie near a number whose limbs are all at an end of their range, in some kernel's radix.
std::vector<mpz_class> choose_scalars(Choices& choices, const Curve& curve) {
  std::vector<mpz_class> pool(1 + choices.below(4));
  for (mpz_class& scalar : pool) {
    const int radix = choices.one_of({0, 48, 52, 64});
    for (int bit = radix - 1; radix > 0 && bit < ScalarShape::kBits - 1; bit += radix) {
      scalar += mpz_class(1) << bit;
    }
    scalar = (scalar + choose_below(choices, curve.r)) % to_mpz(curve.r);
  }
  return pool;
}

void check_weighted_scalars(Choices& choices) {
  const Curve& curve = choices.flag() ? bn254() : bls12_381();
  const std::vector<mpz_class> values = choose_scalars(choices, curve);
  std::vector<Scalar> pool(values.size());
  std::ranges::transform(values, pool.begin(), scalar_of);
  std::vector<Weight> weights(1 + choices.below(10));
  std::vector<mpz_class> factors;
  for (Weight& weight : weights) {
    weight = choose_weight(choices);
    factors.push_back(value_of(curve, weight));
  }

  Lists<WeightedScalar> lists;
  std::vector<Scalar> expected(choices.below(11));
  for (Scalar& expected_sum : expected) {
    mpz_class sum = 0;
    for (size_t left = choices.flag() ? 3 * choices.byte() : choices.below(4); left > 0; --left) {
      const size_t chosen = choices.byte() + left;
      const size_t value = chosen % pool.size();
      const auto weight = static_cast<uint32_t>(chosen / pool.size() % weights.size());
      lists.add({&pool[value], weight});
      sum += values[value] * factors[weight];
    }
    lists.close();
    expected_sum = scalar_of(modulo(sum, to_mpz(curve.r)));
  }
  for (const Scalars* scalars : every_kernels_scalars(curve)) {
    require(scalars->weighted_sums(weights, lists.views()) == expected,
            "sums of scalars agree with GMP");
  }
}

// A polynomial's values at the points of a cell or a blob. They follow a pattern, but for a few.
class ChosenValues {
 public:
  ChosenValues(Choices& choices, size_t first_point, size_t count)
      : first_point_(first_point), pool_(choose_scalars(choices, bls12_381())), places_(count) {
    const uint64_t stride = choices.number(choices.below(4));
    const size_t shift = choices.below(16);
    for (size_t i = 0; i < count; ++i) places_[i] = (i * (stride + 1) >> shift) % pool_.size();
    for (size_t left = choices.below(4); left > 0; --left) {
      places_[choices.number(2) % count] = pool_.size();
      pool_.push_back(choose_below(choices, bls12_381().r));
    }
    std::vector<Bytes> encoded(pool_.size());
    for (size_t i = 0; i < pool_.size(); ++i)
      append_big_endian(encoded[i], pool_[i], Scalar::kBytes);
    for (const size_t i : places_)
      bytes_.insert(bytes_.end(), encoded[i].begin(), encoded[i].end());
  }

  [[nodiscard]] const uint8_t* bytes() const { return bytes_.data(); }

  // Lagrange's formula. Where the points w are the roots of X^n - h, the polynomial that is 1 at w
  // and 0 at the others is w (X^n - h)/(n h (X - w)).
  [[nodiscard]] mpz_class at(const mpz_class& z) const {
    const mpz_class& r = bls12_order();
    const size_t n = places_.size();
    mpz_class sum = 0;
    mpz_class poles = 1;  // The sum's denominator, which ends as z^n - h.
    mpz_class gap;
    mpz_class term;
    for (size_t i = 0; i < n; ++i) {
      const mpz_class& w = domain_point(first_point_ + i);
      if (w == z) return pool_[places_[i]];
      gap = z - w;
      term = pool_[places_[i]] * w;
      term *= poles;
      sum *= gap;
      sum += term;
      sum %= r;
      poles *= gap;
      poles %= r;
    }
    return modulo(sum * scalar_power(n * domain_point(first_point_, n), -1), r);
  }

 private:
  size_t first_point_;
  std::vector<mpz_class> pool_;
  std::vector<size_t> places_;
  Bytes bytes_;
};

void check_blob_values(Choices& choices) {
  const ChosenValues first(choices, 0, kBlobElements);
  const std::optional<ChosenValues> second =
      choices.flag() ? std::optional(ChosenValues(choices, 0, kBlobElements)) : std::nullopt;
  // Seldom more than the widest register holds, since each takes long.
  std::vector<BlobAndPoint> blobs(choices.byte() == 0xff ? 9 : 1 + choices.below(3));
  std::vector<Scalar> expected;
  for (BlobAndPoint& blob : blobs) {
    const ChosenValues& values = second && choices.flag() ? *second : first;
    const mpz_class z = choices.flag() ? choose_below(choices, bls12_381().r)
                                       : domain_point(choices.number(2) % (2 * kBlobElements));
    blob = {values.bytes(), scalar_of(z)};
    expected.push_back(scalar_of(values.at(z)));
  }
  for (const Scalars* scalars : every_kernels_scalars(bls12_381())) {
    require(scalars->evaluate(blobs) == expected, "a blob's value agrees with GMP");
  }
}

void check_cell_polynomials(Choices& choices) {
  // Two polynomials that differ will not meet here by chance.
  static const mpz_class kAnywhere = reference::Random().below(bls12_order());
  std::vector<ChosenValues> values;
  std::vector<CellAndIndex> cells(1 + choices.below(10));
  values.reserve(cells.size());
  for (CellAndIndex& cell : cells) {
    const size_t index = choices.below(CellDomain::kCells);
    values.emplace_back(choices, index * CellDomain::kCellSize, CellDomain::kCellSize);
    cell = {values.back().bytes(), index};
  }

  const std::vector<const Scalars*> all = every_kernels_scalars(bls12_381());
  const std::vector<CellPolynomial> found = all[0]->interpolate(cells);
  require(found.size() == cells.size(), "each cell has a polynomial");
  for (size_t i = 0; i < cells.size(); ++i) {
    mpz_class value = 0;
    for (size_t k = found[i].size(); k-- > 0;) {
      require(found[i][k].integer() < bls12_381().r, "coefficients are reduced");
      value = (value * kAnywhere + to_mpz(found[i][k].integer())) % bls12_order();
    }
    require(value == values[i].at(kAnywhere), "a polynomial passes through its cell");
  }
  for (const Scalars* scalars : std::span(all).subspan(1)) {
    require(scalars->interpolate(cells) == found, "all kernels find the same polynomials");
  }
}

void check_split(Choices& choices) {
  const Curve& curve = *find_curve(choices.among(built_in_curve_names()));
  const mpz_class r = to_mpz(curve.r);
  mpz_class k = choose_below(choices, curve.r);
  k = (k + choose_below(choices, curve.r) * lambda_of(curve)) % r;
  k += r * from_big_endian(choices.bytes(choices.below(64)));
  k %= mpz_class(1) << 64 * Integer::kWords;
  const SplitScalar halves = curve.splitter.split(to_integer(k));
  require((value_of(curve, halves) - k) % r == 0, "a scalar's halves add up");
  // The quotient is exact to 64 bits after the point, so near a tie it may be rounded the wrong
  // way.
  const mpz_class longest = sqrt(r) + (sqrt(r) >> 60);
  for (const HalfScalar& half : {halves.low, halves.high}) {
    require(abs(value_of(curve, {half, {}})) <= longest, "a scalar's halves are short");
  }
}

}  // namespace

void fuzz_scalars(ByteView input) {
  Choices choices(input);
  choices.one_of({check_weighted_scalars, check_blob_values, check_cell_polynomials, check_split})(
      choices);
}

}  // namespace pairlane::fuzz
