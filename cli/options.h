// The command line, checked. Each command reads its own part.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/selection.h"
#include "records/judging.h"
#include "schemes/sampling.h"
#include "service/options.h"

namespace pairlane::cli {

struct CurveOptions {
  // For `curve derive`.
  std::string u;
  std::optional<std::string> name;
  // For `curve search`.
  int bits = 0;
  std::optional<int> max_weight;
  std::optional<uint64_t> count;
};

struct BenchOptions : bench::Filters {
  std::vector<std::string> curve_files;
  std::optional<size_t> repetitions;
  bool csv = false;
  std::string html;  // The page's file, if any.
};

struct Options : records::Judging {
  std::vector<std::string> files;  // "-" is standard input.
  std::string curve_file;          // If any: see pin_curve().
  bool json = false;
  SampleRequest sample;
  uint64_t sample_count = 0;
  CurveOptions curve;
  service::ServiceOptions service;
  BenchOptions bench;
};

}  // namespace pairlane::cli
