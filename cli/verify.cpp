// `verify`.
#include <cstdint>

#include "cli/judge.h"
#include "records/claim_record.h"

namespace pairlane::cli {
namespace {

struct Verifying {
  using Job = Claim;
  using Result = Outcome;
  static constexpr std::string_view kSuccess = "valid";
  static constexpr auto kDialect = records::claim_dialect;
  static constexpr auto kRead = records::read_claim;
  static constexpr auto kPins = &Options::pins;
  static constexpr auto kSubmit = &Dispatcher::verify;
  static constexpr size_t kLargestUsefulBatch = SIZE_MAX;
};

}  // namespace

ExitStatus run_verify(const Options& options, const Console& console) {
  require_curve(*options.kernel, bls12_381());
  return judge<Verifying>(options, console);
}

}  // namespace pairlane::cli
