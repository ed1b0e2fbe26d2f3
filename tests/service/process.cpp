#include "tests/service/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>
#include <vector>

namespace pairlane::service {
namespace {

std::vector<char*> null_terminated(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Debian keeps servers in /usr/sbin, which is not on everyone's path.
std::string located(const std::string& program) {
  const std::string among_servers = "/usr/sbin/" + program;
  return access(among_servers.c_str(), X_OK) == 0 ? among_servers : program;
}

}  // namespace

void wait_until(const std::function<bool()>& condition, std::string_view what) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(kPatienceSeconds);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("waited in vain for " + std::string(what));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

Process::Process(Words command, const Launch& launch) {
  std::signal(SIGPIPE, SIG_IGN);
  command[0] = located(command[0]);
  Words environment = launch.variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("PAIRLANE_")) environment.emplace_back(*entry);
  }
  const std::vector<char*> arguments = null_terminated(command);
  const std::vector<char*> variables = null_terminated(environment);
  const cli::Descriptor out(folder_.path() / "out", O_WRONLY | O_CREAT);
  const cli::Descriptor err(folder_.path() / "err", O_WRONLY | O_CREAT);
  const std::string failure = "cannot run " + command[0] + "; is it installed?\n";

  id_ = fork();
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input_.reader.get(), STDIN_FILENO);
    dup2(out.get(), STDOUT_FILENO);
    dup2(err.get(), STDERR_FILENO);
    if (launch.in_child) launch.in_child();
    execvpe(arguments[0], arguments.data(), variables.data());
    _exit(write(STDERR_FILENO, failure.data(), failure.size()) < 0 ? 126 : 127);
  }
  input_.reader.close();
}

Process::~Process() {
  if (has_ended()) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::await_out(std::string_view part) { await(&Process::out, part); }
void Process::await_err(std::string_view part) { await(&Process::err, part); }

void Process::await(std::string (Process::*stream)() const, std::string_view part) {
  const auto is_there = [&] { return (this->*stream)().find(part) != std::string::npos; };
  wait_until([&] { return has_ended() || is_there(); }, part);
  if (!is_there()) throw std::runtime_error("ended without " + std::string(part) + ":\n" + err());
}

void Process::write_input(std::string_view text) const {
  ASSERT_EQ(write(input_.writer.get(), text.data(), text.size()), std::ssize(text));
}

void Process::signal(int number) const {
  if (status_ < 0) kill(id_, number);
}

int Process::wait() {
  input_.writer.close();
  wait_until([this] { return has_ended(); }, "a process to end");
  return status_;
}

int Process::stop() {
  signal(SIGTERM);
  return wait();
}

bool Process::has_ended() {
  if (int status = 0; status_ < 0 && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_ >= 0;
}

Certificate::Certificate() {
  Process openssl({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                   "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=localhost", "-addext",
                   "subjectAltName=DNS:localhost,IP:127.0.0.1", "-keyout", key_file, "-out", file});
  if (openssl.wait() != 0) throw std::runtime_error(openssl.err());
}

IndexedRecords::IndexedRecords(int count, int seed)
    : with_keys(sample({"--count", std::to_string(count), "--seed", std::to_string(seed)})) {
  EXPECT_EQ(run_program({"keys", "add", table}, with_keys).status, 0);
  for (cli::Object& record : cli::objects(with_keys)) {
    with_indices += R"({"key":)" + record["id"] + R"(,"message":")" + record["message"] +
                    R"(","signature":")" + record["signature"] + "\"}\n";
  }
}

}  // namespace pairlane::service
