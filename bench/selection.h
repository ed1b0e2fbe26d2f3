// From the user's filters to the cases of `pairlane bench`.
#pragma once

#include <string_view>
#include <vector>

#include "bench/case.h"
#include "bench/workloads/catalogue.h"

namespace pairlane::bench {

// An empty list takes its default, and "all" stands for every name.
struct Filters {
  Names levels = {};
  Names operations = {};
  Names curves = {};
  Names schemes = {};
  Names kernels = {};
  Names modes = {};
  Names variants = {};
  std::vector<size_t> batches = {};
  std::vector<size_t> threads = {};
};

// Throws std::invalid_argument, with the choices, if a name is unknown or matches nothing.
std::vector<Case> select_cases(const Filters& filters, size_t cpus);

// A sentence for each mode that the filters ask for, and that the curve of some case lacks.
Names absent_modes(const Filters& filters, const std::vector<Case>& cases);

// The names without repeats, with "all" written out. Throws likewise for one that is not known.
Names checked_names(std::string_view option, const Names& given, const Names& known);

// "a, b, c"
std::string joined(const Names& names);

}  // namespace pairlane::bench
