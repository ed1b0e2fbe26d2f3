// What is kept of a record while its job runs: all that its result says besides the verdict.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>

#include "records/reader.h"
#include "schemes/format.h"

namespace pairlane::records {

struct Label {
  uint64_t line = 0;
  uint64_t entry = 0;   // As in RawRecord.
  std::string id = {};  // As JSON, and safe to print. Empty if the record has none.
  std::optional<Scheme> scheme = std::nullopt;
  // Set when the record's text makes no job, and for a key that a table refuses.
  std::optional<Refusal> refusal = std::nullopt;
  std::shared_ptr<Remarks> remarks = nullptr;
  // If a call's record says what it returns. No bytes stand for a failure.
  std::optional<Bytes> expected_output = std::nullopt;
};

// Starts the label with the record's place and id, and refuses all but a sound object.
void open_record(const RawRecord& record, Label& label);

// The scheme that the record or a pin names, if one does. Throws Refusal.
std::optional<Scheme> named_scheme(const Value& object, const Pins& pins);

// Returns what `make_job` does, or else notes its refusal in the label.
template <class MakeJob>
std::optional<std::invoke_result_t<MakeJob>> job_or_refusal(Label& label, MakeJob make_job) {
  try {
    return make_job();
  } catch (const Refusal& refusal) {
    label.refusal = refusal;
    return std::nullopt;
  }
}

}  // namespace pairlane::records
