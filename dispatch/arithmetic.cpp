// Compiled once for each field type. The build names it and its header.
#include "dispatch/arithmetic.h"

#include "engine/numbers/inverter.h"

// clang-format off
#include "dispatch/begin_region.h"
#include PAIRLANE_FIELD_HEADER
#include "engine/general/sized_arithmetic.h"
#include "dispatch/end_region.h"
// clang-format on

namespace pairlane {

namespace fields {
struct PAIRLANE_FIELDS;
}

template <class Fields>
std::unique_ptr<const general::Arithmetic> make_arithmetic(const Curve& curve) {
  return region::general::make_sized_arithmetic<region::fields::PAIRLANE_FIELDS>(curve);
}

template std::unique_ptr<const general::Arithmetic> make_arithmetic<fields::PAIRLANE_FIELDS>(
    const Curve& curve);

}  // namespace pairlane
