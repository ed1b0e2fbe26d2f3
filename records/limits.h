// The limits on records. docs/records.md states them for users.
#pragma once

#include <cstddef>

namespace pairlane::records {

// Room for 131,072 G2 keys, each with a 32-byte message, pretty-printed.
inline constexpr size_t kMaxRecordBytes = size_t{64} << 20;

// Strings, numbers, arrays and objects in one record, or cells in one row.
inline constexpr size_t kMaxRecordValues = size_t{1} << 20;

inline constexpr size_t kMaxNesting = 64;

// How far a reader looks ahead to tell the layout of a file, or to close a quoted cell.
inline constexpr size_t kMaxLookaheadBytes = size_t{1} << 20;

}  // namespace pairlane::records
