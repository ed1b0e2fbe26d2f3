#include "service/http/message.h"

#include <fmt/core.h>

#include <array>
#include <boost/beast/http/status.hpp>
#include <ctime>
#include <new>
#include <ostream>  // Beast's header needs it.

#include "fields/text.h"

namespace pairlane::service {
namespace {

std::string_view title(Status status) {
  if (status == Status::kContentTooLarge) return "Content Too Large";  // Renamed by RFC 9110.
  const auto phrase = obsolete_reason(static_cast<boost::beast::http::status>(status));
  return {phrase.data(), phrase.size()};
}

// Formatted once a second. The program never leaves the C locale.
std::string_view http_date() {
  thread_local time_t formatted = 0;
  thread_local std::array<char, 32> text{};
  if (const time_t now = time(nullptr); now != formatted) {
    tm utc{};
    strftime(text.data(), text.size(), "%a, %d %b %Y %T GMT", gmtime_r(&now, &utc));
    formatted = now;
  }
  return text.data();
}

}  // namespace

Response Problem::response(std::string_view members) const {
  std::string body = fmt::format(R"({{"title":"{}","status":{},"code":"{}","detail":)",
                                 title(status_), static_cast<int>(status_), code_);
  append_json_string(body, what());
  body.append(members).append("}\n");
  return {.status = status_, .media_type = "application/problem+json", .body = std::move(body)};
}

Problem overloaded(const std::string& detail) {
  return {Status::kServiceUnavailable, "overloaded", detail};
}

Problem buffers_full() { return overloaded("the server's buffers are full"); }

Problem shutting_down() {
  return {Status::kServiceUnavailable, "shutting_down", "the server is shutting down"};
}

Response response_to(const std::exception& error) {
  if (const auto* problem = dynamic_cast<const Problem*>(&error)) return problem->response();
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    return overloaded("the server is short of memory").response();
  }
  return Problem(Status::kInternalServerError, "internal_error", error.what()).response();
}

void append_response_head(std::string& out, const Response& response, bool keep_alive) {
  out.append("HTTP/1.1 ").append(std::to_string(static_cast<int>(response.status)));
  out.append(" ").append(title(response.status));
  out.append("\r\nDate: ").append(http_date());
  out.append("\r\nContent-Type: ").append(response.media_type);
  out.append("\r\nContent-Length: ").append(std::to_string(response.body.size()));
  out.append("\r\nConnection: ").append(keep_alive ? "keep-alive\r\n" : "close\r\n");
  if (!response.allow.empty()) out.append("Allow: ").append(response.allow).append("\r\n");
  if (response.status == Status::kUnauthorized) out += "WWW-Authenticate: Bearer\r\n";
  if (response.status == Status::kServiceUnavailable) out += "Retry-After: 1\r\n";
  out += "\r\n";
}

}  // namespace pairlane::service
