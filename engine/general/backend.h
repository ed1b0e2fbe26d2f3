#pragma once

#include <memory>

#include "engine/batch/backend.h"
#include "engine/general/arithmetic.h"

namespace pairlane::general {

// The engine over a kernel's arithmetic for the curve, which has that many lanes.
template <int Lanes>
std::unique_ptr<Backend> backend_on(const Curve& curve,
                                    std::unique_ptr<const Arithmetic> arithmetic);

}  // namespace pairlane::general
