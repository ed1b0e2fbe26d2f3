// A second reading of where HTTP/1.1 messages begin and end, from RFC 9112. It checks little else.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pairlane::fuzz {

struct FramedRequest {
  std::string method;
  std::string body;

  friend bool operator==(const FramedRequest&, const FramedRequest&) = default;
};

// Removes a request from the stream. Empty if there is no whole one, or if it has two readings.
std::optional<FramedRequest> take_request(std::string_view& stream);

struct FramedResponse {
  uint64_t status = 0;
  bool closes = false;
  std::string body;
};

// Removes a response from the stream. That to HEAD has no body. Empty if there is no whole one.
std::optional<FramedResponse> take_response(std::string_view& stream, bool to_head);

}  // namespace pairlane::fuzz
