// The general code for BN curves: a kernel's arithmetic for every length, compiled with its
// instruction set, under a copy of the engine that kernels with as many lanes share.
#pragma once

#include <initializer_list>
#include <memory>
#include <stdexcept>

#include "dispatch/instance.h"
#include "engine/general/backend.h"

namespace pairlane {

// For a curve of AnyBnShape.
template <class Fields>
std::unique_ptr<const general::Arithmetic> make_arithmetic(const Curve& curve);

// Tries the shapes in order, and then the general code.
template <class Fields, int Lanes, class... Shapes>
std::unique_ptr<Backend> bind_among(const Curve& curve) {
  using Bind = std::unique_ptr<Backend> (*)(const Curve&);
  for (const Bind bind : std::initializer_list<Bind>{bind_instance<Fields, Shapes>...}) {
    if (auto backend = bind(curve)) return backend;
  }
  if (!has_shape<AnyBnShape>(curve))
    throw std::invalid_argument("no kernel was built for the curve " + curve.name);
  return general::backend_on<Lanes>(curve, make_arithmetic<Fields>(curve));
}

}  // namespace pairlane
