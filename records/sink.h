// Where the records of a run's files go: to this process's dispatcher, or to the workers.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "records/reader.h"
#include "scheduler/options.h"

namespace pairlane::records {

// Takes a stream of records, has them judged in groups, and reports each once and in order.
class Sink {
 public:
  // The longest that a record waits for others to fill its group, while the input is silent.
  static constexpr std::chrono::milliseconds kLinger{5};

  virtual ~Sink() = default;

  // Waits while too much is out. The file's name must outlive the sink.
  virtual void add(std::string_view file, const RawRecord& record) = 0;
  // When the caller should stop waiting for input and catch_up(). Empty if there is no need.
  [[nodiscard]] virtual std::optional<Time> catch_up_by() const = 0;
  // Sends the records held back.
  virtual void catch_up() = 0;
  // Returns when every record is reported.
  virtual void drain() = 0;
};

}  // namespace pairlane::records
