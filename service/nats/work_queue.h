// Jobs and their results as NATS subjects and JetStream streams. docs/reference/workers.md gives
// the layout.
#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "service/nats/broker.h"

namespace pairlane::service {

// A job goes to another worker when its own has been silent this long.
inline constexpr std::chrono::seconds kRedeliverAfter{5};
// The broker hands a job out no more often, so that one which kills its worker does not kill all.
inline constexpr int kMostDeliveries = 8;

// A job or a result. One thread at a time may use it.
class Delivery {
 public:
  // Takes ownership. The id is what follows the prefix in the message's subject.
  Delivery(natsMsg* message, size_t prefix_bytes);

  // "RUN.NUMBER"
  [[nodiscard]] const std::string& job_id() const { return job_id_; }
  [[nodiscard]] std::string_view text() const;

  // For a job: how often the broker has handed it out, this time included.
  [[nodiscard]] uint64_t deliveries() const;
  // Whether this is no result, but a worker's word that it is busy with a job of the run.
  [[nodiscard]] bool is_sign_of_life() const;

  // For jobs. If one fails, the job is merely done twice, or later.
  void report_progress() const { NATS(natsMsg_InProgress)(message_.get(), nullptr); }
  void hand_back() const { NATS(natsMsg_Nak)(message_.get(), nullptr); }
  void acknowledge() const { NATS(natsMsg_Ack)(message_.get(), nullptr); }

 private:
  NatsHandle<natsMsg> message_;
  std::string job_id_;
};

// Every method throws BrokerError when the broker fails or is away.
class WorkQueue {
 public:
  WorkQueue(const Broker& broker, std::string name);

  // Creates the streams and the consumer. Any that exist are left as their operator made them.
  void create_missing_parts();

  // For a submitter, whose jobs' ids all start with its `run`.
  void listen_for_results(const std::string& run);
  void publish_job(const std::string& job_id, std::string_view text);
  std::optional<Delivery> next_result(Duration timeout);
  // The ids of the run's jobs that no worker has acknowledged.
  std::set<std::string> unacknowledged_jobs(const std::string& run);
  void withdraw_jobs(const std::string& run);
  // Frees what a job too large for one message left on the broker.
  void discard_pieces(const std::string& job_id, size_t job_bytes);

  // For a worker. Only the const methods may be called on other threads.
  // Listen only once: the subscription outlasts reconnections, and its deliveries point into it.
  void listen_for_jobs();
  std::optional<Delivery> next_job(Duration timeout);
  // Roughly the length of whole_text().
  [[nodiscard]] size_t expected_bytes(const Delivery& job) const;
  // The job's text, put together if need be. Empty if its submitter has withdrawn the pieces.
  // Throws std::bad_alloc if it does not fit.
  std::optional<std::string> whole_text(const Delivery& job);
  // Tells the job's submitter to keep waiting. It may be lost, and never throws BrokerError.
  void publish_sign_of_life(const Delivery& job) const;
  void publish_result(const std::string& job_id, std::string_view text) const;

 private:
  void create_stream(std::string_view kind, jsRetentionPolicy retention);
  void create_consumer();
  void publish(const std::string& subject, std::string_view text);
  void purge(std::string_view kind, const std::string& filter);
  // A piece is fetched in base64, which must fit into a message too.
  [[nodiscard]] size_t piece_bytes() const { return broker_->max_payload_bytes() / 2; }
  [[nodiscard]] std::string stream(std::string_view kind) const;
  [[nodiscard]] std::string subject(std::string_view kind, std::string_view rest) const;

  const Broker* broker_;
  std::string name_;
  NatsHandle<natsSubscription> subscription_;
};

}  // namespace pairlane::service
