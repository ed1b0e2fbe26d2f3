#include "binary_eta/batch.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "binary_eta/final_exponentiation.h"
#include "binary_eta/quartic.h"
#include "binary_eta/sextic.h"

namespace pairlane::eta {
namespace {

// Calls work(first, count) for each run of items that fills the lanes, and for what is left.
void in_lanes(const Routines& field, size_t total, const auto& work) {
  for (size_t first = 0; first < total; first += field.lanes) {
    work(first, std::min<size_t>(field.lanes, total - first));
  }
}

std::vector<bool> test_points(const Curve& curve, const Routines& field, Points points,
                              LaneMask (*test)(const Curve&, const Affine&)) {
  std::vector<bool> passed;
  in_lanes(field, points.size(), [&](size_t first, size_t count) {
    const LaneMask mask = test(curve, Affine::load(field, points.subspan(first, count)));
    for (size_t lane = 0; lane < count; ++lane) passed.push_back((mask >> lane & 1) != 0);
  });
  return passed;
}

template <class Extension>
Value value_in_lane(const Extension& f, int lane) {
  Value value;
  value.reserve(Extension::kDegree);
  for (const Element& coefficient : f.c) value.push_back(coefficient.lane(lane));
  return value;
}

template <class Extension>
Extension in_every_lane(const Routines& field, const Value& value) {
  assert(value.size() == Extension::kDegree);
  return [&]<size_t... I>(std::index_sequence<I...>) {
    return Extension{{Element(field, std::array{&value[I]})...}};
  }(std::make_index_sequence<Extension::kDegree>{});
}

template <class Extension>
std::vector<Value> pairings_in(const Curve& curve, const Routines& field, Points p, Points q) {
  std::vector<Value> values;
  in_lanes(field, p.size(), [&](size_t first, size_t count) {
    const Extension f = final_exponentiation(
        curve, Extension::miller_loop(Affine::load(field, p.subspan(first, count)),
                                      Affine::load(field, q.subspan(first, count))));
    for (size_t lane = 0; lane < count; ++lane) values.push_back(value_in_lane(f, lane));
  });
  return values;
}

// Next to the pairings that it multiplies, this is too little work to spread over lanes.
template <class Extension>
Value product_in(const Routines& field, std::span<const Value> factors) {
  if (factors.empty()) {
    Value one(Extension::kDegree);
    one[0] = Coefficients::constant(1);
    return one;
  }
  if (factors.size() == 1) return factors[0];
  auto f = in_every_lane<Extension>(field, factors[0]);
  for (const Value& factor : factors.subspan(1)) f = f * in_every_lane<Extension>(field, factor);
  return value_in_lane(f, 0);
}

}  // namespace

std::vector<bool> are_on_curve(const Curve& curve, const Routines& field, Points points) {
  return test_points(curve, field, points, on_curve);
}

std::vector<bool> are_in_subgroup(const Curve& curve, const Routines& field, Points points) {
  return test_points(curve, field, points, in_subgroup);
}

std::vector<Value> pairings(const Curve& curve, const Routines& field, Points p, Points q) {
  assert(p.size() == q.size() && field.shape == curve.field);
  return curve.field->characteristic == 2 ? pairings_in<Quartic>(curve, field, p, q)
                                          : pairings_in<Sextic>(curve, field, p, q);
}

Value product(const Curve& curve, const Routines& field, std::span<const Value> factors) {
  return curve.field->characteristic == 2 ? product_in<Quartic>(field, factors)
                                          : product_in<Sextic>(field, factors);
}

std::vector<Point> sample_points(const Curve& curve, const Routines& field,
                                 std::span<const uint64_t> indices) {
  std::vector<Point> points;
  in_lanes(field, indices.size(), [&](size_t first, size_t count) {
    const Affine made = indexed_points(curve, field, indices.subspan(first, count));
    for (size_t lane = 0; lane < count; ++lane) points.push_back(made.lane(lane));
  });
  return points;
}

}  // namespace pairlane::eta
