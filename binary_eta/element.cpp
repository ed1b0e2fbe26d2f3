#include "binary_eta/element.h"

#include <algorithm>
#include <array>
#include <cassert>

namespace pairlane::eta {
namespace {

// Calls visit(plane, part of the plane, its place in the element) for each part of one lane.
void each_part(const Routines& field, int lane, const auto& visit) {
  const int planes = field.shape->characteristic - 1;
  for (int limb = 0; limb < field.limbs; ++limb) {
    for (int plane = 0; plane < planes; ++plane) {
      const int first = ((limb * planes + plane) * field.lanes + lane) * field.span;
      for (int i = 0; i < field.span; ++i) visit(plane, limb * field.span + i, first + i);
    }
  }
}

}  // namespace

Element::Element(const Routines& field, std::span<const Coefficients* const> values)
    : field_(&field) {
  assert(field.parts() <= kCapacity && field.limbs * field.span <= kMostParts && !values.empty());
  for (int lane = 0; lane < field.lanes; ++lane) {
    const Coefficients& value = *values[std::min<size_t>(lane, values.size() - 1)];
    each_part(field, lane,
              [&](int plane, int part, int place) { parts_[place] = value.planes[plane][part]; });
  }
}

Element::Element(const Routines& field, int constant) {
  const Coefficients value = Coefficients::constant(constant);
  *this = Element(field, std::array{&value});
}

Coefficients Element::lane(int index) const {
  Coefficients value;
  each_part(*field_, index,
            [&](int plane, int part, int place) { value.planes[plane][part] = parts_[place]; });
  return value;
}

Element inverse(const Element& a) {
  const FieldShape& shape = *a.field().shape;
  Element others = fold_conjugates(a, shape.degree - 1,
                                   [](const Element& x, const Element& y) { return x * y; });
  others.apply_frobenius();
  // a times its other conjugates is its norm. That is 1 or -1, and so its own inverse.
  return shape.characteristic == 2 ? others : others * (a * others);
}

}  // namespace pairlane::eta
