// The fields of the eta curves against the schoolbook, and their pairings against each other.
#include "binary_eta/element.h"
#include "tests/binary_eta/reference.h"
#include "tests/binary_eta/variants.h"
#include "tests/fuzz/arithmetic.h"
#include "tests/fuzz/targets.h"

namespace pairlane::fuzz {
namespace {

using eta::Coefficients;

const std::vector<eta::Variant>& eta_variants() {
  static const std::vector<eta::Variant> kVariants = eta::all_variants();
  return kVariants;
}

eta::Routines routines_of(const eta::Variant& variant) {
  return variant.kernel->routines(*variant.curve->field, variant.layout);
}

// In runs, each of one coefficient or of the digits of a byte.
Coefficients choose_coefficients(Choices& choices, const eta::FieldShape& shape) {
  const int p = shape.characteristic;
  Coefficients element;
  int next = 0;
  for (size_t runs = choices.below(16); runs > 0; --runs) {
    const int length = static_cast<int>(choices.number(2) % (shape.degree + 1));
    const int digits = choices.byte();
    for (int i = 0, rest = 0; i < length && next < shape.degree; ++i, rest /= p) {
      if (rest == 0) rest = digits;
      element.set(next++, rest % p);
    }
  }
  return element;
}

}  // namespace

void check_eta_field(Choices& choices) {
  const eta::Variant& variant = choices.among(eta_variants());
  if (!variant.kernel->runs_here()) return;
  const eta::FieldShape& shape = *variant.curve->field;
  const eta::Routines field = routines_of(variant);
  const int lane = choices.between(0, field.lanes - 1);
  const Coefficients a = choose_coefficients(choices, shape);
  const Coefficients b = choose_coefficients(choices, shape);
  const Coefficients neighbour = choose_coefficients(choices, shape);
  const auto in_lane = [&](const Coefficients& value) {
    std::vector<const Coefficients*> lanes(field.lanes, &neighbour);
    lanes[lane] = &value;
    return eta::Element(field, lanes);
  };
  const eta::Element x = in_lane(a);
  const eta::Element y = in_lane(b);

  require((x + y).lane(lane) == eta::reference::add(shape, a, b) &&
              (x - y).lane(lane) == eta::reference::add(shape, a, b, -1) &&
              eta::Element(x * y).lane(lane) == eta::reference::multiply(shape, a, b),
          "a kernel agrees with the schoolbook");
  eta::Element power = x;
  power.apply_frobenius();
  const eta::Element square(x * x);
  require(power.lane(lane) ==
              (shape.characteristic == 2 ? square : eta::Element(square * x)).lane(lane),
          "Frobenius is the power");
  power.apply_root();
  require(power.lane(lane) == a, "the root undoes Frobenius");
  require(eta::Element(inverse(x) * x).lane(lane) ==
              Coefficients::constant(a == Coefficients{} ? 0 : 1),
          "an element times its inverse is 1");
}

// The pairing is symmetric, so the plainest variant takes the points the other way round.
void check_eta_pairing(Choices& choices) {
  const eta::Variant& variant = choices.among(eta_variants());
  if (!variant.kernel->runs_here()) return;
  const eta::Curve& curve = *variant.curve;
  const eta::Routines field = routines_of(variant);
  const eta::Routines plainest =
      routines_of(*std::ranges::find(eta_variants(), &curve, &eta::Variant::curve));

  const std::vector<uint64_t> indices = {choices.number(8), choices.number(8)};
  const std::vector<eta::Point> points = sample_points(curve, field, indices);
  const std::vector<const eta::Point*> both = eta::addresses(points);
  require(are_on_curve(curve, plainest, both) == std::vector{true, true} &&
              are_in_subgroup(curve, field, both) == std::vector{true, true},
          "a sampled point has order r");
  const eta::Points p = std::span(both).first(1);
  const eta::Points q = std::span(both).last(1);
  require(pairings(curve, field, p, q) == pairings(curve, plainest, q, p),
          "the eta kernels agree on a pairing");
}

}  // namespace pairlane::fuzz
