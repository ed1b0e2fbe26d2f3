#include "schemes/key_table_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace pairlane {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_table(const fs::path& path, KeyTableError::Kind kind,
                               const std::string& problem) {
  throw KeyTableError(kind, "key table " + path.string() + " " + problem);
}

// Reports errno.
[[noreturn]] void fail(const fs::path& path, const char* action) {
  const std::string cause = std::generic_category().message(errno);
  refuse_table(path, KeyTableError::Kind::kSystem,
               std::string("cannot be ") + action + ": " + cause);
}

// Repeats a system call for as long as signals interrupt it.
template <class Call>
auto uninterrupted(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

bool write_durably(int descriptor, uint64_t offset, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = uninterrupted(
        [&] { return pwrite(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset)); });
    if (written < 0) return false;
    offset += written;
    bytes = bytes.subspan(written);
  }
  return fdatasync(descriptor) == 0;
}

// Creates a file beside `path`, and sets `draft` to its name.
int open_draft(const fs::path& path, std::string& draft) {
  for (int attempt = 0;; ++attempt) {
    draft = path.string() + ".draft-" + std::to_string(attempt);
    const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

}  // namespace

KeyTableFile::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

// Without O_NONBLOCK, opening a FIFO would wait for its other end.
KeyTableFile::KeyTableFile(fs::path path, Access access)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(),
                       (access == Access::kWrite ? O_RDWR : O_RDONLY) | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status{};
  if (descriptor_.number < 0 || fstat(descriptor_.number, &status) != 0) fail(path_, "opened");
  if (!S_ISREG(status.st_mode)) refuse(KeyTableError::Kind::kSystem, "is not a regular file");

  const int lock = access == Access::kWrite ? LOCK_EX : LOCK_SH;
  if (uninterrupted([&] { return flock(descriptor_.number, lock); }) != 0) fail(path_, "locked");
}

// Closing would not unlock while a mapping or a forked child still refers to the open file.
KeyTableFile::~KeyTableFile() { flock(descriptor_.number, LOCK_UN); }

bool KeyTableFile::create(const fs::path& path,
                          std::initializer_list<std::span<const std::byte>> contents) {
  if (access(path.c_str(), F_OK) == 0) return false;

  std::string draft_name;
  const Descriptor draft(open_draft(path, draft_name));
  if (draft.number < 0) fail(path, "created");

  bool written = true;
  uint64_t offset = 0;
  for (const std::span<const std::byte> bytes : contents) {
    written = written && write_durably(draft.number, offset, bytes);
    offset += bytes.size();
  }
  // Unlike rename(), link() never replaces a table that another writer has just made.
  const bool linked = written && link(draft_name.c_str(), path.c_str()) == 0;
  const int cause = errno;
  unlink(draft_name.c_str());
  if (!linked) {
    if (cause == EEXIST) return false;
    errno = cause;
    fail(path, "created");
  }

  // Readers can see the table by now, so a directory that cannot be flushed is no failure.
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const Descriptor directory(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (directory.number >= 0) fsync(directory.number);
  return true;
}

uint64_t KeyTableFile::size() const {
  struct stat status{};
  if (fstat(descriptor_.number, &status) != 0) fail(path_, "read");
  return status.st_size;
}

size_t KeyTableFile::read_start(std::span<std::byte> bytes) const {
  const ssize_t count =
      uninterrupted([&] { return pread(descriptor_.number, bytes.data(), bytes.size(), 0); });
  if (count < 0) fail(path_, "read");
  return count;
}

std::shared_ptr<const std::byte> KeyTableFile::map(size_t size) const {
  // The checksum reads every page at once, and faulting them in one by one is slower.
  void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED | MAP_POPULATE, descriptor_.number, 0);
  if (start == MAP_FAILED) fail(path_, "mapped into memory");
  return {static_cast<std::byte*>(start), [size](std::byte* mapped) { munmap(mapped, size); }};
}

void KeyTableFile::write(uint64_t offset, std::span<const std::byte> bytes) {
  if (!write_durably(descriptor_.number, offset, bytes)) fail(path_, "written");
}

void KeyTableFile::truncate(uint64_t size) {
  const auto cut = [&] { return ftruncate(descriptor_.number, static_cast<off_t>(size)); };
  if (uninterrupted(cut) != 0 || fdatasync(descriptor_.number) != 0) fail(path_, "written");
}

void KeyTableFile::refuse(KeyTableError::Kind kind, const std::string& problem) const {
  refuse_table(path_, kind, problem);
}

}  // namespace pairlane
