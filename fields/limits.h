// The limits on records. docs/reference/records.md states them for users.
#pragma once

#include <cstddef>

namespace pairlane {

// Room for 131,072 G2 keys, each with a 32-byte message, pretty-printed.
inline constexpr size_t kMaxRecordBytes = size_t{64} << 20;

// Strings, numbers, arrays and objects in one record, or cells in one row.
inline constexpr size_t kMaxRecordValues = size_t{1} << 20;

// Those two are also the limits on a message, and on the keys of an aggregate.
static_assert(kMaxRecordBytes / 2 >= size_t{1} << 20, "room for a message of 1 MiB");
static_assert(kMaxRecordValues > size_t{2} * 131'072, "room for 131,072 keys and their messages");

inline constexpr size_t kMaxNesting = 64;

// How far a reader looks ahead to tell the layout of a file, or to close a quoted cell.
inline constexpr size_t kMaxLookaheadBytes = size_t{1} << 20;

// Quoted cells of one row that span lines. A broken row is read again from its second line, so this
// is also how often a line may be read.
inline constexpr size_t kMaxCellsAcrossLines = 64;

}  // namespace pairlane
