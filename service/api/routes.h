// The server's routes. A test holds service/api/openapi.json to them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "service/http/message.h"

namespace pairlane::service {

enum class Route : uint8_t {
  kVerify,
  kPair,
  kAddKeys,
  kReadKeys,
  kInfo,
  kHealth,
  kReady,
  kMetrics,
  kOpenApi,
};

struct RouteFacts {
  Route route;
  std::string_view path;
  bool takes_body;  // POST if so, and otherwise GET and HEAD.

  [[nodiscard]] bool takes(std::string_view method) const {
    return takes_body ? method == "POST" : method == "GET" || method == "HEAD";
  }
};

inline constexpr auto kRoutes = std::to_array<RouteFacts>({
    {Route::kVerify, "/v1/verify", true},
    {Route::kPair, "/v1/pair", true},
    {Route::kAddKeys, "/v1/keys", true},
    {Route::kReadKeys, "/v1/keys", false},
    {Route::kInfo, "/v1/info", false},
    {Route::kHealth, "/healthz", false},
    {Route::kReady, "/readyz", false},
    {Route::kMetrics, "/metrics", false},
    {Route::kOpenApi, "/openapi.json", false},
});

// The route for the path and the method, or else one for the path alone, or else null.
const RouteFacts* find_route(const RequestHead& head);

// Status 405, unless the route takes the method.
std::optional<Response> check_method(const RouteFacts& route, const std::string& method);

Response plain_text(std::string text);

// The text of service/api/openapi.json.
std::string_view openapi_frame();
// The same, with what the schemes declare in place of its comments.
std::string_view openapi_document();

}  // namespace pairlane::service
