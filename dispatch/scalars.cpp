// Compiled once for each field type. The build names it and its header.
#include "dispatch/instance.h"
#include "engine/numbers/inverter.h"

// clang-format off
#include "dispatch/begin_region.h"
#include PAIRLANE_FIELD_HEADER
#include "engine/scalars/lane_scalars.h"
#include "dispatch/end_region.h"
// clang-format on

namespace pairlane {

namespace fields {
struct PAIRLANE_FIELDS;
}

template <class Fields>
std::unique_ptr<const Scalars> make_scalars(const Curve& curve) {
  return region::make_lane_scalars<region::fields::PAIRLANE_FIELDS::For<PAIRLANE_SHAPE>>(curve);
}

template std::unique_ptr<const Scalars> make_scalars<fields::PAIRLANE_FIELDS>(const Curve& curve);

}  // namespace pairlane
