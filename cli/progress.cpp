#include "cli/progress.h"

#include <string>
#include <utility>

#include "cli/output.h"

namespace pairlane::cli {
namespace {

constexpr std::chrono::milliseconds kFirstProgress(500);
constexpr std::chrono::milliseconds kProgressInterval(100);
constexpr std::string_view kEraseLine = "\r\x1b[K";

}  // namespace

ProgressLine::ProgressLine(const Console& console, Time start)
    : console_(console), next_(start + kFirstProgress), on_terminal_(isatty(console.err) != 0) {}

void ProgressLine::show(Time now, std::string_view text) {
  print_aside(console_, std::string(kEraseLine).append(text));
  shown_ = true;
  next_ = now + kProgressInterval;
}

void ProgressLine::clear() {
  if (std::exchange(shown_, false)) print_aside(console_, kEraseLine);
}

}  // namespace pairlane::cli
