// The options of `bench` and its commands, as the user wrote them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace pairlane::cli {

// An empty list leaves the choice to the command.
struct BenchOptions {
  std::vector<std::string> curves;
  std::vector<std::string> schemes;
  std::vector<std::string> kernels;
  std::vector<std::string> modes;
  std::vector<std::string> variants;
  std::vector<std::string> levels;
  std::vector<std::string> operations;
  std::vector<size_t> batches;
  std::vector<size_t> threads;
  std::optional<size_t> repetitions;
  bool csv = false;
  std::string html;  // The page's file, if any.
};

}  // namespace pairlane::cli
