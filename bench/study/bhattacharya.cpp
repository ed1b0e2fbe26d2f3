#include "bench/study/bhattacharya.h"

#include <fmt/core.h>

#include <algorithm>

#include "bench/papers/eta_figures.h"
#include "bench/study/findings.h"

namespace pairlane::bench {
namespace {

// From the paper's Section 3.3, Algorithms 3 and 4 and Table 1, and from binary_eta/comb.h.
constexpr std::array kWhyCombsDiffer = {
    "Why: the horizontal combs are different code. The paper's packs and unpacks its sum in the "
    "inner "
    "loop, does three quarters of its additions word by word, and shifts and reduces outside the "
    "vector registers. pairlane's does all of that in vectors, and reads a register of its table "
    "in one load. The vertical combs share a handicap: each lane names its own row of the "
    "table, so a register costs a load for each lane, and a wider one saves few loads.",
    "Square roots also favour vertical in the paper. On AVX2 its two products are level, and "
    "vertical "
    "owes its lead to roots, which take 3.7 times as long horizontally. pairlane's binary "
    "Miller loop takes half as many roots, and each costs a small part of a product."};

constexpr const char* kBeyondThePaper =
    "The paper ran on a Haswell. It tries neither a carry-less multiplier nor AVX-512, and with "
    "either of them a vertical product needs no table.";

// Table 3's cycles, in place of a time.
Timing printed(std::string_view curve, const Method& method) {
  const auto is_it = [&](const EtaRow& row) {
    return row.curve == curve && row.kernel == method.kernel && row.mode == method.mode;
  };
  return {.ns = std::ranges::find_if(kEtaRows, is_it)->pairing};
}

std::array<Entry, 2> ranked(const Entry& a, const Entry& b) {
  return a.timing.ns <= b.timing.ns ? std::array{a, b} : std::array{b, a};
}

}  // namespace

Table against_bhattacharya(std::span<const Measurement> measurements) {
  Table table = {"bhattacharya",
                 "Beside Bhattacharya et al.",
                 {"Curve", "Kernel", "In the paper", "Here", "Horizontal, paper",
                  "Horizontal, here", "Vertical, paper", "Vertical, here"}};
  Names lost, level, won;
  for (const EtaRow& row : kEtaRows) {
    const Method horizontal = {row.kernel, row.mode};
    const Method vertical = {row.kernel, "vertical"};
    if (horizontal.mode != "horizontal") continue;
    const Findings findings(measurements, {row.curve, "comb"}, row.kernel);
    const Timing* plain = findings.timing({});
    const Timing* across = findings.timing(horizontal);
    const Timing* along = findings.timing(vertical);
    if (plain == nullptr || across == nullptr || along == nullptr) continue;

    const auto theirs = [&](const Method& method) {
      return Entry{method, printed(row.curve, method)};
    };
    const auto their_gain = [&](const Method& method) {
      return factor(theirs({}).timing.ns / theirs(method).timing.ns);
    };
    table.rows.push_back(
        {row.curve, row.kernel, winner_cell(ranked(theirs(horizontal), theirs(vertical))),
         winner_cell(ranked({horizontal, *across}, {vertical, *along})), their_gain(horizontal),
         factor(plain->ns / across->ns), their_gain(vertical), factor(plain->ns / along->ns)});
    Names& outcome = along->ns < across->ns ? won : lost;
    (are_level(*across, *along) ? level : outcome)
        .push_back(fmt::format("{} on {}", row.curve, row.kernel));
  }

  std::string verdict = "In the paper, the vertical comb beats the horizontal one in a full batch.";
  verdict += won.size() == table.rows.size() ? " This run agrees."
             : lost.empty()                  ? " This run does not confirm it everywhere."
                                             : " This run differs.";
  for (const auto& [outcome, where] :
       {std::pair("loses", lost), {"is level within the noise", level}, {"wins", won}}) {
    if (!where.empty()) verdict += fmt::format(" Vertical {} for {}.", outcome, joined(where));
  }
  table.notes = {verdict +
                 " The last four columns are speed-ups over each side's own non-SIMD code."};
  if (won.size() < table.rows.size()) {
    table.notes.insert(table.notes.end(), kWhyCombsDiffer.begin(), kWhyCombsDiffer.end());
  }
  table.notes.emplace_back(kBeyondThePaper);
  return table;
}

}  // namespace pairlane::bench
