// Structured logs: one JSON object a line.
#pragma once

#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <variant>

namespace pairlane::service {

enum class LogLevel : uint8_t { kDebug, kInfo, kWarning, kError };

// Any thread may write. A line that memory or the descriptor has no room for is dropped, and
// counted in the next, so that a stuck log collector cannot stop the service.
class Log {
 public:
  struct Field {
    std::string_view name;
    std::variant<std::string_view, uint64_t> value;
  };

  Log(int descriptor, LogLevel threshold) : descriptor_(descriptor), threshold_(threshold) {}

  [[nodiscard]] bool shows(LogLevel level) const { return level >= threshold_; }
  void write(LogLevel level, std::string_view event, std::initializer_list<Field> fields = {});

 private:
  int descriptor_;
  LogLevel threshold_;
  std::atomic<uint64_t> dropped_ = 0;
};

}  // namespace pairlane::service
