// Results travel outside JetStream, so nothing piles up when a submitter dies. In return, a job's
// text is kept until its result is in, and sent again if that may have been lost.
#include "service/nats/submitter.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <random>
#include <utility>
#include <vector>

#include "records/results.h"
#include "service/nats/job_format.h"
#include "service/nats/work_queue.h"

namespace pairlane::service {
namespace {

using namespace std::chrono_literals;

constexpr Duration kRequestTimeout = 5s;
constexpr Duration kTurn = 100ms;
// How often the broker is asked whether it still has the jobs that we wait for.
constexpr Duration kAuditInterval = 2s;
constexpr size_t kMostJobBytes = size_t{1} << 20;
// No result's line is longer, so a job's results fit into one message.
constexpr size_t kMostVerdictBytes = 1024;

Time now() { return std::chrono::steady_clock::now(); }

// Tells this run's jobs from those of every other.
std::string random_run_name() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

struct Entry {
  std::string_view file;
  records::Label label;  // Those with a refusal are not sent.
};

struct Job {
  std::string id;
  std::vector<Entry> entries;
  size_t records_sent = 0;
  size_t input_bytes = 0;
  std::string text;
  bool cells = false;
  bool queued = false;  // As far as we know, the broker has it.
  bool answered = false;
  std::vector<RemoteVerdict> verdicts;
};

JobHeader header_for(const records::Judging& judging) {
  JobHeader header;
  header.pins = records::pin_texts(judging.pins);
  if (const auto table = judging.open_key_table()) header.table = TableIdentity::of(*table);
  header.each = judging.dispatcher.each;
  return header;
}

class Submitter final : public records::Sink {
 public:
  Submitter(const records::Judging& judging, const ServiceOptions& options, ResultListener listener)
      : options_(options.submitter),
        header_(header_for(judging)),
        pins_(judging.pins),
        listener_(std::move(listener)),
        broker_(options.broker, "pairlane submit", kRequestTimeout),
        queue_(broker_, options.broker.queue),
        job_bytes_(std::min(broker_.max_payload_bytes(), kMostJobBytes)),
        job_records_(std::clamp<size_t>(broker_.max_payload_bytes() / kMostVerdictBytes, 1,
                                        options_.job_records)) {
    queue_.create_missing_parts();
    queue_.listen_for_results(run_);
  }

  ~Submitter() override {
    try {
      if (!jobs_.empty() && broker_.is_connected()) queue_.withdraw_jobs(run_);
    } catch (const std::exception&) {
      return;  // They expire by themselves.
    }
  }

  // The record is read here as well as by the worker. So what `verify` would refuse is refused in
  // the same words, and does not have to travel.
  void add(std::string_view file, const records::RawRecord& record) override {
    Entry entry{.file = file, .label = {}};
    const bool travels = records::read_claim(record, pins_, entry.label).has_value();
    if (travels) append_to_open_job(record.value);
    open_.entries.push_back(std::move(entry));
    open_.input_bytes += record.bytes;
    if (open_.entries.size() >= job_records_ || open_.input_bytes >= job_bytes_) send_open_job();
  }

  // Results too are noticed only in a turn.
  [[nodiscard]] std::optional<Time> catch_up_by() const override {
    if (open_.entries.empty() && jobs_.empty()) return std::nullopt;
    return caught_up_ + kLinger;
  }

  void catch_up() override {
    send_open_job();
    take_a_turn(Duration::zero());
    caught_up_ = now();
  }

  void drain() override {
    send_open_job();
    while (!jobs_.empty()) take_a_turn(kTurn);
  }

 private:
  void append_to_open_job(const Value& record) {
    line_.clear();
    append_record_line(line_, record);
    const bool fits = open_.text.size() + line_.size() <= job_bytes_;
    if (open_.records_sent > 0 && (!fits || open_.cells != has_cells(record))) send_open_job();
    if (open_.records_sent == 0) {
      open_.cells = header_.cells = has_cells(record);
      open_.text = header_line(header_);
    }
    open_.text += line_;
    ++open_.records_sent;
  }

  void send_open_job() {
    if (open_.entries.empty()) return;
    while (jobs_.size() >= options_.jobs_in_flight ||
           bytes_in_flight_ >= options_.jobs_in_flight * kMostJobBytes) {
      take_a_turn(kTurn);
    }
    if (jobs_.empty()) last_progress_ = now();
    Job& job = jobs_.emplace_back(std::exchange(open_, {}));
    job.id = fmt::format("{}.{}", run_, jobs_made_++);
    job.answered = job.records_sent == 0;
    bytes_in_flight_ += job.input_bytes;
    take_a_turn(Duration::zero());
  }

  void take_a_turn(Duration wait) {
    try {
      keep_jobs_queued();
    } catch (const BrokerError& error) {
      trouble_ = error.what();
    }
    bool progressed = false;
    while (const auto result = queue_.next_result(std::exchange(wait, Duration::zero()))) {
      progressed = file_result(*result) || progressed;
    }
    // The time that our own output takes is not the workers' silence.
    if (report_answered_jobs() || progressed) last_progress_ = now();
    const Duration silence = now() - std::max(last_progress_, last_sign_of_life_);
    if (!jobs_.empty() && silence >= options_.timeout) give_up();
  }

  void keep_jobs_queued() {
    if (!broker_.is_connected()) throw BrokerError("the connection to the broker is lost");
    // Results may have come while we were away, and the broker may have lost its streams.
    if (const uint64_t count = broker_.reconnections(); count != reconnections_) {
      reconnections_ = count;
      trouble_ = "the connection to the broker was lost";
      for (Job& job : jobs_) job.queued = false;
    }
    if (!trouble_.empty()) queue_.create_missing_parts();
    if (now() >= std::max(last_audit_, last_progress_) + kAuditInterval) audit();
    for (Job& job : jobs_) {
      if (job.answered || job.queued) continue;
      const Time started = now();
      queue_.publish_job(job.id, job.text);
      last_progress_ += now() - started;  // No worker could have begun.
      job.queued = true;
    }
    trouble_.clear();
  }

  // A job that has left the queue without our seeing its result must go again.
  void audit() {
    last_audit_ = now();
    const std::set<std::string> present = queue_.unacknowledged_jobs(run_);
    while (const auto result = queue_.next_result(Duration::zero())) {
      if (file_result(*result)) last_progress_ = now();
    }
    for (Job& job : jobs_) job.queued = job.queued && present.contains(job.id);
  }

  // Returns whether it is news: a job may be done twice.
  bool file_result(const Delivery& result) {
    if (result.is_sign_of_life()) last_sign_of_life_ = now();
    const auto job = std::ranges::find(jobs_, result.job_id(), &Job::id);
    if (job == jobs_.end() || job->answered) return false;
    try {
      job->verdicts = read_result(result.text(), job->records_sent);
      job->answered = true;
      queue_.discard_pieces(job->id, job->text.size());
    } catch (const FormatError& error) {
      throw std::runtime_error(fmt::format("a worker's result cannot be read: {}", error.what()));
    } catch (const BrokerError& error) {
      trouble_ = error.what();  // The pieces expire by themselves.
    }
    return true;
  }

  bool report_answered_jobs() {
    if (jobs_.empty() || !jobs_.front().answered) return false;
    for (; !jobs_.empty() && jobs_.front().answered; jobs_.pop_front()) {
      report(jobs_.front());
      bytes_in_flight_ -= jobs_.front().input_bytes;
    }
    listener_.on_pause();
    return true;
  }

  void report(Job& job) {
    auto next_verdict = job.verdicts.begin();
    for (auto& [file, label] : job.entries) {
      if (!label.refusal) {
        const RemoteVerdict& verdict = *next_verdict++;
        if (verdict.scheme) label.scheme = verdict.scheme;  // The worker may have pins of its own.
        if (verdict.reason != Reason::kValid)
          label.refusal.emplace(verdict.reason, verdict.message);
      }
      listener_.on_result(
          file, label,
          label.refusal ? records::outcome_of(*label.refusal) : Outcome{Reason::kValid});
    }
    records_reported_ += job.entries.size();
  }

  [[noreturn]] void give_up() const {
    throw std::runtime_error(
        fmt::format("no result came for {:g} s ({}); records reported until then: {}",
                    std::chrono::duration<double>(options_.timeout).count(),
                    trouble_.empty() ? "is a worker running?" : trouble_, records_reported_));
  }

  const SubmitterOptions options_;
  JobHeader header_;
  const Pins pins_;
  const ResultListener listener_;
  const Broker broker_;
  WorkQueue queue_;
  const size_t job_bytes_;
  const size_t job_records_;
  const std::string run_ = random_run_name();

  Job open_;
  std::string line_;
  std::deque<Job> jobs_;  // Sent and not yet reported, oldest first.
  size_t bytes_in_flight_ = 0;
  uint64_t jobs_made_ = 0;
  uint64_t records_reported_ = 0;

  uint64_t reconnections_ = 0;
  std::string trouble_;  // What is wrong with the broker, if anything.
  Time last_progress_ = now();
  Time last_sign_of_life_;
  Time last_audit_;
  Time caught_up_;
};

}  // namespace

std::unique_ptr<records::Sink> open_submitter(const records::Judging& judging,
                                              const ServiceOptions& options,
                                              ResultListener listener) {
  return std::make_unique<Submitter>(judging, options, std::move(listener));
}

}  // namespace pairlane::service
