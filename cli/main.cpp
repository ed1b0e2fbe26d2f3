#include <malloc.h>

#include <csignal>

#include "cli/run.h"

namespace {

// Each batch frees what the next one allocates. By default glibc hands much of that back to the
// kernel, at the price of fifteen times the page faults in a long run of `pair`.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

}  // namespace

int main(int argc, char** argv) {
  keep_freed_memory();
  // A closed pipe or a file at its size limit then fails a write, which is reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(pairlane::cli::run({argv + 1, argv + argc}, {}));
}
