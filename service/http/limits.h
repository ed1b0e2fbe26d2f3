// What the server allows its clients. docs/reference/http.md states the limits for operators.
#pragma once

#include <chrono>
#include <cstddef>

#include "fields/limits.h"
#include "scheduler/options.h"

namespace pairlane::service {

struct HttpLimits {
  size_t header_bytes = size_t{16} << 10;
  size_t body_bytes = kMaxRecordBytes;
  // Of all requests and responses together.
  size_t buffered_bytes = size_t{512} << 20;
  size_t connections = 4096;
  // For a request to arrive, from its first byte; and for a response to be taken.
  Duration read_timeout = std::chrono::seconds(30);
  Duration idle_timeout = std::chrono::seconds(60);
};

}  // namespace pairlane::service
