#include "cli/failures.h"

#include <fmt/core.h>

#include <utility>

#include "cli/output.h"
#include "fields/text.h"
#include "records/results.h"

namespace pairlane::cli {
namespace {

constexpr uint64_t kMostShownInFull = 10;  // Of one cause.
constexpr size_t kMostRunsOnALine = 100;
constexpr size_t kMostCauses = 100;  // Further ones are told by their reason alone.

// Amounts, addresses and positions differ between records that have the same fault.
std::string without_numbers(std::string_view message) {
  std::string rest;
  for (const std::string_view word : split(message, ' ')) {
    if (word.find_first_of("0123456789") == std::string_view::npos) rest += word;
  }
  return rest;
}

}  // namespace

void Failures::add(std::string_view file, const records::Label& label, const Outcome& outcome,
                   uint64_t ordinal) {
  const std::string reason(name(outcome.reason));
  const std::string key = reason + ' ' + without_numbers(records::message_for(label, outcome));
  Cause& cause = causes_[causes_.size() < kMostCauses || causes_.contains(key) ? key : reason];

  const uint64_t number = label.entry > 0 ? label.entry : label.line;
  Failure failure = {&cause,
                     {std::string(file), label.line, label.entry > 0, number, number, ordinal}};
  if (++cause.count <= kMostShownInFull) {
    failure.line = records::failure_for_people(file, label, outcome) + '\n';
    failure.example =
        fmt::format("{} ({}) like {}:{}", name(outcome.verdict()), reason, file, label.line);
    if (label.entry > 0) failure.example += fmt::format(": entry {}", label.entry);
  }
  waiting_.push_back(std::move(failure));
}

std::string Failures::take_lines() {
  std::string lines;
  for (Failure& failure : std::exchange(waiting_, {})) {
    Cause& cause = *failure.cause;
    if (cause.count <= kMostShownInFull || cause.example.empty()) {
      lines += failure.line;
      if (cause.example.empty()) cause.example = std::move(failure.example);
      continue;
    }
    if (cause.runs.size() == kMostRunsOnALine) lines += cause.take_places("so far");
    cause.hold(std::move(failure.place));
  }
  return lines;
}

std::string Failures::take_last_lines() {
  std::string lines = take_lines();
  for (auto& [key, cause] : causes_) {
    if (!cause.runs.empty()) lines += cause.take_places("in all");
  }
  return lines;
}

bool Failures::Run::counts_like(const Run& other) const {
  if (file != other.file || of_entries != other.of_entries) return false;
  return !of_entries || last_ordinal - last == other.last_ordinal - other.last;
}

void Failures::Cause::hold(Run run) {
  if (!runs.empty()) {
    Run& last = runs.back();
    // Numbers start again in a file that is named twice.
    const bool follows = run.last_ordinal == last.last_ordinal + 1 && run.first > last.last;
    if (follows && run.counts_like(last)) {
      last.last = run.last;
      last.last_ordinal = run.last_ordinal;
      return;
    }
  }
  runs.push_back(std::move(run));
}

// "a.json:1: entries 2-40, entry 43; b.csv: line 7: invalid (...) like a.json:1: entry 1; 42 ..."
std::string Failures::Cause::take_places(std::string_view extent) {
  std::string line;
  const Run* previous = nullptr;
  for (const Run& run : runs) {
    const bool goes_on = previous != nullptr && run.counts_like(*previous);
    if (previous != nullptr) line += goes_on ? ", " : "; ";
    if (!goes_on) line += run.file + (run.of_entries ? fmt::format(":{}: ", run.line) : ": ");
    if (run.first == run.last) {
      line += fmt::format("{} {}", run.of_entries ? "entry" : "line", run.first);
    } else {
      line += fmt::format("{} {}-{}", run.of_entries ? "entries" : "lines", run.first, run.last);
    }
    previous = &run;
  }
  runs.clear();
  return fmt::format("{}: {}; {} {}\n", line, example, counted(count, "record"), extent);
}

}  // namespace pairlane::cli
