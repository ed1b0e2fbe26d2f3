// The engine, instantiated for one field type and one shape of curve. Each instance is a separate
// object file, compiled with its own instruction set: see dispatch/table.cmake.
#pragma once

#include <memory>

#include "engine/batch/backend.h"
#include "engine/curves/shape.h"

namespace pairlane {

// Null if the curve has another shape.
template <class Fields, class Shape>
std::unique_ptr<Backend> bind_instance(const Curve& curve);

template <class Fields>
std::unique_ptr<const Scalars> make_scalars(const Curve& curve);

}  // namespace pairlane
