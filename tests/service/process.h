// Programs that run beside a test: ours, nats-server and haproxy.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>

#include "tests/cli/program.h"
#include "tests/scratch_folder.h"

namespace pairlane::service {

using cli::column;
using cli::contains;
using cli::Finished;
using cli::lines_of;
using cli::run_program;
using cli::sample;
using cli::Words;

// Only a test that is failing anyway waits this long.
inline constexpr int kPatienceSeconds = 60;

// Throws if the condition does not come true in time.
void wait_until(const std::function<bool()>& condition, std::string_view what);

Words operator+(Words first, const Words& second);
std::string repeated(std::string_view text, size_t count);

struct Launch {
  Words variables = {};  // Added to the environment, which first loses every PAIRLANE_ variable.
  std::function<void()> in_child = nullptr;  // Called just before the program starts.
};

// Killed at the end of its scope, or with the test program.
class Process {
 public:
  explicit Process(Words command, const Launch& launch = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  // All that it has written so far.
  [[nodiscard]] std::string out() const { return read_file(folder_.path() / "out"); }
  [[nodiscard]] std::string err() const { return read_file(folder_.path() / "err"); }

  // These throw if the process ends first.
  void await_out(std::string_view part);
  void await_err(std::string_view part);

  void write_input(std::string_view text) const;
  void signal(int number) const;
  // Ends its input, and returns its exit status, or 128 and the signal.
  int wait();
  int stop();  // With SIGTERM.

 private:
  bool has_ended();
  void await(std::string (Process::*stream)() const, std::string_view part);

  ScratchFolder folder_;
  cli::Pipe input_;
  pid_t id_ = 0;
  int status_ = -1;
};

// A key and a certificate for 127.0.0.1 and localhost that is its own authority.
struct Certificate {
  Certificate();

  ScratchFolder folder;
  std::string file = folder.path() / "certificate.pem";
  std::string key_file = file + ".key";  // Where HAProxy looks for it.
};

// Signatures whose keys are in a table, and the same records with indices for keys.
struct IndexedRecords {
  IndexedRecords(int count, int seed);

  ScratchFolder folder;
  std::string table = folder.path() / "keys";
  std::string with_keys;
  std::string with_indices;
};

}  // namespace pairlane::service
