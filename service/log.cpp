#include "service/log.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <new>
#include <string>

#include "fields/text.h"

namespace pairlane::service {
namespace {

constexpr auto kLevelNames = std::to_array<std::string_view>({"debug", "info", "warning", "error"});

// Keeps a line within PIPE_BUF, which a pipe takes whole and at once, even if all is escaped.
constexpr size_t kMostFieldBytes = 400;

std::string timestamp() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  tm utc{};
  gmtime_r(&now.tv_sec, &utc);
  std::array<char, 32> seconds{};
  strftime(seconds.data(), seconds.size(), "%FT%T", &utc);
  return fmt::format("{}.{:03}Z", seconds.data(), now.tv_nsec / 1'000'000);
}

void append_field(std::string& line, const Log::Field& field) {
  line += fmt::format(R"(,"{}":)", field.name);
  if (const auto* text = std::get_if<std::string_view>(&field.value)) {
    append_json_string(line, text->substr(0, kMostFieldBytes));
  } else {
    line += std::to_string(std::get<uint64_t>(field.value));
  }
}

}  // namespace

void Log::write(LogLevel level, std::string_view event, std::initializer_list<Field> fields) try {
  if (!shows(level)) return;
  std::string line = fmt::format(R"({{"time":"{}","level":"{}","event":"{}")", timestamp(),
                                 kLevelNames.at(static_cast<size_t>(level)), event);
  for (const Field& field : fields) append_field(line, field);
  const uint64_t dropped = dropped_.exchange(0);
  if (dropped > 0) append_field(line, {"dropped_lines", dropped});
  line += "}\n";

  pollfd room{.fd = descriptor_, .events = POLLOUT, .revents = 0};
  if (poll(&room, 1, 0) <= 0 || ::write(descriptor_, line.data(), line.size()) < 0) {
    dropped_ += dropped + 1;
  }
} catch (const std::bad_alloc&) {
  ++dropped_;
}

}  // namespace pairlane::service
