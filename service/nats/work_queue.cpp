#include "service/nats/work_queue.h"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <utility>

#include "fields/text.h"

namespace pairlane::service {
namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

constexpr std::string_view kJobs = "jobs";
constexpr std::string_view kPieces = "pieces";
constexpr std::string_view kResults = "results";
constexpr const char* kConsumer = "workers";

// A job whose text is in pieces consists of this and their number.
constexpr std::string_view kPiecesMark = "pieces ";
// In a result's subject, where a job's number would be.
constexpr std::string_view kBusyMark = ".busy";

// For what a killed submitter leaves behind.
constexpr nanoseconds kLongestStay = 1h;
constexpr int kMostWorkers = 65536;

// Empty if the job is whole.
std::optional<uint64_t> count_pieces(const Delivery& job) {
  if (!job.text().starts_with(kPiecesMark)) return std::nullopt;
  const uint64_t count = parse_decimal(job.text().substr(kPiecesMark.size())).value_or(0);
  return std::min<uint64_t>(count, UINT32_MAX);
}

}  // namespace

Delivery::Delivery(natsMsg* message, size_t prefix_bytes) : message_(message) {
  const std::string_view subject = NATS(natsMsg_GetSubject)(message);
  job_id_ = subject.substr(std::min(prefix_bytes, subject.size()));
}

std::string_view Delivery::text() const {
  return {NATS(natsMsg_GetData)(message_.get()),
          static_cast<size_t>(NATS(natsMsg_GetDataLength)(message_.get()))};
}

uint64_t Delivery::deliveries() const {
  jsMsgMetaData* facts = nullptr;
  if (NATS(natsMsg_GetMetaData)(&facts, message_.get()) != NATS_OK) return 1;
  return NatsHandle<jsMsgMetaData>(facts)->NumDelivered;
}

bool Delivery::is_sign_of_life() const { return job_id_.ends_with(kBusyMark); }

WorkQueue::WorkQueue(const Broker& broker, std::string name)
    : broker_(&broker), name_(std::move(name)) {}

void WorkQueue::create_missing_parts() {
  create_stream(kJobs, js_WorkQueuePolicy);
  create_stream(kPieces, js_LimitsPolicy);
  create_consumer();
}

void WorkQueue::create_stream(std::string_view kind, jsRetentionPolicy retention) {
  const std::string name = stream(kind);
  jsStreamInfo* info = nullptr;
  natsStatus status =
      NATS(js_GetStreamInfo)(&info, broker_->jetstream(), name.c_str(), nullptr, nullptr);
  NATS(jsStreamInfo_Destroy)(info);
  if (status == NATS_NO_RESPONDERS) {
    throw BrokerError("the NATS broker has no JetStream; start it as nats-server -js");
  }
  if (status == NATS_NOT_FOUND) {
    const std::string filter = subject(kind, ">");
    const char* subjects = filter.c_str();
    jsStreamConfig config;
    NATS(jsStreamConfig_Init)(&config);
    config.Name = name.c_str();
    config.Subjects = &subjects;
    config.SubjectsLen = 1;
    config.Retention = retention;
    config.Storage = js_FileStorage;
    config.MaxAge = kLongestStay.count();
    jsErrCode code{};
    status = NATS(js_AddStream)(nullptr, broker_->jetstream(), &config, nullptr, &code);
    if (code == JSStreamNameExistErr) return;  // Another client was quicker.
  }
  require_ok(status, "set up the stream " + name);
}

void WorkQueue::create_consumer() {
  const std::string jobs = stream(kJobs);
  const auto look_up = [&] {
    jsConsumerInfo* info = nullptr;
    const natsStatus status = NATS(js_GetConsumerInfo)(&info, broker_->jetstream(), jobs.c_str(),
                                                       kConsumer, nullptr, nullptr);
    NATS(jsConsumerInfo_Destroy)(info);
    return status;
  };
  natsStatus status = look_up();
  if (status == NATS_NOT_FOUND) {
    jsConsumerConfig config;
    NATS(jsConsumerConfig_Init)(&config);
    config.Durable = kConsumer;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = nanoseconds(kRedeliverAfter).count();
    config.MaxDeliver = kMostDeliveries;
    config.MaxWaiting = kMostWorkers;
    config.MaxAckPending = -1;  // Each worker limits what it takes.
    status = NATS(js_AddConsumer)(nullptr, broker_->jetstream(), jobs.c_str(), &config, nullptr,
                                  nullptr);
    if (status != NATS_OK && look_up() == NATS_OK) return;  // Another client was quicker.
  }
  require_ok(status, "set up the consumer of " + jobs);
}

void WorkQueue::listen_for_results(const std::string& run) {
  natsSubscription* subscription = nullptr;
  require_ok(NATS(natsConnection_SubscribeSync)(&subscription, broker_->connection(),
                                                subject(kResults, run + ".*").c_str()),
             "subscribe to results");
  subscription_.reset(subscription);
}

void WorkQueue::publish_job(const std::string& job_id, std::string_view text) {
  if (text.size() <= broker_->max_payload_bytes()) {
    publish(subject(kJobs, job_id), text);
    return;
  }
  size_t count = 0;
  for (; count * piece_bytes() < text.size(); ++count) {
    publish(subject(kPieces, fmt::format("{}.{}", job_id, count)),
            text.substr(count * piece_bytes(), piece_bytes()));
  }
  publish(subject(kJobs, job_id), fmt::format("{}{}", kPiecesMark, count));
}

std::optional<Delivery> WorkQueue::next_result(Duration timeout) {
  if (timeout <= Duration::zero()) {
    int waiting = 0;
    NATS(natsSubscription_GetPending)(subscription_.get(), &waiting, nullptr);
    if (waiting == 0) return std::nullopt;
  }
  natsMsg* message = nullptr;
  const natsStatus status =
      NATS(natsSubscription_NextMsg)(&message, subscription_.get(), in_milliseconds(timeout));
  // A slow consumer has lost results, whose jobs will be sent again.
  if (status == NATS_TIMEOUT || status == NATS_SLOW_CONSUMER) return std::nullopt;
  require_ok(status, "receive results");
  return Delivery(message, subject(kResults, "").size());
}

std::set<std::string> WorkQueue::unacknowledged_jobs(const std::string& run) {
  const std::string filter = subject(kJobs, run + ".*");
  jsOptions options;
  NATS(jsOptions_Init)(&options);
  options.Stream.Info.SubjectsFilter = filter.c_str();
  jsStreamInfo* info = nullptr;
  require_ok(
      NATS(js_GetStreamInfo)(&info, broker_->jetstream(), stream(kJobs).c_str(), &options, nullptr),
      "list the queued jobs");
  const NatsHandle<jsStreamInfo> owner(info);

  std::set<std::string> ids;
  const size_t prefix_bytes = subject(kJobs, "").size();
  const jsStreamStateSubjects* subjects = info->State.Subjects;
  for (int i = 0; subjects != nullptr && i < subjects->Count; ++i) {
    ids.emplace(std::string_view(subjects->List[i].Subject).substr(prefix_bytes));
  }
  return ids;
}

void WorkQueue::withdraw_jobs(const std::string& run) {
  purge(kJobs, run + ".>");
  purge(kPieces, run + ".>");
}

void WorkQueue::discard_pieces(const std::string& job_id, size_t job_bytes) {
  if (job_bytes > broker_->max_payload_bytes()) purge(kPieces, job_id + ".*");
}

void WorkQueue::listen_for_jobs() {
  const std::string jobs = stream(kJobs);
  jsSubOptions options;
  NATS(jsSubOptions_Init)(&options);
  options.Stream = jobs.c_str();
  options.Consumer = kConsumer;
  natsSubscription* subscription = nullptr;
  require_ok(
      NATS(js_PullSubscribe)(&subscription, broker_->jetstream(), subject(kJobs, ">").c_str(),
                             kConsumer, nullptr, &options, nullptr),
      "subscribe to jobs");
  subscription_.reset(subscription);
}

std::optional<Delivery> WorkQueue::next_job(Duration timeout) {
  natsMsgList list{};
  const natsStatus status = NATS(natsSubscription_Fetch)(&list, subscription_.get(), 1,
                                                         in_milliseconds(timeout), nullptr);
  const NatsHandle<natsMsgList> owner(&list);
  if (status == NATS_TIMEOUT) return std::nullopt;
  require_ok(status, "fetch a job");
  if (list.Count == 0) return std::nullopt;
  return Delivery(std::exchange(list.Msgs[0], nullptr), subject(kJobs, "").size());
}

size_t WorkQueue::expected_bytes(const Delivery& job) const {
  const std::optional<uint64_t> count = count_pieces(job);
  return count ? *count * piece_bytes() : job.text().size();
}

std::optional<std::string> WorkQueue::whole_text(const Delivery& job) {
  const std::optional<uint64_t> count = count_pieces(job);
  if (!count) return std::string(job.text());
  // All at once, so that it is this which fails, and not the library in the middle of a message.
  std::string text;
  text.reserve(expected_bytes(job));
  for (uint64_t i = 0; i < *count; ++i) {
    const std::string address = subject(kPieces, fmt::format("{}.{}", job.job_id(), i));
    natsMsg* piece = nullptr;
    const natsStatus status = NATS(js_GetLastMsg)(
        &piece, broker_->jetstream(), stream(kPieces).c_str(), address.c_str(), nullptr, nullptr);
    if (status == NATS_NOT_FOUND) return std::nullopt;
    if (status == NATS_NO_MEMORY) throw std::bad_alloc();
    require_ok(status, "fetch a piece of a job");
    text += Delivery(piece, 0).text();
  }
  return text;
}

void WorkQueue::publish_sign_of_life(const Delivery& job) const {
  const std::string run = job.job_id().substr(0, job.job_id().find('.'));
  NATS(natsConnection_Publish)(broker_->connection(),
                               subject(kResults, run).append(kBusyMark).c_str(), nullptr, 0);
}

void WorkQueue::publish_result(const std::string& job_id, std::string_view text) const {
  require_ok(NATS(natsConnection_Publish)(broker_->connection(), subject(kResults, job_id).c_str(),
                                          text.data(), static_cast<int>(text.size())),
             "publish a result");
}

void WorkQueue::publish(const std::string& subject, std::string_view text) {
  require_ok(NATS(js_Publish)(nullptr, broker_->jetstream(), subject.c_str(), text.data(),
                              static_cast<int>(text.size()), nullptr, nullptr),
             "queue a job");
}

void WorkQueue::purge(std::string_view kind, const std::string& filter) {
  const std::string subjects = subject(kind, filter);
  jsOptions options;
  NATS(jsOptions_Init)(&options);
  options.Stream.Purge.Subject = subjects.c_str();
  require_ok(NATS(js_PurgeStream)(broker_->jetstream(), stream(kind).c_str(), &options, nullptr),
             "purge " + subjects);
}

std::string WorkQueue::stream(std::string_view kind) const {
  return fmt::format("{}_{}", name_, kind);
}

std::string WorkQueue::subject(std::string_view kind, std::string_view rest) const {
  return fmt::format("{}.{}.{}", name_, kind, rest);
}

}  // namespace pairlane::service
