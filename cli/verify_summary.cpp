#include "cli/verify_summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "cli/output.h"
#include "fields/text.h"

namespace pairlane::cli {
namespace {

constexpr size_t kMostWarningsShown = 5;
constexpr size_t kMostLinesShown = 20;

}  // namespace

bool Warnings::is_news(const Warning& warning) {
  Tally& tally = by_code_[warning.code];
  ++tally.count;
  return tally.shown.size() < kMostWarningsShown && tally.shown.insert(warning.text).second;
}

std::vector<std::string> Warnings::totals() const {
  std::vector<std::string> lines;
  for (const auto& [code, tally] : by_code_) {
    if (tally.count == tally.shown.size()) continue;
    lines.push_back(
        fmt::format("warning: in all, {} records have the warning {}", grouped(tally.count), code));
  }
  return lines;
}

void PayoutSummary::add(const Payout& payout) {
  Section& section = by_noun_[payout.kind->noun];
  for (Total* total : {&section.all, &section.by_network["on " + payout.network],
                       &section.by_destination[payout.destination]}) {
    ++total->count;
    if (payout.gwei) total->gwei[payout.unit] += *payout.gwei;
  }
}

void PayoutSummary::Total::add(const Total& other) {
  count += other.count;
  for (const auto& [unit, amount] : other.gwei) gwei[unit] += amount;
}

Uint128 PayoutSummary::Total::all_gwei() const {
  Uint128 sum = 0;
  for (const auto& [unit, amount] : gwei) sum += amount;
  return sum;
}

std::string PayoutSummary::Total::text(std::string_view noun) const {
  std::string text = counted(count, noun);
  for (const auto& [unit, amount] : gwei) append_to_list(text, unit.text(amount));
  return text;
}

// The largest first.
std::string PayoutSummary::lines(const Totals& totals, std::string_view noun) {
  std::vector<std::pair<std::string, Total>> sorted(totals.begin(), totals.end());
  std::ranges::sort(sorted, [](const auto& a, const auto& b) {
    return std::tuple(b.second.all_gwei(), b.second.count, std::string_view(a.first)) <
           std::tuple(a.second.all_gwei(), a.second.count, std::string_view(b.first));
  });
  std::string text;
  Total rest;
  for (size_t i = 0; i < sorted.size(); ++i) {
    const auto& [heading, total] = sorted[i];
    if (i < kMostLinesShown) {
      text += fmt::format("  {}: {}\n", heading, total.text(noun));
    } else {
      rest.add(total);
    }
  }
  if (rest.count == 0) return text;
  return text + fmt::format("  and {} more: {}\n", grouped(sorted.size() - kMostLinesShown),
                            rest.text(noun));
}

std::string PayoutSummary::text() const {
  std::string text;
  for (const auto& [noun, section] : by_noun_) {
    text += section.all.text(fmt::format("valid {}", noun)) + " in all\n" +
            lines(section.by_network, noun) + lines(section.by_destination, noun);
  }
  return text;
}

}  // namespace pairlane::cli
