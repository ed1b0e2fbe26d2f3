// Compiled once for each instance. The build names its kernel's header, its field and its shape.
#include "dispatch/instance.h"

#include "engine/batch/chunked_backend.h"
#include "engine/batch/unit_digits.h"
#include "engine/numbers/inverter.h"

// clang-format off
#include "dispatch/begin_region.h"
#include PAIRLANE_FIELD_HEADER
#include "engine/batch/lane_backend.h"
#include "dispatch/end_region.h"
// clang-format on

namespace pairlane {

namespace fields {
struct PAIRLANE_FIELDS;
}

template <class Fields, class Shape>
std::unique_ptr<Backend> bind_instance(const Curve& curve) {
  return region::make_backend<region::fields::PAIRLANE_FIELDS::For<Shape>>(curve);
}

template std::unique_ptr<Backend> bind_instance<fields::PAIRLANE_FIELDS, PAIRLANE_SHAPE>(
    const Curve& curve);

}  // namespace pairlane
