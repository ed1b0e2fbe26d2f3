// The program between two pipes.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <thread>

#include "tests/cli/program.h"
#include "tests/scratch_folder.h"

namespace pairlane::cli {
namespace {

class Stream : public testing::Test {
 protected:
  void launch(const Words& arguments) {
    child_ = start(arguments, {.in = input_.reader.get(), .out = output_.writer.get()});
    input_.reader.close();
    output_.writer.close();
  }

  void send(std::string_view text) const {
    ASSERT_EQ(write(input_.writer.get(), text.data(), text.size()), std::ssize(text));
  }

  // Counts the lines that arrive, until there are `wanted` or the program ends or hangs.
  [[nodiscard]] size_t receive(size_t wanted) const {
    constexpr int kHangMs = 120'000;
    std::array<char, 1 << 16> buffer{};
    pollfd request{.fd = output_.reader.get(), .events = POLLIN, .revents = 0};
    size_t lines = 0;
    while (lines < wanted && poll(&request, 1, kHangMs) > 0) {
      const ssize_t count = read(request.fd, buffer.data(), buffer.size());
      if (count <= 0) break;
      lines += std::count(buffer.begin(), buffer.begin() + count, '\n');
    }
    return lines;
  }

  [[nodiscard]] size_t peak_memory_kib() const {
    const std::string status = read_file("/proc/" + std::to_string(child_) + "/status");
    return std::stoul(status.substr(status.find("VmHWM:") + 6));
  }

  int finish() {
    input_.writer.close();
    return wait_for(child_);
  }

  Pipe input_;
  Pipe output_;
  pid_t child_ = 0;
};

TEST_F(Stream, EachRecordIsAnsweredBeforeTheNextIsSent) {
  fcntl(input_.reader.get(), F_SETFL, O_NONBLOCK);  // As some runtimes leave it.
  launch({"verify", "--json"});
  for (const std::string& record : lines_of(sample({"--count", "3"}))) {
    send(record);
    ASSERT_EQ(receive(1), 1);
  }
  EXPECT_EQ(finish(), 0);
}

TEST_F(Stream, MemoryDoesNotGrowWithTheInput) {
  if (PAIRLANE_SANITIZED) GTEST_SKIP() << "sanitizers hold on to freed memory";
  // The key's flags are wrong, so the records take the whole way at little cost.
  const std::string record = R"({"id":"a record","pubkey":")" + std::string(96, '1') +
                             R"(","message":")" + std::string(64, '2') + R"(","signature":")" +
                             std::string(192, '3') + "\"}\n";
  constexpr size_t kRecords = 400'000;
  fcntl(output_.writer.get(), F_SETFL, O_NONBLOCK);
  launch({"verify", "--json", "--threads", "2"});
  std::jthread sender([&] {
    for (size_t i = 0; i < kRecords; ++i) send(record);
  });
  EXPECT_EQ(receive(kRecords), kRecords);
  sender.join();
  EXPECT_LT(peak_memory_kib(), 64 << 10);
  EXPECT_EQ(finish(), 1);
}

// A wrapper is the worst layout: its first 64 MiB are held before any of it is judged.
TEST_F(Stream, WrappedBlobsTakeUnder128MiBWithManyThreads) {
  if (PAIRLANE_SANITIZED) GTEST_SKIP() << "sanitizers hold on to freed memory";
  // The points are empty, so the records take the whole way at little cost.
  const std::string record =
      R"({"blob":")" + std::string(256 << 10, '0') + R"(","commitment":"","proof":""})";
  constexpr size_t kBlobs = 1100;
  launch({"verify", "--json", "--scheme", "kzg-blob", "--threads", "64"});
  std::jthread sender([&] {
    for (size_t i = 0; i < kBlobs; ++i) send((i == 0 ? R"({"data":[)" : ",") + record);
    send("]}");
  });
  EXPECT_EQ(receive(kBlobs), kBlobs);
  sender.join();
  EXPECT_LT(peak_memory_kib(), 128 << 10);
  EXPECT_EQ(finish(), 1);
}

}  // namespace
}  // namespace pairlane::cli
