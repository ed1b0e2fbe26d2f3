#include "service/nats/job_judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <system_error>
#include <vector>

#include "records/results.h"
#include "schemes/reasons.h"

namespace pairlane::service {
namespace {

// Those that are exported.
void add_counters(SchedulerCounters& sum, const SchedulerCounters& more) {
  using Counters = SchedulerCounters;
  for (const auto counter :
       {&Counters::queued, &Counters::running, &Counters::cancelled, &Counters::total_wait_us,
        &Counters::batches, &Counters::lanes_offered, &Counters::lanes_filled}) {
    sum.*counter += more.*counter;
  }
}

std::string describe(const TableIdentity& table) {
  return fmt::format("{} keys and checksum {:016x}", table.keys, table.checksum);
}

// A worker's pins may refuse a record, but must not give it a meaning that its submitter did not.
std::optional<Claim> read_under_both(const records::RawRecord& record, const Pins& of_job,
                                     const Pins& of_both, records::Label& label) {
  const std::optional<Claim> meant = records::read_claim(record, of_job, label);
  if (!meant) return std::nullopt;
  std::optional<Claim> claim = records::read_claim(record, of_both, label);
  if (!claim || claim == meant) return claim;
  label.refusal =
      Refusal(Reason::kContradictsOption, "the worker is pinned to another scheme or tag");
  return std::nullopt;
}

}  // namespace

JobJudge::JobJudge(records::Judging options, Log& log)
    : options_(std::move(options)),
      log_(&log),
      table_(options_.open_key_table()),
      last_pins_{options_.pins.scheme, options_.pins.settings},
      threads_(dispatcher_for(options_.dispatcher.each, table_ != nullptr).threads()) {}

void JobJudge::start(std::string job, const Answer& answer) {
  try {
    judge(std::move(job), answer);
  } catch (const FormatError& error) {
    refuse(Reason::kUnsupported, fmt::format("the worker cannot read the job: {}", error.what()),
           answer);
  } catch (const std::invalid_argument& error) {
    refuse(Reason::kUnsupported,
           fmt::format("the worker cannot take the job's options: {}", error.what()), answer);
  } catch (const std::bad_alloc&) {
    give_up_for_memory(answer);
  } catch (const std::system_error& error) {
    refuse(Reason::kInternalError, fmt::format("the worker cannot start: {}", error.what()),
           answer);
  }
}

// A full batch beyond those that run lets a worker go straight on to the next.
bool JobJudge::is_hungry() const {
  const SchedulerCounters all = counters();
  return all.queued + all.running < (threads_ + 1) * options_.dispatcher.scheduler.max_batch;
}

SchedulerCounters JobJudge::counters() const {
  const std::lock_guard lock(mutex_);
  SchedulerCounters sum = retired_;
  for (const auto& [kind, dispatcher] : dispatchers_) add_counters(sum, dispatcher->counters());
  return sum;
}

void JobJudge::read_metrics(Readings& readings) const {
  readings.add_build_info({{"kernel", std::string(options_.kernel->name)}});
  for (size_t i = 0; i < records_by_verdict_.size(); ++i) {
    readings.add_counter("pairlane_records_total", "Records answered, by verdict",
                         records_by_verdict_[i],
                         {{"verdict", std::string(name(static_cast<Verdict>(i)))}});
  }
  // pairlane_records_total leaves out the records of these jobs.
  readings.add_counter("pairlane_worker_jobs_refused_total", "Jobs left unprocessed as a whole",
                       jobs_refused_);
  readings.add_scheduler(counters());
}

void JobJudge::judge(std::string text, const Answer& answer) {
  std::string_view job = text;
  const JobHeader header = take_header(job);
  const Pins& pins = pins_for(header.pins);
  if (header.table && !has_table(*header.table)) {
    refuse(Reason::kWrongKeyTable,
           fmt::format("the job's key table has {}, and the worker{}", describe(*header.table),
                       table_ ? "'s " + describe(TableIdentity::of(*table_)) : " has none"),
           answer);
    return;
  }

  std::vector<records::Label> labels;
  std::vector<Claim> claims;
  const auto read = [&](const records::RawRecord& record) {
    records::Label& label = labels.emplace_back();
    try {
      std::optional<Claim> claim = options_.pins.pins_something()
                                       ? read_under_both(record, last_job_pins_, pins, label)
                                       : records::read_claim(record, pins, label);
      if (claim) claims.push_back(std::move(*claim));
    } catch (const std::bad_alloc&) {
      label.refusal.emplace(Reason::kInternalError, kNoMemory);
    }
  };
  for_each_job_record(job, header, read);
  const auto lacked_memory = [](const records::Label& label) {
    return label.refusal && label.refusal->reason() == Reason::kInternalError;
  };
  if (!answer.is_final && std::ranges::any_of(labels, lacked_memory)) throw std::bad_alloc();
  std::string().swap(text);
  auto done = [this, labels = std::move(labels),
               answer](const std::vector<Outcome>& outcomes) mutable {
    finish(std::move(labels), outcomes, answer);
  };
  // A job that names no table must not have its indices looked up in ours.
  dispatcher_for(options_.dispatcher.each || header.each, header.table.has_value())
      .verify(std::move(claims), std::move(done));
}

void JobJudge::finish(std::vector<records::Label> labels, const std::vector<Outcome>& outcomes,
                      const Answer& answer) {
  if (!answer.is_final && std::ranges::count(outcomes, Outcome{Reason::kInternalError}) > 0) {
    answer.give(std::nullopt);
    return;
  }
  std::array<uint64_t, 4> counts{};
  const auto count = [&](Outcome outcome) { ++counts[static_cast<size_t>(outcome.verdict())]; };
  std::ranges::for_each(outcomes, count);
  for (const records::Label& label : labels) {
    if (label.refusal) count(records::outcome_of(*label.refusal));
  }
  std::string result;
  try {
    result = result_text(std::move(labels), outcomes);
  } catch (const std::bad_alloc&) {
    give_up_for_memory(answer);
    return;
  }
  for (size_t i = 0; i < counts.size(); ++i) records_by_verdict_[i] += counts[i];
  answer.give(std::move(result));
}

void JobJudge::refuse(Reason reason, std::string_view message, const Answer& answer) {
  std::optional<std::string> result;
  try {
    log_->write(LogLevel::kWarning, "job_refused",
                {{"reason", name(reason)}, {"message", message}});
    result = refusal_text(reason, message);
    ++jobs_refused_;
  } catch (const std::bad_alloc&) {
    result.reset();
  }
  answer.give(std::move(result));
}

void JobJudge::give_up_for_memory(const Answer& answer) {
  if (answer.is_final) {
    refuse(Reason::kInternalError, kNoMemory, answer);
  } else {
    answer.give(std::nullopt);
  }
}

const Pins& JobJudge::pins_for(const std::vector<records::PinText>& texts) {
  if (texts == last_texts_) return last_pins_;
  // Neither side may override the other. A pinned scheme pins its tag, so the order matters.
  records::narrowed(options_.pins, texts);
  Pins of_job = records::pins_from(texts);
  Pins pins = records::narrowed(of_job, records::pin_texts(options_.pins));
  last_texts_ = std::vector(texts);
  last_job_pins_ = std::move(of_job);
  last_pins_ = std::move(pins);
  return last_pins_;
}

// Looks at the file again if need be, since keys may have been added.
bool JobJudge::has_table(const TableIdentity& wanted) {
  if (!table_) return false;
  if (TableIdentity::of(*table_) == wanted) return true;
  try {
    std::shared_ptr<const KeyTable> current = KeyTable::open(options_.key_table);
    if (TableIdentity::of(*current) != wanted) return false;
    retire_dispatchers();
    table_ = std::move(current);
    log_->write(LogLevel::kInfo, "table_reloaded", {{"keys", table_->size()}});
    return true;
  } catch (const KeyTableError& error) {
    log_->write(LogLevel::kError, "table_unreadable", {{"error", error.what()}});
    return false;
  }
}

// Their jobs finish on the table that they named.
void JobJudge::retire_dispatchers() {
  for (const auto& [kind, dispatcher] : dispatchers_) dispatcher->shutdown();
  const SchedulerCounters last = counters();
  const std::lock_guard lock(mutex_);
  retired_ = last;
  dispatchers_.clear();
}

Dispatcher& JobJudge::dispatcher_for(bool each, bool with_table) {
  const std::pair kind(each, with_table);
  if (!dispatchers_.contains(kind)) {
    const DispatcherOptions options{.scheduler = options_.dispatcher.scheduler,
                                    .each = each,
                                    .keys = with_table ? table_ : nullptr};
    auto dispatcher = std::make_unique<Dispatcher>(*options_.kernel, options);
    const std::lock_guard lock(mutex_);
    dispatchers_.emplace(kind, std::move(dispatcher));
  }
  return *dispatchers_.at(kind);
}

}  // namespace pairlane::service
