#include <csignal>

#include "cli/run.h"

int main(int argc, char** argv) {
  // A closed pipe and a file at its size limit then fail a write, which gets a message and a
  // status.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(pairlane::cli::run({argv + 1, argv + argc}, {}));
}
