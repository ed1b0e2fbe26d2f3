// What `verify`, `pair` and `call` say: results or failures, progress, the summary and the exit
// status.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "base/outcome.h"
#include "cli/failures.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/verify_summary.h"
#include "pairings/pairing.h"
#include "records/call_record.h"
#include "records/label.h"
#include "records/warnings.h"
#include "scheduler/options.h"

namespace pairlane::cli {

// How a result in JSON names its file: as it was given, and standard input not at all.
inline std::string_view json_name(std::string_view path) { return path == "-" ? "" : path; }

// One thread at a time may use a report. Its methods throw when standard output fails.
class Report {
 public:
  struct Style {
    bool json = false;
    std::string_view success = "valid";  // What the summary calls a good record.
    std::string workers = {};            // For the summary: "avx512, 2 threads".
    Clock clock = std::chrono::steady_clock::now;
  };

  explicit Report(Style style);

  void add(std::string_view file, const records::Label& label, const Outcome& outcome);
  void add(std::string_view file, const records::Label& label, const PairResult& result);
  void add(std::string_view file, const records::Label& label, const PrecompileResult& result);
  // Writes what was added, and shows progress if the run is long and on a terminal.
  void flush();

  // A message about input that was not judged, or was missing.
  void fail(std::string_view message);

  // Writes the summary.
  ExitStatus finish();

 private:
  // Counts the result, and ends its line.
  void close_result(std::string_view file, const records::Label& label, const Outcome& outcome);
  void warn(std::string_view message);
  void write_pending();

  [[nodiscard]] uint64_t count(Verdict verdict) const {
    return counts_[static_cast<size_t>(verdict)];
  }
  [[nodiscard]] uint64_t total() const;
  [[nodiscard]] std::string tally() const;
  [[nodiscard]] std::string pace(Time now) const;

  Style style_;
  Time start_;
  ProgressLine progress_;
  bool input_lost_ = false;
  bool may_fall_silent_ = false;      // A failure has come from a pipe, and must not wait.
  std::array<uint64_t, 4> counts_{};  // By verdict.
  std::string pending_;
  Failures failures_;
  PayoutSummary payouts_;
  std::map<std::string_view, uint64_t> valid_by_caveat_;
  records::WarningLedger ledger_;
  Warnings warnings_;
};

}  // namespace pairlane::cli
