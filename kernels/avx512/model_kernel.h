#pragma once

#include "kernels/instance.h"
#include "kernels/kernel.h"

namespace pairlane::avx512 {

// The whole engine over ModelLanes, for tests and benchmarks. Link with pairlane_model.
inline const Kernel& model_kernel() {
  static constexpr Kernel kModel = {"avx512-model",      "a portable model of avx512",
                                    "nothing",           8,
                                    [] { return true; }, bind_any_shape<fields::Avx512Model>};
  return kModel;
}

}  // namespace pairlane::avx512
