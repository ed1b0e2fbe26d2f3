// `sample`: records for tests, made in parallel and written in order.
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "cli/commands.h"
#include "cli/pins.h"
#include "pairings/eta_pairing.h"
#include "schemes/catalogue.h"

namespace pairlane::cli {
namespace {

constexpr const char* kSampleHelp =
    R"(For tests only: every secret key follows from the seed, so these keys protect nothing.

Examples:
  pairlane sample --scheme min-sig-basic --count 1000 --invalid 0.01 > test.jsonl
  pairlane sample --scheme eth-sync --shape fast-aggregate --signers 512 --count 8
  pairlane sample --scheme groth16 --public-inputs 10 --count 100
  pairlane sample --scheme kzg-cells --blobs 21 --count 128
  pairlane sample --curve bls12-381 --count 100)";

// Enough to fill the lanes many times over, and little enough to hold.
constexpr size_t kBytesPerPart = size_t{256} << 10;

double to_fraction(Text text) {
  const std::optional<double> fraction = parse_real(text);
  if (fraction && *fraction >= 0 && *fraction <= 1) return *fraction;
  throw Expected("a fraction from 0 to 1, such as 0.01");
}

std::string as_lines(const auto& items, uint64_t first_id, const auto& append_members) {
  std::string text;
  uint64_t id = first_id;
  for (const auto& item : items) {
    text += fmt::format("{{\"id\":{}", id++);
    append_members(text, item);
    text += "}\n";
  }
  return text;
}

// Both give records first ... first + count - 1 of the sample, as JSON Lines.
std::string pair_lines(const Options& options, uint64_t first, size_t count) {
  const PairingCurve curve = options.pair_pins.curve;
  const uint64_t seed = options.sample.seed;
  if (curve.eta() != nullptr) {
    return as_lines(sample_eta_pairs(*options.kernel, *curve.eta(), seed, first, count), first,
                    records::append_eta_pair_members);
  }
  return as_lines(sample_pairs(*options.kernel, *curve.prime(), seed, first, count), first,
                  [&](std::string& text, const PointPair& pair) {
                    records::append_pair_members(text, *curve.prime(), pair);
                  });
}

std::string claim_lines(const Options& options, uint64_t first, size_t count) {
  const auto append_members = [&](std::string& text, const Sample& sample) {
    if (options.sample.invalid_fraction > 0) {
      text += sample.valid ? R"(,"expect":"valid")" : R"(,"expect":"invalid")";
    }
    append_claim_members(text, sample.claim);
  };
  return as_lines(sample_claims(*options.kernel, options.sample, first, count), first,
                  append_members);
}

ExitStatus run_sample(Options& options) {
  pin_curve(options);
  if (options.pins.any_scheme) throw std::invalid_argument("--scheme must name one scheme here");
  options.sample.scheme = options.pins.scheme.value_or(kDefaultScheme);
  const auto make_lines = options.pair_pins.curve != nullptr ? pair_lines : claim_lines;
  const std::string first_line = make_lines(options, 0, 1);
  print(first_line);
  const uint64_t part_size = std::max<uint64_t>(kBytesPerPart / first_line.size(), 1);
  Dispatcher dispatcher(*options.kernel, options.dispatcher);
  const ParallelFor parallel_for = dispatcher.parallel_for();

  for (uint64_t done = 1; done < options.sample_count;) {
    const uint64_t count = std::min(options.sample_count - done, part_size * dispatcher.threads());
    std::vector<std::string> parts((count + part_size - 1) / part_size);
    parallel_for(parts.size(), [&](size_t part) {
      const uint64_t offset = part * part_size;
      parts[part] = make_lines(options, done + offset, std::min(part_size, count - offset));
    });
    for (const std::string& part : parts) print(part);
    done += count;
  }
  return ExitStatus::kSuccess;
}

}  // namespace

void add_sample_command(CommandLine program) {
  CommandLine sample = program.add_command("sample", "Write records for tests (never for real use)",
                                           kSampleHelp, run_sample);
  SampleRequest& chosen = sample.options().sample;
  sample
      .add_number("--count", sample.options().sample_count, 1, kAnyNumber,
                  "How many records (required)")
      .require();
  sample.add_number("--seed", chosen.seed, 0, kAnyNumber,
                    "The same seed gives the same records (default: 1)");
  std::vector<Option> of_signatures = {
      add_scheme(sample, "Scheme of the records (default: min-pk-pop)"),
      sample.add_value("--invalid", "FRACTION", "Share of records that do not verify",
                       [&chosen](Text text) { chosen.invalid_fraction = to_fraction(text); })};
  for (const SchemeOption* option : all_sample_options())
    of_signatures.push_back(add_sample_option(sample, *option));
  for (const Option of_pairs : add_curve_pin(sample, "Write pairs of points instead, for `pair`")) {
    for (const Option option : of_signatures) option.exclude(of_pairs);
  }
  sample.add_json("No effect: samples are always JSON Lines");
  sample.add_workers();
}

}  // namespace pairlane::cli
