// What the core library asks of the operating system, beyond standard C++. A port to another system
// implements this header in a file beside base/linux.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <span>

namespace pairlane::os {

// Fills all of the bytes with secure random ones, or returns false. It must keep no state in the
// process, which a fork would copy.
bool random_bytes(std::span<std::byte> bytes);

// Differs in a forked child.
uint64_t process_id();

// From now on fork() calls `before`, and then `after` in both processes. Throws std::system_error.
void around_fork(void (*before)(), void (*after)());

// To be thread_local.
struct ExitTask {
  void (*run)();
  ExitTask* next = nullptr;
  bool due = false;
};

// Has the task run when this thread ends, after the destructors of its thread_locals. Asking again
// changes nothing, unless it has run since.
void at_thread_exit(ExitTask& task) noexcept;

// Memory for a large array that is filled at once, in huge pages if possible. Throws
// std::bad_alloc.
std::shared_ptr<std::byte> allocate_pages(size_t size);

// The CPUs on which the calling thread may run, or 0 if that is unknown.
size_t allowed_cpus();

// Whether this is an AArch64 CPU with PMULL. Unlike on x86, a program cannot ask the CPU itself.
bool cpu_has_pmull();

// MIDR_EL1, which names the design of the AArch64 core under the calling thread. 0 if it is
// unknown.
uint32_t arm_core_id();

// An open file. Every failure is a std::system_error.
class File {
 public:
  enum class Access : uint8_t { kRead, kWrite };

  // Never waits, not even for the other end of a FIFO.
  File(const std::filesystem::path& path, Access access);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  // Makes a file appear complete or not at all. False if `path` exists, which is then left alone.
  static bool create(const std::filesystem::path& path,
                     std::initializer_list<std::span<const std::byte>> contents);

  // Waits for a lock that lasts as long as this does: readers share it, and a writer has it alone.
  void lock(Access access) const;

  [[nodiscard]] bool is_regular() const;
  [[nodiscard]] uint64_t size() const;
  // Returns how many bytes the file had to give.
  [[nodiscard]] size_t read(uint64_t offset, std::span<std::byte> bytes) const;

  // Both return when the change is on the disk.
  void write(uint64_t offset, std::span<const std::byte> bytes) const;
  void truncate(uint64_t size) const;

 private:
  explicit File(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace pairlane::os
