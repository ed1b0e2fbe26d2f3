#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <new>
#include <optional>
#include <string>
#include <system_error>
#include <thread>

#include "base/os.h"

namespace pairlane::os {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(int cause) { throw std::system_error(cause, std::generic_category()); }

// Repeats a system call for as long as signals interrupt it, and throws if it fails.
template <class Call>
auto checked(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  if (result < 0) fail(errno);
  return result;
}

struct stat status_of(int descriptor) {
  struct stat status{};
  checked([&] { return fstat(descriptor, &status); });
  return status;
}

// Creates a file beside `path`, and sets `draft` to its name.
int open_draft(const fs::path& path, std::string& draft) {
  for (int attempt = 0;; ++attempt) {
    draft = path.string() + ".draft-" + std::to_string(attempt);
    const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0) return descriptor;
    if (errno != EEXIST) fail(errno);
  }
}

// Readers can see the new file by now, so a directory that cannot be flushed is no failure.
void flush_folder_of(const fs::path& path) {
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

void run_exit_tasks(void* first) {
  for (auto* task = static_cast<ExitTask*>(first); task != nullptr; task = task->next) {
    task->run();
    task->due = false;
  }
}

}  // namespace

bool random_bytes(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    // Before the kernel's pool is ready this fails, where waiting could take minutes.
    const ssize_t filled = getrandom(bytes.data(), bytes.size(), GRND_NONBLOCK);
    if (filled < 0 && errno == EINTR) continue;
    if (filled <= 0) return false;
    bytes = bytes.subspan(filled);
  }
  return true;
}

uint64_t process_id() { return getpid(); }

void around_fork(void (*before)(), void (*after)()) {
  if (const int cause = pthread_atfork(before, after, after); cause != 0) fail(cause);
}

// Not by a thread_local's destructor: registering one waits for any dlopen() or dlclose(), which
// may itself be waiting for this thread.
void at_thread_exit(ExitTask& task) noexcept {
  static constinit std::optional<pthread_key_t> key;
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] {
    if (pthread_key_t made{}; pthread_key_create(&made, run_exit_tasks) == 0) key = made;
  });
  if (task.due || !key) return;
  task.next = static_cast<ExitTask*>(pthread_getspecific(*key));
  task.due = pthread_setspecific(*key, &task) == 0;
}

std::shared_ptr<std::byte> allocate_pages(size_t size) {
  size = std::max<size_t>(size, 1);
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  madvise(start, size, MADV_HUGEPAGE);
  return {static_cast<std::byte*>(start), [size](std::byte* pages) { munmap(pages, size); }};
}

size_t allowed_cpus() {
  std::array<cpu_set_t, 8> mask{};  // Room for the 8192 CPUs that Linux can be built for.
  if (sched_getaffinity(0, sizeof(mask), mask.data()) != 0) {
    return std::thread::hardware_concurrency();
  }
  return CPU_COUNT_S(sizeof(mask), mask.data());
}

bool cpu_has_pmull() {
#ifdef __aarch64__
  return (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0;
#else
  return false;
#endif
}

uint32_t arm_core_id() {
  uint64_t midr = 0;
#ifdef __aarch64__
  // The register is privileged. With this capability, Linux answers in the CPU's place.
  if ((getauxval(AT_HWCAP) & HWCAP_CPUID) != 0) asm volatile("mrs %0, midr_el1" : "=r"(midr));
#endif
  return static_cast<uint32_t>(midr);
}

File::File(const fs::path& path, Access access)
    : descriptor_(checked([&] {
        const int mode = access == Access::kWrite ? O_RDWR : O_RDONLY;
        return open(path.c_str(), mode | O_CLOEXEC | O_NONBLOCK);
      })) {}

// Closing would not unlock while a forked child still refers to the open file.
File::~File() {
  flock(descriptor_, LOCK_UN);
  close(descriptor_);
}

bool File::create(const fs::path& path,
                  std::initializer_list<std::span<const std::byte>> contents) {
  if (access(path.c_str(), F_OK) == 0) return false;

  std::string draft_name;
  const File draft(open_draft(path, draft_name));
  try {
    uint64_t offset = 0;
    for (const std::span<const std::byte> bytes : contents) {
      draft.write(offset, bytes);
      offset += bytes.size();
    }
    // Unlike rename(), link() never replaces a file that another writer has just made.
    checked([&] { return link(draft_name.c_str(), path.c_str()); });
  } catch (const std::system_error& error) {
    unlink(draft_name.c_str());
    if (error.code() == std::errc::file_exists) return false;
    throw;
  }
  unlink(draft_name.c_str());
  flush_folder_of(path);
  return true;
}

void File::lock(Access access) const {
  checked([&] { return flock(descriptor_, access == Access::kWrite ? LOCK_EX : LOCK_SH); });
}

bool File::is_regular() const { return S_ISREG(status_of(descriptor_).st_mode); }

uint64_t File::size() const { return status_of(descriptor_).st_size; }

size_t File::read(uint64_t offset, std::span<std::byte> bytes) const {
  size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = checked([&] {
      return pread(descriptor_, &bytes[done], bytes.size() - done,
                   static_cast<off_t>(offset + done));
    });
    if (count == 0) break;
    done += count;
  }
  return done;
}

void File::write(uint64_t offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = checked([&] {
      return pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    });
    offset += written;
    bytes = bytes.subspan(written);
  }
  checked([&] { return fdatasync(descriptor_); });
}

void File::truncate(uint64_t size) const {
  checked([&] { return ftruncate(descriptor_, static_cast<off_t>(size)); });
  checked([&] { return fdatasync(descriptor_); });
}

}  // namespace pairlane::os
