#include "service/api/judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "records/results.h"
#include "records/warnings.h"
#include "scheduler/ticket.h"
#include "service/api/body.h"
#include "service/api/memory_meter.h"
#include "service/api/query.h"

namespace pairlane::service {
namespace {

// The most that the I/O thread parses itself, which saves small requests a hand-over.
constexpr size_t kInlineBytes = size_t{64} << 10;
constexpr size_t kInlineRecords = 128;
// Up to this size, such as that of a few blobs, a body does not wait for larger ones to be parsed.
constexpr size_t kMediumBytes = size_t{2} << 20;

// Costs are in verifications. A request dearer than the first is of low priority unless it asks
// for another, and one dearer than the second in any case: it would fill the others' queue.
constexpr size_t kBulkCost = 128;
constexpr size_t kAlwaysBulkCost = 1024;

struct VerifyRoute : records::Verifying {
  static constexpr Route kRoute = Route::kVerify;
  static constexpr size_t kResultTextBytes = 512;
  static size_t cost(const Job& job) { return estimated_cost(job); }
  static Outcome outcome(const Result& result) { return result; }
  static void append(std::string& out, const records::Label& label, const Result& result,
                     records::WarningLedger& ledger) {
    records::append_json_result(out, label, result, ledger.warnings_on(label, result));
  }
};

struct PairRoute : records::Pairing {
  static constexpr Route kRoute = Route::kPair;
  static constexpr size_t kResultTextBytes = 4096;
  static size_t cost(const Job& /*job*/) { return 1; }
  static Outcome outcome(const Result& result) { return result.outcome; }
  static void append(std::string& out, const records::Label& label, const Result& result,
                     records::WarningLedger& /*ledger*/) {
    records::append_json_result(out, label, result);
  }
};

// What a record takes beyond its own text, however short that is.
template <class Task>
constexpr size_t kBytesPerRecord = sizeof(records::Label) + sizeof(typename Task::Job) +
                                   sizeof(typename Task::Result) + Task::kResultTextBytes;

Priority priority_for(size_t cost, std::optional<Priority> asked, bool is_pipelined) {
  if (cost > kAlwaysBulkCost) return Priority::kLow;
  // Nothing overtakes urgent requests, so a connection may have only one at a time.
  if (is_pipelined && asked == Priority::kHigh && cost <= kUrgentCost) return Priority::kNormal;
  return asked.value_or(cost > kBulkCost ? Priority::kLow : Priority::kNormal);
}

template <class Task>
bool has_expired(const typename Task::Result& result) {
  return Task::outcome(result).reason == Reason::kDeadline;
}

// There is a result for each label that has no refusal.
template <class Task>
Response render(Layout layout, const std::vector<records::Label>& labels,
                const std::vector<typename Task::Result>& results, Metrics& metrics) {
  // The queue turns a request away whole, so the first result speaks for all.
  if (!results.empty() && Task::outcome(results[0]).reason == Reason::kOverloaded) {
    return overloaded("the queue is full").response();
  }

  Response response;
  if (layout == Layout::kLines) response.media_type = kLinesMediaType;
  std::string& text = response.body;
  VerdictCounts counts{};
  records::WarningLedger ledger;
  auto result = results.begin();
  if (layout == Layout::kArray) text += '[';
  for (const records::Label& label : labels) {
    if (&label != labels.data()) text += layout == Layout::kArray ? ',' : '\n';
    const Outcome outcome =
        label.refusal ? records::outcome_of(*label.refusal) : Task::outcome(*result);
    ++counts.at(static_cast<size_t>(outcome.verdict()));
    if (label.refusal) {
      records::append_json_result(text, label, outcome, ledger.warnings_on(label, outcome));
    } else {
      Task::append(text, label, *result++, ledger);
    }
  }
  text += layout == Layout::kArray ? "]\n" : "\n";
  metrics.count_records(Task::kRoute, counts);
  return response;
}

}  // namespace

Judge::Judge(const records::Judging& judging, size_t max_records, Dispatcher& dispatcher,
             Metrics& metrics, Mailbox& mailbox)
    : judging_(&judging),
      max_records_(max_records),
      dispatcher_(&dispatcher),
      metrics_(&metrics),
      mailbox_(&mailbox) {}

void Judge::verify(const std::shared_ptr<Exchange>& exchange) { start<VerifyRoute>(exchange); }
void Judge::pair(const std::shared_ptr<Exchange>& exchange) { start<PairRoute>(exchange); }

template <class Task>
void Judge::start(const std::shared_ptr<Exchange>& exchange) {
  const size_t inline_records = std::min(kInlineRecords, max_records_);
  if (exchange->body.size() <= kInlineBytes && submit<Task>(exchange, inline_records)) return;

  TaskThread& parser = exchange->body.size() <= kMediumBytes ? medium_bodies_ : large_bodies_;
  parser.post([this, exchange] {
    try {
      if (exchange->abandoned || submit<Task>(exchange, max_records_)) return;
      throw Problem(Status::kContentTooLarge, "too_many_records",
                    fmt::format("a request may hold {} records at most", max_records_));
    } catch (const std::exception& error) {
      // At once, or the bodies that wait behind it would all be refused for the same shortage.
      std::string().swap(exchange->body);
      exchange->memory.set(0);
      mailbox_->post(exchange, response_to(error));
    }
  });
}

// Returns false, having submitted nothing, if there are more records than that.
template <class Task>
bool Judge::submit(const std::shared_ptr<Exchange>& exchange, size_t most_records) {
  const auto query = read_query(exchange->head.query, judging_->*Task::kPins);
  const std::string& body = exchange->body;
  const Layout layout = layout_of(exchange->head.media_type, body);

  std::vector<records::Label> labels;
  std::vector<typename Task::Job> jobs;
  size_t cost = 0;
  MemoryMeter meter(*exchange, layout);
  const auto add = [&](const records::RawRecord& record) {
    if (labels.size() == most_records) return false;
    meter.add(record, kBytesPerRecord<Task>);
    if (auto job = Task::kRead(record, query.pins, labels.emplace_back())) {
      const size_t own_cost = Task::cost(*job);
      cost += own_cost;
      meter.add_job(own_cost);
      jobs.push_back(std::move(*job));
    }
    return true;
  };
  if (!for_each_record(body, layout, Task::kDialect(), add)) return false;
  if (labels.empty() && layout != Layout::kArray) {
    throw Problem(Status::kBadRequest, "no_records", "the body is empty");
  }
  meter.start_work(dispatcher_->threads());

  SubmitOptions how{.priority = priority_for(cost, query.priority, exchange->is_pipelined),
                    .when_full = WhenFull::kRefuse};
  if (query.deadline) how.deadline = exchange->arrived + *query.deadline;
  // The completion lives as long as the jobs, which a shared batch may keep beyond their deadline.
  // So it owns their memory, and then must not leave the ringing to its sender.
  auto answer = [exchange, layout, labels = std::move(labels), metrics = metrics_,
                 mailbox = mailbox_, memory = exchange->memory.hand_over(),
                 sender = Mailbox::Sender(*mailbox_)](
                    const std::vector<typename Task::Result>& results) mutable {
    if (exchange->abandoned) return;
    try {
      Response response = render<Task>(layout, labels, results, *metrics);
      exchange->memory.set(response.body.size());
      sender.post(exchange, std::move(response));
    } catch (const std::exception& error) {
      sender.post(exchange, response_to(error));
    }
    if (std::ranges::any_of(results, has_expired<Task>)) mailbox->ring();
  };
  const RequestId id = (dispatcher_->*Task::kSubmit)(std::move(jobs), std::move(answer), how).id;
  // Either the I/O thread sees the id when the client goes, or this thread sees that it has gone.
  exchange->scheduled_as = id;
  if (exchange->abandoned) dispatcher_->cancel(id);
  return true;
}

}  // namespace pairlane::service
