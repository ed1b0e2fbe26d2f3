// Compiled like dispatch/instance.cpp.
#include "tests/engine/probe.h"

#include "engine/curves/shape.h"
#include "engine/numbers/inverter.h"

// clang-format off
#include "dispatch/begin_region.h"
#include PAIRLANE_FIELD_HEADER
#include "tests/engine/lane_probe.h"
#include "dispatch/end_region.h"
// clang-format on

namespace pairlane {

namespace fields {
struct PAIRLANE_FIELDS;
}

template <class Fields, class Shape>
std::unique_ptr<Probe> make_probe(const Curve& curve) {
  using F = region::fields::PAIRLANE_FIELDS::For<Shape>;
  return std::make_unique<region::LaneProbe<F>>(curve);
}

template std::unique_ptr<Probe> make_probe<fields::PAIRLANE_FIELDS, PAIRLANE_SHAPE>(const Curve&);

}  // namespace pairlane
