// What the study's figures say about one curve on one kernel.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/report/table.h"
#include "bench/study/plan.h"

namespace pairlane::bench {

// A method and its time for a pairing.
struct Entry {
  Method method;
  Timing timing;
};

// Of entries that are ranked fastest first: "vertical by 4.60×", which is its lead over the second,
// or "rns = horizontal" for those that are level within the noise, if that is known.
Cell winner_cell(std::span<const Entry> ranking);

class Findings {
 public:
  Findings(std::span<const Measurement> measurements, Subject chosen, std::string on_kernel)
      : subject(std::move(chosen)), kernel(std::move(on_kernel)), measurements_(measurements) {}

  // Null if it was not run.
  [[nodiscard]] const Timing* timing(const Method& method, const std::string& operation = "pairing",
                                     size_t batch = Plan::kFullBatch, size_t threads = 1) const;
  // Whether there is anything to compare with the baseline.
  [[nodiscard]] bool ran() const { return ranking(Plan::kFullBatch).size() > 1; }

  // The methods that ran, fastest first.
  [[nodiscard]] std::vector<Entry> ranking(size_t batch) const;

  // The least batch at which vertical wins by more than the noise, and the least such batch beyond
  // which it never loses.
  [[nodiscard]] std::optional<size_t> crossover() const;
  [[nodiscard]] std::optional<size_t> lasting_crossover() const;

  Subject subject;
  std::string kernel;

 private:
  // Neither holds where it is level with the fastest other method.
  [[nodiscard]] bool vertical_wins(size_t batch) const;
  [[nodiscard]] bool vertical_loses(size_t batch) const;

  std::span<const Measurement> measurements_;
};

}  // namespace pairlane::bench
