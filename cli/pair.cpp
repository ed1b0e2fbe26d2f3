#include "cli/pair.h"

#include <algorithm>
#include <stdexcept>

#include "cli/judge.h"
#include "curves/curve_file.h"
#include "records/pair_record.h"

namespace pairlane::cli {
namespace {

struct Pairing {
  using Job = PairRequest;
  using Result = PairResult;
  static constexpr std::string_view kSuccess = "paired";
  static constexpr auto kDialect = records::pair_dialect;
  static constexpr auto kRead = records::read_pair;
  static constexpr auto kPins = &Options::pair_pins;
  static constexpr auto kSubmit = &Dispatcher::pair;
  // Pairings share nothing beyond this, and their results are large.
  static constexpr size_t kLargestUsefulBatch = 2 * kPointsPerSlice;
};

const Curve& read_curve(const std::string& path, const Console& console) {
  try {
    InputFile file(path, console);
    return curves::read_curve_file(file);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(display_name(path) + ": " + error.what());
  }
}

}  // namespace

void pin_curve(Options& options, const Console& console) {
  const Curve*& curve = options.pair_pins.curve;
  if (!options.curve_file.empty()) curve = &read_curve(options.curve_file, console);
  if (curve != nullptr) require_curve(*options.kernel, *curve);
}

bool samples_pairs(const Options& options) { return options.pair_pins.curve != nullptr; }

std::string pair_lines(const Options& options, uint64_t first, size_t count) {
  const Curve& curve = *options.pair_pins.curve;
  std::string text;
  uint64_t id = first;
  for (const PointPair& pair :
       sample_pairs(*options.kernel, curve, options.sample.seed, first, count)) {
    text += fmt::format("{{\"id\":{}", id++);
    records::append_pair_members(text, curve, pair);
    text += "}\n";
  }
  return text;
}

ExitStatus run_pair(const Options& options, const Console& console) {
  const ExitStatus status = judge<Pairing>(options, console);
  if (!options.json && status == ExitStatus::kSuccess) tell(console, "--json prints the values");
  return status;
}

}  // namespace pairlane::cli
