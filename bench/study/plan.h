// The experiments of `pairlane bench compare`.
#pragma once

#include <string>
#include <vector>

#include "bench/case.h"
#include "bench/selection.h"

namespace pairlane::bench {

// A curve, and on an eta curve its multiplier.
struct Subject {
  std::string curve;
  std::string variant = "auto";

  [[nodiscard]] std::string label() const {
    return variant == "auto" ? curve : curve + " " + variant;
  }
};

// A kernel in a mode.
struct Method {
  std::string kernel = "scalar";
  std::string mode = "vertical";

  [[nodiscard]] bool is_baseline() const { return kernel == "scalar" && mode == "vertical"; }
  [[nodiscard]] std::string label() const { return is_baseline() ? "non-SIMD" : mode; }
  [[nodiscard]] std::string_view colour() const;
};

struct Plan {
  // It fills the lanes of every kernel.
  static constexpr size_t kFullBatch = 8;

  // Reads the filters for curves, kernels and threads. Throws as checked_names() does.
  Plan(const Filters& filters, size_t cpus);

  // Without those that pairlane lacks.
  [[nodiscard]] std::vector<Case> cases() const;

  // The baseline without SIMD, and then the kernel's other modes.
  static std::vector<Method> methods(const std::string& kernel);
  static Names operations(const Subject& subject);
  static std::vector<size_t> batches(const Subject& subject);
  static Case make_case(const Subject& subject, const Method& method,
                        const std::string& operation = "pairing", size_t batch = kFullBatch,
                        size_t threads = 1);

  std::vector<Subject> subjects;
  Names kernels;
  // The experiments on scaling use only this, the widest of the kernels that runs here.
  std::string widest = "scalar";
  std::vector<size_t> threads;
  // Curves that share their code and differ in size.
  std::vector<std::vector<Subject>> families;
};

}  // namespace pairlane::bench
