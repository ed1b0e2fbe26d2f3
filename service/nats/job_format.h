// The text of jobs and of their results. docs/reference/workers.md gives format 2.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/outcome.h"
#include "groups/key_table.h"
#include "records/label.h"
#include "records/pin_text.h"
#include "records/reader.h"
#include "schemes/registry.h"

namespace pairlane::service {

class FormatError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

inline constexpr const char* kNoMemory = "the worker has too little memory for this record";

struct TableIdentity {
  uint64_t keys = 0;
  uint64_t checksum = 0;

  static TableIdentity of(const KeyTable& table) { return {table.size(), table.checksum()}; }
  friend bool operator==(const TableIdentity&, const TableIdentity&) = default;
};

// Everything beside its records on which a job's verdicts depend.
struct JobHeader {
  std::vector<records::PinText> pins;
  std::optional<TableIdentity> table;
  bool each = false;
  bool cells = false;  // The records are a table's rows, whose strings may stand for numbers.
};

// A job is its header's line, and then a line for each record.
std::string header_line(const JobHeader& header);
// The record must be an object. A worker reads it back with the same meaning.
void append_record_line(std::string& job, const Value& record);
bool has_cells(const Value& record);

// Removes the header from `job`. Throws FormatError, even for a member that is merely unknown:
// whatever it says would be ignored.
JobHeader take_header(std::string_view& job);
// A record that there is no memory to parse is refused as kInternalError.
void for_each_job_record(std::string_view lines, const JobHeader& header,
                         const std::function<void(const records::RawRecord&)>& visit);

// A result is a line for each record, with its position for an id. There is an outcome for each
// label that has no refusal.
std::string result_text(std::vector<records::Label> labels, std::span<const Outcome> outcomes);
// Or it is one line with no id, which leaves every record unprocessed.
std::string refusal_text(Reason reason, std::string_view message);

struct RemoteVerdict {
  Reason reason = Reason::kNotJudged;
  std::optional<Scheme> scheme;
  std::string message;
};

// Exactly `count` verdicts, or else throws FormatError.
std::vector<RemoteVerdict> read_result(std::string_view text, size_t count);

}  // namespace pairlane::service
