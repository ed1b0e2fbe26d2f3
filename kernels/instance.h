// The engine, instantiated for one field type and one shape of curve. Each instance is a separate
// object file, compiled with its own instruction set: see kernels/CMakeLists.txt.
#pragma once

#include <memory>
#include <stdexcept>

#include "engine/backend.h"
#include "engine/shape.h"

namespace pairlane {

// Names for the field types, which baseline code cannot even mention.
namespace fields {
struct Scalar;
struct PortableScalar;
struct Avx2;
struct Avx512;
struct Avx512Model;
}  // namespace fields

// Null if the curve has another shape.
template <class Fields, class Shape>
std::unique_ptr<Backend> bind_instance(const Curve& curve);

template <class Fields>
std::unique_ptr<Backend> bind_any_shape(const Curve& curve) {
  for (const auto bind : {bind_instance<Fields, Bls12Shape>, bind_instance<Fields, Bn254Shape>}) {
    if (auto backend = bind(curve)) return backend;
  }
  throw std::invalid_argument("no kernel was built for the curve " + curve.name);
}

}  // namespace pairlane
