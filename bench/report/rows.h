// Measurements one by one: for people, as JSON Lines and as CSV.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "bench/case.h"
#include "bench/host.h"
#include "bench/report/table.h"

namespace pairlane::bench {

Table rows_as_table(std::span<const Measurement> measurements, const Host& host);
std::string rows_as_json(std::span<const Measurement> measurements, const Host& host);
std::string rows_as_csv(std::span<const Measurement> measurements, const Host& host);

// A sentence for each kernel and reason.
std::vector<std::string> not_run_notes(std::span<const Measurement> measurements);
// How the figures were taken, and how much they varied.
std::string method_note(std::span<const Measurement> measurements);

// "12.3 µs"
Cell duration(double ns);

}  // namespace pairlane::bench
