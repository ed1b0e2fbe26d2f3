#include "service/api/routes.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "fields/text.h"

namespace pairlane::service {

const RouteFacts* find_route(const RequestHead& head) {
  const RouteFacts* found = nullptr;
  for (const RouteFacts& route : kRoutes) {
    if (route.path != head.path) continue;
    if (route.takes(head.method)) return &route;
    found = &route;
  }
  return found;
}

std::optional<Response> check_method(const RouteFacts& route, const std::string& method) {
  if (route.takes(method)) return std::nullopt;
  std::string_view allowed = route.takes_body ? "POST" : "GET, HEAD";
  if (std::ranges::count(kRoutes, route.path, &RouteFacts::path) > 1) allowed = "GET, HEAD, POST";
  Response response =
      Problem(Status::kMethodNotAllowed, "method_not_allowed",
              fmt::format("{} takes {}, not {}", route.path, allowed, excerpt(method)))
          .response();
  response.allow = allowed;
  return response;
}

Response plain_text(std::string text) {
  return {.media_type = "text/plain; charset=utf-8", .body = std::move(text)};
}

}  // namespace pairlane::service
