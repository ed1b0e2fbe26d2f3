// What `verify` says besides verdicts: warnings, and where money goes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/numbers/plain.h"
#include "records/label.h"

namespace pairlane::cli {

// A fault tends to run through a whole file, so only the first few of each kind are shown.
class Warnings {
 public:
  // Counts the warning, and tells whether to show it.
  bool is_news(const Warning& warning);
  // A line for each kind of which some were not shown.
  [[nodiscard]] std::vector<std::string> totals() const;

 private:
  struct Tally {
    uint64_t count = 0;
    std::set<std::string> shown;
  };

  std::map<std::string_view, Tally> by_code_;
};

// Of valid records alone. Its memory grows with their destinations.
class PayoutSummary {
 public:
  void add(const Payout& payout);
  // Whole lines. Empty if there was no payout.
  [[nodiscard]] std::string text() const;

 private:
  struct Total {
    uint64_t count = 0;
    std::map<Unit, Uint128> gwei;

    void add(const Total& other);
    [[nodiscard]] Uint128 all_gwei() const;
    // "5 deposits, 96 ETH, 2 GNO"
    [[nodiscard]] std::string text(std::string_view noun) const;
  };
  using Totals = std::map<std::string, Total>;

  struct Section {
    Total all;
    Totals by_network;
    Totals by_destination;
  };

  static std::string lines(const Totals& totals, std::string_view noun);

  std::map<std::string_view, Section> by_noun_;
};

}  // namespace pairlane::cli
