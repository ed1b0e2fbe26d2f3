#include "cli/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "cli/output.h"
#include "records/results.h"

namespace pairlane::cli {
namespace {

constexpr size_t kWriteBytes = size_t{64} << 10;

}  // namespace

Report::Report(const Console& console, Style style)
    : console_(console),
      style_(std::move(style)),
      start_(style_.clock()),
      progress_(console, start_) {}

void Report::add(std::string_view file, const records::Label& label, const Outcome& outcome) {
  add_result(file, label, outcome, outcome);
  if (label.remarks) take_remarks(file, label, outcome);
}

void Report::take_remarks(std::string_view file, const records::Label& label,
                          const Outcome& outcome) {
  const auto note = [&](const records::Warning& warning) {
    if (!warnings_.is_news(warning)) return;
    write_pending();
    const std::string id = label.id.empty() ? "" : fmt::format("id {}: ", label.id);
    warn(fmt::format("{}:{}: {}warning: {}", file, label.line, id, warning.text));
  };
  std::ranges::for_each(label.remarks->warnings, note);
  const std::optional<DepositClaim>& deposit = label.remarks->deposit;
  if (!deposit || !outcome.valid()) return;
  if (const auto warning = deposits_.add(*deposit)) note(*warning);
}

void Report::add(std::string_view file, const records::Label& label, const PairResult& result) {
  add_result(file, label, result, result.outcome);
}

template <class Result>
void Report::add_result(std::string_view file, const records::Label& label, const Result& result,
                        const Outcome& outcome) {
  ++counts_[static_cast<size_t>(outcome.verdict())];
  if (style_.json) {
    records::append_json_result(pending_, label, result);
    pending_ += '\n';
  } else if (!outcome.valid()) {
    pending_ += records::failure_for_people(file, label, outcome);
    pending_ += '\n';
  }
  if (pending_.size() >= kWriteBytes) write_pending();
}

void Report::flush() {
  write_pending();
  const Time now = style_.clock();
  if (!progress_.due(now)) return;
  progress_.show(now, fmt::format("{}, {} failed, {}", counted(total(), "record"),
                                  grouped(total() - count(Verdict::kValid)), pace(now)));
}

void Report::warn(std::string_view message) {
  progress_.clear();
  tell(console_, message);
}

void Report::fail(std::string_view message) {
  warn(message);
  input_lost_ = true;
}

ExitStatus Report::finish() {
  write_pending();
  for (const std::string& line : warnings_.totals()) warn(line);
  if (!style_.json && total() > 0) {
    pending_ += deposits_.text();
    pending_ += fmt::format("{}: {} ({}; {})\n", counted(total(), "record"), tally(),
                            pace(style_.clock()), style_.workers);
  }
  write_pending();
  if (const uint64_t unprocessed = count(Verdict::kUnprocessed); unprocessed > 0) {
    fail(fmt::format("{} could not be judged", counted(unprocessed, "record")));
  }
  if (input_lost_ || total() == 0) return ExitStatus::kIncomplete;
  return count(Verdict::kValid) == total() ? ExitStatus::kSuccess : ExitStatus::kBadRecords;
}

void Report::write_pending() {
  if (pending_.empty()) return;
  if (isatty(console_.out) != 0) progress_.clear();
  print(console_, pending_);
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
