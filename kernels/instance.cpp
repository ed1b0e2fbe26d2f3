// Compiled once for each instance. The build names its kernel's header, its field and its shape.
#include "kernels/instance.h"

#include PAIRLANE_FIELD_HEADER

#include "engine/lane_backend.h"
#include "engine/runtime_field.h"

namespace pairlane {

template <class Fields, class Shape>
std::unique_ptr<Backend> bind_instance(const Curve& curve) {
  return make_backend<FieldFor<Fields, Shape>>(curve);
}

template std::unique_ptr<Backend> bind_instance<fields::PAIRLANE_FIELDS, PAIRLANE_SHAPE>(
    const Curve& curve);

}  // namespace pairlane
