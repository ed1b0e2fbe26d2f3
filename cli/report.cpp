#include "cli/report.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <utility>

#include "fields/text.h"
#include "records/results.h"

namespace pairlane::cli {
namespace {

constexpr size_t kWriteBytes = size_t{64} << 10;
// Failures in files wait for this many records, so that what is said does not depend on batches.
constexpr uint64_t kRecordsPerTelling = 1024;

}  // namespace

Report::Report(Style style) : style_(std::move(style)), start_(style_.clock()), progress_(start_) {}

void Report::add(std::string_view file, const records::Label& label, const Outcome& outcome) {
  const std::vector<Warning> warnings = ledger_.warnings_on(label, outcome);
  if (style_.json) records::append_json_result(pending_, label, outcome, warnings, json_name(file));
  close_result(file, label, outcome);
  for (const Warning& warning : warnings) {
    if (!warnings_.is_news(warning)) continue;
    write_pending();
    warn(fmt::format("{}warning ({}): {}", records::place_for_people(display_name(file), label),
                     warning.code, warning.text));
  }
  if (!outcome.valid() || !label.remarks) return;
  if (const std::optional<Payout>& payout = label.remarks->payout) payouts_.add(*payout);
  if (!label.remarks->caveat.empty()) ++valid_by_caveat_[label.remarks->caveat];
}

void Report::add(std::string_view file, const records::Label& label, const PairResult& result) {
  if (style_.json) records::append_json_result(pending_, label, result, json_name(file));
  close_result(file, label, result.outcome);
}

void Report::add(std::string_view file, const records::Label& label,
                 const PrecompileResult& result) {
  if (const std::optional<Refusal> failure = records::failure_of(label, result)) {
    records::Label failed = label;
    failed.refusal = failure;
    add(file, failed, records::outcome_of(*failure));
    return;
  }
  if (style_.json) {
    records::append_json_output(pending_, label, result.output);
  } else {
    pending_ += failures_.take_lines();
    pending_ += fmt::format("{}0x{}\n", records::place_for_people(display_name(file), label),
                            hex_digits(result.output));
  }
  close_result(file, label, result.outcome);
}

void Report::close_result(std::string_view file, const records::Label& label,
                          const Outcome& outcome) {
  ++counts_[static_cast<size_t>(outcome.verdict())];
  if (style_.json) {
    pending_ += '\n';
  } else if (!outcome.valid()) {
    failures_.add(display_name(file), label, outcome, total());
    std::error_code unknown;
    may_fall_silent_ = may_fall_silent_ || !std::filesystem::is_regular_file(file, unknown);
  }
  if (total() % kRecordsPerTelling == 0) pending_ += failures_.take_lines();
  if (pending_.size() >= kWriteBytes) write_pending();
}

void Report::flush() {
  if (may_fall_silent_) pending_ += failures_.take_lines();
  write_pending();
  const Time now = style_.clock();
  if (!progress_.due(now)) return;
  progress_.show(now, fmt::format("{}, {} failed, {}", counted(total(), "record"),
                                  grouped(total() - count(Verdict::kValid)), pace(now)));
}

void Report::warn(std::string_view message) {
  progress_.clear();
  tell(message);
}

void Report::fail(std::string_view message) {
  pending_ += failures_.take_lines();
  write_pending();
  warn(message);
  input_lost_ = true;
}

ExitStatus Report::finish() {
  pending_ += failures_.take_last_lines();
  write_pending();
  for (const std::string& line : warnings_.totals()) warn(line);
  if (!style_.json && total() > 0) {
    pending_ += payouts_.text();
    for (const auto& [caveat, valid] : valid_by_caveat_)
      pending_ += fmt::format("in {}, {}\n", counted(valid, "valid record"), caveat);
    pending_ += fmt::format("{}: {} ({}; {})\n", counted(total(), "record"), tally(),
                            pace(style_.clock()), style_.workers);
  }
  write_pending();
  if (const uint64_t unprocessed = count(Verdict::kUnprocessed); unprocessed > 0) {
    fail(fmt::format("{} could not be judged", counted(unprocessed, "record")));
  }
  if (ledger_.has_conflict())
    warn("two records send one validator's withdrawals to different places, so the run fails");
  if (input_lost_ || total() == 0) return ExitStatus::kIncomplete;
  const bool sound = count(Verdict::kValid) == total() && !ledger_.has_conflict();
  return sound ? ExitStatus::kSuccess : ExitStatus::kBadRecords;
}

void Report::write_pending() {
  if (pending_.empty()) return;
  if (isatty(STDOUT_FILENO) != 0) progress_.clear();
  print(pending_);
  pending_.clear();
}

uint64_t Report::total() const { return std::reduce(counts_.begin(), counts_.end()); }

std::string Report::tally() const {
  std::string text = fmt::format("{} {}", grouped(count(Verdict::kValid)), style_.success);
  for (const Verdict verdict : {Verdict::kInvalid, Verdict::kMalformed, Verdict::kUnprocessed}) {
    if (count(verdict) > 0) text += fmt::format(", {} {}", grouped(count(verdict)), name(verdict));
  }
  return text;
}

std::string Report::pace(Time now) const {
  const double seconds = std::max(std::chrono::duration<double>(now - start_).count(), 1e-6);
  const auto rate = static_cast<uint64_t>(static_cast<double>(total()) / seconds);
  return fmt::format("{:.3f} s, {} a second", seconds, grouped(rate));
}

}  // namespace pairlane::cli
