// `sample`: records for tests, made in parallel and written in order.
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/pair.h"
#include "records/claim_record.h"
#include "scheduler/dispatcher.h"

namespace pairlane::cli {
namespace {

// Enough to fill the lanes many times over, and few enough to hold as text.
constexpr uint64_t kKeysPerPart = 512;

std::string signature_lines(const Options& options, uint64_t first, size_t count) {
  const Scheme scheme = options.pins.scheme.value_or(records::kDefaultScheme);
  SampleOptions chosen = options.sample;
  chosen.dst = options.pins.dst;
  std::string text;
  uint64_t id = first;
  for (const SampleClaim& sample :
       sample_signatures(*options.kernel, scheme, chosen, first, count)) {
    text += fmt::format("{{\"id\":{}", id++);
    if (chosen.invalid_fraction > 0) {
      text += sample.valid ? R"(,"expect":"valid")" : R"(,"expect":"invalid")";
    }
    records::append_claim_members(text, sample.claim);
    text += "}\n";
  }
  return text;
}

}  // namespace

ExitStatus run_sample(const Options& options, const Console& console) {
  if (options.sample.shape == BlsShape::kSingle && options.sample.signers > 1) {
    throw std::invalid_argument("--signers needs --shape fast-aggregate or --shape aggregate");
  }
  const auto make_lines = samples_pairs(options) ? pair_lines : signature_lines;
  const uint64_t part_size = std::max<uint64_t>(kKeysPerPart / options.sample.signers, 1);
  Dispatcher dispatcher(*options.kernel, {.scheduler = options.scheduler});
  const ParallelFor parallel_for = dispatcher.parallel_for();

  for (uint64_t done = 0; done < options.sample_count;) {
    const uint64_t count = std::min(options.sample_count - done, part_size * dispatcher.threads());
    std::vector<std::string> parts((count + part_size - 1) / part_size);
    parallel_for(parts.size(), [&](size_t part) {
      const uint64_t offset = part * part_size;
      parts[part] = make_lines(options, done + offset, std::min(part_size, count - offset));
    });
    for (const std::string& part : parts) print(console, part);
    done += count;
  }
  return ExitStatus::kSuccess;
}

}  // namespace pairlane::cli
