#include "service/nats/worker.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <new>
#include <thread>
#include <utility>

#include "schemes/self_test.h"
#include "service/nats/job_judge.h"
#include "service/nats/monitor.h"
#include "service/nats/work_queue.h"
#include "service/signals.h"

namespace pairlane::service {
namespace {

using namespace std::chrono_literals;

constexpr Duration kWorkerRequestTimeout = 5s;
// The longest that the main loop waits for anything, and so for a signal to take effect.
constexpr Duration kWorkerTurn = 500ms;
// Far below kRedeliverAfter, since a submitter's timeout may be too.
constexpr Duration kProgressInterval = 250ms;
// Of jobs that failed together or were lost together, one may be at fault.
constexpr uint64_t kMostDeliveriesInCompany = 2;
// Few records can be much text, and much work.
constexpr size_t kBytesHeldPerThread = size_t{2} << 20;

// The broker hands a job out again at once if it is handed back, and later if it is dropped.
enum class Fate : uint8_t { kDone, kHandedBack, kDropped };

// The jobs that this worker has taken and not yet acknowledged. A thread of its own tells the
// broker and the submitters that they are alive, whatever the others are busy with.
class HeldJobs {
 public:
  struct Job {
    Delivery delivery;
    size_t bytes = 0;
  };
  using Handle = std::list<Job>::iterator;

  explicit HeldJobs(const WorkQueue& queue) : queue_(&queue) {}

  // It takes no lock, since a stalled broker can hold up whoever has that.
  [[nodiscard]] size_t size() const { return count_; }

  Handle add(Delivery delivery, size_t bytes) {
    const std::lock_guard lock(mutex_);
    const auto job = jobs_.insert(jobs_.end(), {std::move(delivery), bytes});
    bytes_ += bytes;
    ++count_;
    return job;
  }

  void remove(Handle job, Fate fate) {
    const std::lock_guard lock(mutex_);
    if (fate == Fate::kDone) job->delivery.acknowledge();
    if (fate == Fate::kHandedBack) job->delivery.hand_back();
    bytes_ -= job->bytes;
    jobs_.erase(job);
    --count_;
    removed_.notify_all();
  }

  // Whether `has_room(bytes held)` comes true within a turn.
  bool wait_for(const std::function<bool(size_t)>& has_room) {
    std::unique_lock lock(mutex_);
    return removed_.wait_for(lock, kWorkerTurn, [&] { return has_room(bytes_); });
  }

  void wait_until_left(size_t count) {
    std::unique_lock lock(mutex_);
    removed_.wait(lock, [&] { return jobs_.size() <= count; });
  }

 private:
  void report_progress(const std::stop_token& stop) {
    std::condition_variable_any timer;
    std::unique_lock lock(mutex_);
    while (!timer.wait_for(lock, stop, kProgressInterval, [&] { return stop.stop_requested(); })) {
      try {
        for (Job& job : jobs_) {
          job.delivery.report_progress();
          queue_->publish_sign_of_life(job.delivery);
        }
      } catch (const std::bad_alloc&) {
        continue;  // A large record has taken it all, for the moment.
      }
    }
  }

  const WorkQueue* queue_;
  std::mutex mutex_;
  std::condition_variable removed_;
  std::list<Job> jobs_;
  std::atomic<size_t> count_ = 0;
  size_t bytes_ = 0;
  std::jthread reporter_{[this](const std::stop_token& stop) { report_progress(stop); }};
};

class Worker {
 public:
  Worker(const Broker& broker, const std::string& queue, const records::Judging& judging, Log& log)
      : broker_(&broker), log_(&log), queue_(broker, queue), held_(queue_), judge_(judging, log) {
    join_queue();
    queue_.listen_for_jobs();
  }

  [[nodiscard]] size_t threads() const { return judge_.threads(); }

  // Any thread may call these two.
  [[nodiscard]] bool has_joined() const { return joined_; }
  void read_metrics(Readings& readings) const {
    judge_.read_metrics(readings);
    readings.add_gauge("pairlane_worker_joined", "1 while the worker has its broker and its queue",
                       joined_ ? 1 : 0);
    readings.add_gauge("pairlane_worker_jobs_held", "Jobs taken and not yet answered",
                       held_.size());
    readings.add_counter("pairlane_worker_jobs_taken_total", "Jobs taken", jobs_taken_);
  }

  void take_a_turn() {
    try {
      if (!broker_->is_connected()) throw BrokerError("the connection to the broker is lost");
      if (!joined_ || reconnections_ != broker_->reconnections()) join_queue();
      const auto has_room = [this](size_t bytes) {
        return bytes < most_bytes_held() && judge_.is_hungry();
      };
      if (!held_.wait_for(has_room)) return;
      if (std::optional<Delivery> job = queue_.next_job(kWorkerTurn)) start(std::move(*job));
    } catch (const BrokerError& error) {
      if (joined_) log_->write(LogLevel::kWarning, "queue_lost", {{"error", error.what()}});
      joined_ = false;
      std::this_thread::sleep_for(kWorkerTurn / 5);
    } catch (const std::bad_alloc&) {
      std::this_thread::sleep_for(kWorkerTurn / 5);  // The jobs in hand will free some.
    }
  }

  void finish_its_jobs() { held_.wait_until_left(0); }

 private:
  [[nodiscard]] size_t most_bytes_held() const { return (threads() + 1) * kBytesHeldPerThread; }

  // A broker that has restarted may have lost its streams.
  void join_queue() {
    reconnections_ = broker_->reconnections();
    queue_.create_missing_parts();
    joined_ = true;
    log_->write(LogLevel::kInfo, "queue_joined");
  }

  // A job that may exhaust the memory runs alone, so that it takes no other with it.
  void start(Delivery delivery) {
    const size_t bytes = queue_.expected_bytes(delivery);
    const uint64_t deliveries = delivery.deliveries();
    const bool runs_alone = bytes >= most_bytes_held() || deliveries > kMostDeliveriesInCompany;
    log_->write(LogLevel::kDebug, "job_taken", {{"job", delivery.job_id()}, {"bytes", bytes}});
    ++jobs_taken_;

    const auto job = held_.add(std::move(delivery), runs_alone ? most_bytes_held() : bytes);
    // It is small enough for std::function to take without allocating.
    const auto give = [this, job](const std::optional<std::string>& result) {
      held_.remove(job, result ? publish(job->delivery.job_id(), *result) : Fate::kHandedBack);
    };
    const JobJudge::Answer answer = {.give = give, .is_final = runs_alone};
    if (deliveries >= kMostDeliveries) {
      judge_.refuse(Reason::kInternalError,
                    "every worker that took this job was lost, perhaps for lack of memory", answer);
      return;
    }
    if (runs_alone) held_.wait_until_left(1);
    try {
      if (std::optional<std::string> text = queue_.whole_text(job->delivery)) {
        judge_.start(std::move(*text), answer);
      } else {
        held_.remove(job, Fate::kDone);
      }
    } catch (const std::bad_alloc&) {
      judge_.give_up_for_memory(answer);
    } catch (const BrokerError&) {
      held_.remove(job, Fate::kDropped);
      throw;
    }
  }

  Fate publish(const std::string& job_id, const std::string& result) {
    try {
      queue_.publish_result(job_id, result);
      log_->write(LogLevel::kDebug, "job_done", {{"job", job_id}});
      return Fate::kDone;
    } catch (const std::exception& error) {
      log_->write(LogLevel::kWarning, "result_lost", {{"job", job_id}, {"error", error.what()}});
      return Fate::kDropped;
    }
  }

  const Broker* broker_;
  Log* log_;
  WorkQueue queue_;
  std::atomic<bool> joined_ = false;
  std::atomic<uint64_t> jobs_taken_ = 0;
  uint64_t reconnections_ = 0;
  HeldJobs held_;
  JobJudge judge_;  // Last: it finishes its jobs as it goes.
};

}  // namespace

void work(const records::Judging& judging, const ServiceOptions& options, Log& log,
          const std::function<void()>& ready) {
  std::atomic<bool> stop_requested = false;
  const StopSignals signals([&stop_requested] { stop_requested = true; });
  self_test(*judging.kernel);
  const Broker broker(options.broker, "pairlane worker", kWorkerRequestTimeout);
  {
    Worker worker(broker, options.broker.queue, judging, log);
    std::optional<Monitor> monitor;
    if (!options.monitor_address.empty()) {
      monitor.emplace(
          options.monitor_address,
          Monitor::Probes{.read = [&](Readings& readings) { worker.read_metrics(readings); },
                          .is_ready = [&] { return !stop_requested && worker.has_joined(); }},
          log);
    }
    ready();
    log.write(LogLevel::kInfo, "ready",
              {{"queue", options.broker.queue},
               {"version", PAIRLANE_VERSION},
               {"kernel", judging.kernel->name},
               {"threads", worker.threads()}});
    while (!stop_requested) worker.take_a_turn();
    log.write(LogLevel::kInfo, "stopping");
    worker.finish_its_jobs();
  }
  if (broker.is_connected()) {
    NATS(natsConnection_FlushTimeout)(broker.connection(), in_milliseconds(kWorkerRequestTimeout));
  }
  log.write(LogLevel::kInfo, "stopped");
}

}  // namespace pairlane::service
