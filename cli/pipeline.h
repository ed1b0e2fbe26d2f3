// Streams records through a dispatcher in bounded memory, and reports them in input order.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/report.h"
#include "records/results.h"
#include "records/sink.h"
#include "scheduler/dispatcher.h"

namespace pairlane::cli {

// One thread adds records, which go out in chunks. Whichever thread completes the oldest chunk
// reports it, so results appear even while the adding thread waits for input. When the report
// fails, nothing more is reported, and the next catch_up() or drain() throws its error.
template <class Job, class Result>
class Pipeline final : public records::Sink {
 public:
  using Read = std::function<std::optional<Job>(const records::RawRecord&, records::Label&)>;
  using Submit = std::function<void(std::vector<Job>, Completion<Result>)>;

  Pipeline(Read read, Submit submit, size_t max_batch, size_t threads, Report& report)
      : read_(std::move(read)),
        submit_(std::move(submit)),
        chunk_records_(std::max(max_batch, kFewestChunkRecords)),
        chunks_in_flight_(2 * threads),
        report_(&report) {}

  // Completions refer to this object.
  ~Pipeline() override {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return in_flight_.empty(); });
  }

  void add(std::string_view file, const records::RawRecord& record) override {
    records::Label label;
    std::optional<Job> job = read_(record, label);
    if (open_.entries.empty()) {
      opened_at_ = std::chrono::steady_clock::now();
      open_.entries.reserve(expected_records_);
      jobs_.reserve(expected_records_);
    }
    open_.entries.push_back({file, std::move(label)});
    open_.bytes += record.bytes;
    if (job) jobs_.push_back(std::move(*job));
    if (open_.entries.size() >= chunk_records_ || open_.bytes >= kChunkBytes) catch_up();
  }

  [[nodiscard]] std::optional<Time> catch_up_by() const override {
    if (open_.entries.empty()) return std::nullopt;
    return opened_at_ + kLinger;
  }

  // Waits until there is room.
  void catch_up() override {
    if (open_.entries.empty()) return;
    expected_records_ = open_.entries.size();
    Chunk* chunk = admit_open_chunk();
    try {
      submit_(std::exchange(jobs_, {}),
              [this, chunk](std::vector<Result> results) { complete(*chunk, std::move(results)); });
    } catch (...) {
      const std::lock_guard lock(mutex_);
      forget(*chunk);
      in_flight_.pop_back();
      throw;
    }
  }

  // The caller may then use the report until it next adds.
  void drain() override {
    catch_up();
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return in_flight_.empty(); });
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  // The dispatcher cuts its own batches, so tiny ones need not each pay for a hand-over.
  static constexpr size_t kFewestChunkRecords = 256;
  // Of text. A chunk holds 32 blobs, which then share the cost of their pairings.
  static constexpr size_t kChunkBytes = size_t{8} << 20;
  // However many threads there are: one reader could not keep more than this busy.
  static constexpr size_t kMostBytesInFlight = size_t{48} << 20;

  struct Entry {
    std::string_view file;
    records::Label label;
  };

  struct Chunk {
    std::vector<Entry> entries;
    size_t bytes = 0;
    bool done = false;
    std::vector<Result> results;  // One for each entry that has no refusal.
  };

  // Room is counted in records and bytes, not in chunks, so that a slow pipe's small chunks gather
  // in the dispatcher's queue while the workers are busy.
  Chunk* admit_open_chunk() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] {
      return records_in_flight_ < chunks_in_flight_ * chunk_records_ &&
             bytes_in_flight_ < std::min(chunks_in_flight_ * kChunkBytes, kMostBytesInFlight);
    });
    if (failure_) std::rethrow_exception(failure_);
    Chunk& chunk = in_flight_.emplace_back(std::exchange(open_, {}));
    records_in_flight_ += chunk.entries.size();
    bytes_in_flight_ += chunk.bytes;
    return &chunk;
  }

  void forget(const Chunk& chunk) {
    records_in_flight_ -= chunk.entries.size();
    bytes_in_flight_ -= chunk.bytes;
  }

  void complete(Chunk& chunk, std::vector<Result> results) noexcept {
    const std::lock_guard lock(mutex_);
    chunk.results = std::move(results);
    chunk.done = true;
    for (; !in_flight_.empty() && in_flight_.front().done; in_flight_.pop_front()) {
      try {
        if (!failure_) report(in_flight_.front());
      } catch (...) {
        failure_ = std::current_exception();
      }
      forget(in_flight_.front());
    }
    changed_.notify_all();
  }

  void report(const Chunk& chunk) {
    auto result = chunk.results.begin();
    for (const auto& [file, label] : chunk.entries) {
      if (label.refusal) {
        report_->add(file, label, records::outcome_of(*label.refusal));
      } else {
        report_->add(file, label, *result++);
      }
    }
    report_->flush();
  }

  Read read_;
  Submit submit_;
  size_t chunk_records_;
  size_t chunks_in_flight_;

  // The adding thread's.
  Chunk open_;
  std::vector<Job> jobs_;
  Time opened_at_;
  size_t expected_records_ = SchedulerOptions().max_batch;  // Then the last chunk's size.

  // Under the mutex.
  std::mutex mutex_;
  std::condition_variable changed_;
  Report* report_;
  std::deque<Chunk> in_flight_;  // Oldest first. A deque leaves the others in place as it changes.
  size_t records_in_flight_ = 0;
  size_t bytes_in_flight_ = 0;
  std::exception_ptr failure_;
};

}  // namespace pairlane::cli
