// What the commands and the service share: how records are judged, and the kinds of record.
#pragma once

#include <memory>
#include <string>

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

// How a kind of record is found and read, and where its job goes.
template <class JobType, class ResultType, auto MakeDialect, auto Read, auto PinsMember,
          auto Submit>
struct RecordKind {
  using Job = JobType;
  using Result = ResultType;
  static constexpr auto kDialect = MakeDialect;
  static constexpr auto kRead = Read;
  static constexpr auto kPins = PinsMember;
  static constexpr auto kSubmit = Submit;
};

using Verifying =
    RecordKind<Claim, Outcome, claim_dialect, read_claim, &Judging::pins, &Dispatcher::verify>;
using Pairing = RecordKind<PairRequest, PairResult, pair_dialect, read_pair, &Judging::pair_pins,
                           &Dispatcher::pair>;
using Calling = RecordKind<CallRequest, PrecompileResult, call_dialect, read_call,
                           &Judging::call_pins, &Dispatcher::call>;

}  // namespace pairlane::records
