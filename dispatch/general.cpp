// Compiled once for each number of lanes, which the build names.
#include <functional>
#include <utility>

#include "engine/batch/lane_backend.h"
#include "engine/general/backend.h"
#include "engine/general/operations.h"

namespace pairlane::general {

template <int Lanes>
std::unique_ptr<Backend> backend_on(const Curve& curve,
                                    std::unique_ptr<const Arithmetic> arithmetic) {
  return make_backend<Field<Lanes>>(curve, std::cref(curve), std::move(arithmetic));
}

template std::unique_ptr<Backend> backend_on<PAIRLANE_LANES>(
    const Curve& curve, std::unique_ptr<const Arithmetic> arithmetic);

}  // namespace pairlane::general
