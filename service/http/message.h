// HTTP requests and responses, as the routes see them.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace pairlane::service {

enum class Status : uint16_t {
  kOk = 200,
  kBadRequest = 400,
  kUnauthorized = 401,
  kNotFound = 404,
  kMethodNotAllowed = 405,
  kRequestTimeout = 408,
  kConflict = 409,
  kContentTooLarge = 413,
  kUnsupportedMediaType = 415,
  kExpectationFailed = 417,
  kHeaderFieldsTooLarge = 431,
  kInternalServerError = 500,
  kServiceUnavailable = 503,
};

struct RequestHead {
  std::string method;
  std::string path;
  std::string query;       // Without its question mark, and still percent-encoded.
  std::string media_type;  // Content-Type in lower case, without parameters.
  std::string bearer_token;
  std::optional<uint64_t> body_bytes = 0;  // Empty if the body is chunked.
  bool expects_continue = false;
  bool keep_alive = false;
};

struct Response {
  Status status = Status::kOk;
  std::string_view media_type = "application/json";  // Static, as is `allow`.
  std::string body = {};
  std::string_view allow = {};
};

// Why a request gets no 200. It is thrown, or turned straight into a response.
class Problem : public std::runtime_error {
 public:
  // `code` is static, and stable for programs. `detail` is for people, and may hold any bytes.
  Problem(Status status, std::string_view code, const std::string& detail)
      : runtime_error(detail), status_(status), code_(code) {}

  // A problem document of RFC 9457. `members` is further JSON, each member after a comma.
  [[nodiscard]] Response response(std::string_view members = {}) const;

 private:
  Status status_;
  std::string_view code_;
};

// 503: nothing of the request was judged, and it may be sent again.
Problem overloaded(const std::string& detail);
Problem buffers_full();
Problem shutting_down();

// A Problem's own document, 503 for lack of memory, and otherwise 500.
Response response_to(const std::exception& error);

// Appends the status line and the header fields.
void append_response_head(std::string& out, const Response& response, bool keep_alive);

}  // namespace pairlane::service
