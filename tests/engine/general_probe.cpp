// Compiled like dispatch/general.cpp.
#include <functional>

#include "engine/general/operations.h"
#include "tests/engine/lane_probe.h"

namespace pairlane {

template <int Lanes>
std::unique_ptr<Probe> probe_on(const Curve& curve,
                                std::unique_ptr<const general::Arithmetic> arithmetic) {
  return std::make_unique<LaneProbe<general::Field<Lanes>>>(curve, std::cref(curve),
                                                            std::move(arithmetic));
}

template std::unique_ptr<Probe> probe_on<PAIRLANE_LANES>(
    const Curve& curve, std::unique_ptr<const general::Arithmetic> arithmetic);

}  // namespace pairlane
