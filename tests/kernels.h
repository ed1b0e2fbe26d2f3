// Runs a test on every kernel, and on the model of the AVX-512 one.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "kernels/avx512/model_kernel.h"
#include "kernels/kernel.h"

namespace pairlane::testing {

inline std::vector<const Kernel*> kernels_and_model() {
  std::vector<const Kernel*> kernels(all_kernels().begin(), all_kernels().end());
  kernels.push_back(&avx512::model_kernel());
  return kernels;
}

// GoogleTest allows only letters, digits and underscores.
inline std::string test_name(std::string_view name) {
  std::string safe(name);
  std::ranges::replace(safe, '-', '_');
  return safe;
}

class KernelTest : public ::testing::TestWithParam<const Kernel*> {
 protected:
  void SetUp() override {
    if (!kernel().runs_here()) GTEST_SKIP() << "this CPU lacks " << kernel().requirement;
  }
  static const Kernel& kernel() { return *GetParam(); }
  static size_t lanes() { return kernel().lanes; }
};

inline std::string kernel_name(const ::testing::TestParamInfo<const Kernel*>& info) {
  return test_name(info.param->name);
}

class BackendTest : public ::testing::TestWithParam<std::tuple<const Kernel*, const Curve*>> {
 protected:
  void SetUp() override {
    if (!kernel().runs_here()) GTEST_SKIP() << "this CPU lacks " << kernel().requirement;
  }
  static const Kernel& kernel() { return *std::get<0>(GetParam()); }
  static const Curve& curve() { return *std::get<1>(GetParam()); }
  static const Backend& backend() { return backend_for(kernel(), curve()); }
  static size_t lanes() { return kernel().lanes; }
};

inline auto kernels_and_curves() {
  return ::testing::Combine(::testing::ValuesIn(kernels_and_model()),
                            ::testing::Values(&bls12_381(), &bn254(), find_curve("bn158")));
}

inline std::string backend_name(const ::testing::TestParamInfo<BackendTest::ParamType>& info) {
  return test_name(std::get<0>(info.param)->name) + "_" + test_name(std::get<1>(info.param)->name);
}

}  // namespace pairlane::testing
