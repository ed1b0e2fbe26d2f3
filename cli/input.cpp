#include "cli/input.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "cli/output.h"
#include "fields/errors.h"

namespace pairlane::cli {
namespace {

[[noreturn]] void fail_with_errno() {
  const int error = errno;
  throw InputError("cannot be read: " + std::generic_category().message(error));
}

int milliseconds_until(Time deadline) {
  const Duration left = std::max(deadline - std::chrono::steady_clock::now(), Duration::zero());
  return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(left).count());
}

// A terminal or a socket may be both, but a file would give back all that is written to it.
bool is_output_file(int descriptor) {
  struct stat input{};
  struct stat output{};
  return fstat(descriptor, &input) == 0 && S_ISREG(input.st_mode) &&
         fstat(STDOUT_FILENO, &output) == 0 && input.st_dev == output.st_dev &&
         input.st_ino == output.st_ino;
}

}  // namespace

InputFile::InputFile(const std::string& path, records::Sink* sink)
    : sink_(sink),
      owned_(path != "-"),
      descriptor_(owned_ ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : STDIN_FILENO) {
  if (descriptor_ < 0) fail_with_errno();
  if (is_output_file(descriptor_)) {
    if (owned_) close(descriptor_);
    throw InputError("is also the output of this run");
  }
  if (isatty(descriptor_) != 0) tell("reading records from the terminal; Ctrl-D ends");
}

InputFile::~InputFile() {
  if (owned_) close(descriptor_);
}

size_t InputFile::read(std::span<char> buffer) {
  while (sink_ != nullptr) {
    const std::optional<Time> deadline = sink_->catch_up_by();
    if (!deadline || ready_within(milliseconds_until(*deadline))) break;
    sink_->catch_up();
  }
  while (true) {
    const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
    if (count >= 0) return count;
    if (errno == EAGAIN) {  // Our parent left the descriptor non-blocking.
      static_cast<void>(ready_within(-1));
    } else if (errno != EINTR) {
      fail_with_errno();
    }
  }
}

bool InputFile::ready_within(int timeout_ms) const {
  pollfd request{.fd = descriptor_, .events = POLLIN, .revents = 0};
  return poll(&request, 1, timeout_ms) > 0;
}

}  // namespace pairlane::cli
