// Splits a stream into records, whichever of the layouts in docs/reference/records.md it has.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "fields/errors.h"
#include "fields/value.h"
#include "records/source.h"

namespace pairlane::records {

// What a reader must know of the records that it is to find.
struct Dialect {
  // A table's header is its first row with at least `min_columns` of these names.
  std::span<const std::string_view> columns;
  size_t min_columns = 2;
  // Where no row has that many, one with any of these is the header.
  std::span<const std::string_view> sufficient_columns = {};
  // Whether a line may be a record's only value, with no JSON around it.
  bool bare_lines = false;
  // Whether a record may be the arguments of a call, which it then has as an array.
  bool arguments = false;
};

struct RawRecord {
  uint64_t line = 0;  // Where it starts, counting from 1.
  size_t bytes = 0;   // The length of its text.
  Value value;
  std::optional<Refusal> refusal;
  uint64_t entry = 0;  // Its place in a file's array, counting from 1; or 0 if it is in none.
};

class Reader {
 public:
  virtual ~Reader() = default;

  // Overwrites `record`, or returns false at the end. Throws InputError.
  virtual bool next(RawRecord& record) = 0;
};

// Reads as much as it takes to tell the layout. The source must outlive the reader. Throws
// InputError.
std::unique_ptr<Reader> open_reader(Source& source, const Dialect& dialect);

}  // namespace pairlane::records
