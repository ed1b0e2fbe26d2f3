// What the commands and the service share: how records are judged, and the kinds of record.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "groups/key_table.h"
#include "records/call_record.h"
#include "records/claim_record.h"
#include "records/pair_record.h"
#include "scheduler/dispatcher.h"

namespace pairlane::records {

// The operator's choices.
struct Judging {
  const Kernel* kernel = nullptr;
  DispatcherOptions dispatcher = {};  // Without its keys.
  Pins pins = {};
  PairPins pair_pins = {};
  CallPins call_pins = {};
  std::string key_table = {};  // Its file, if any.

  // Null if there is none. Throws KeyTableError.
  [[nodiscard]] std::shared_ptr<const KeyTable> open_key_table() const {
    return key_table.empty() ? nullptr : KeyTable::open(key_table);
  }
};

struct Verifying {
  using Job = Claim;
  using Result = Outcome;
  static constexpr auto kDialect = claim_dialect;
  static constexpr auto kRead = read_claim;
  static constexpr auto kPins = &Judging::pins;
  static constexpr auto kSubmit = &Dispatcher::verify;
};

struct Pairing {
  using Job = PairRequest;
  using Result = PairResult;
  static constexpr auto kDialect = pair_dialect;
  static constexpr auto kRead = read_pair;
  static constexpr auto kPins = &Judging::pair_pins;
  static constexpr auto kSubmit = &Dispatcher::pair;
};

struct Calling {
  using Job = CallRequest;
  using Result = PrecompileResult;
  static constexpr auto kDialect = call_dialect;
  static constexpr auto kRead = read_call;
  static constexpr auto kPins = &Judging::call_pins;
  static constexpr auto kSubmit = &Dispatcher::call;
};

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
