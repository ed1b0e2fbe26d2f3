// The program as a whole. Every failure becomes a message and a status.
#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>

#include "cli/commands.h"

namespace pairlane::cli {
namespace {

constexpr const char* kProgramDescription =
    "Verifies BLS signatures and computes pairings, many at a time in SIMD lanes.";

constexpr const char* kProgramHelp = R"(Examples:
  pairlane verify examples/signatures.jsonl
  pairlane sample --count 1000 --invalid 0.01 | pairlane verify
  pairlane verify --help

Exit status: 0 if there was a record and all were valid, 1 if some were invalid or
malformed, 2 if the run could not judge everything.

pairlane is unaudited. It runs in variable time, so give it public inputs only.)";

void add_commands(CommandLine program) {
  add_verify_command(program);
  add_pair_command(program);
  add_call_command(program);
  add_sample_command(program);
  add_keys_commands(program);
  add_curve_commands(program);
  add_bench_commands(program);
  add_service_commands(program);
  add_info_command(program);
}

// Each batch frees what the next one allocates. By default glibc hands much of that back to the
// kernel, at the price of fifteen times the page faults in a long run of `pair`.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

// A socket or file would take the number of a closed stream, and with it our output. The stand-in
// faces the wrong way, so that using the stream still fails.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

ExitStatus run(const std::vector<std::string>& arguments) {
  try {
    return run_command_line(arguments, kProgramDescription, kProgramHelp, add_commands);
  } catch (const std::bad_alloc&) {
    tell("out of memory; try fewer --threads or a smaller --max-batch");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return ExitStatus::kIncomplete;
}

}  // namespace
}  // namespace pairlane::cli

int main(int argc, char** argv) {
  pairlane::cli::occupy_closed_streams();
  pairlane::cli::keep_freed_memory();
  // A closed pipe or a file at its size limit then fails a write, which is reported.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(pairlane::cli::run({argv + 1, argv + argc}));
}
