// The records in a request's body. Unlike a file's, its layout is stated and never guessed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "records/reader.h"

namespace pairlane::service {

enum class Layout : uint8_t { kObject, kArray, kLines };

inline constexpr std::string_view kLinesMediaType = "application/x-ndjson";

// These throw Problem if the body as a whole is at fault.
Layout layout_of(std::string_view media_type, std::string_view body);
// The most that for_each_record() takes for itself.
size_t parsing_bytes(std::string_view body, Layout layout);
// Stops early, and returns false, when `visit` does.
bool for_each_record(std::string_view body, Layout layout, const records::Dialect& dialect,
                     const std::function<bool(const records::RawRecord&)>& visit);

}  // namespace pairlane::service
