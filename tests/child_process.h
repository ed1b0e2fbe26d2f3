#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <functional>
#include <system_error>

namespace pairlane {

#if defined(__has_feature)
constexpr bool kUnderThreadSanitizer = __has_feature(thread_sanitizer);
#else
constexpr bool kUnderThreadSanitizer = false;
#endif

// Runs `body` in a forked child, which never returns to the test.
inline pid_t start_child(const std::function<bool()>& body) {
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category());
  if (child > 0) return child;
  try {
    _exit(body() ? 0 : 1);
  } catch (...) {
    _exit(2);
  }
}

// Waits for the child, and tells whether its body returned true.
inline bool child_succeeds(pid_t child) {
  int status = 0;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace pairlane
