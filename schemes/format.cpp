#include "schemes/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "fields/text.h"

namespace pairlane {

std::string Unit::text(Uint128 amount_gwei) const {
  constexpr uint64_t kFinest = 100'000'000'000'000;  // Every unit divides it.
  std::string fraction =
      fmt::format(".{:014}", static_cast<uint64_t>(amount_gwei % gwei * kFinest / gwei));
  fraction.erase(fraction.find_last_not_of(".0") + 1);
  return fmt::format("{}{} {}", with_commas(fmt::format("{}", amount_gwei / gwei)), fraction,
                     symbol);
}

Remarks& Reading::remarks() const {
  if (!kept_remarks) kept_remarks = std::make_shared<Remarks>();
  return *kept_remarks;
}

void Reading::warn(std::string_view code, std::string text) const {
  std::vector<Warning>& warnings = remarks().warnings;
  if (std::ranges::count(warnings, code, &Warning::code) == 0)
    warnings.push_back({code, std::move(text)});
}

void Reading::refuse_as_unsafe(Reason reason, std::string text) const {
  if (!pins.allow_unsafe) throw Refusal(reason, text);
  warn(name(reason), std::move(text));
}

Refusal refusal_for(const Outcome& outcome) { return {outcome.reason, message_of(outcome)}; }

}  // namespace pairlane
