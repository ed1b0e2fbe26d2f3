// Where a reader's bytes come from.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace pairlane::records {

class Source {
 public:
  virtual ~Source() = default;

  // Waits for at least one byte, and returns how many it stored: 0 at the end. Throws InputError.
  virtual size_t read(std::span<char> buffer) = 0;
};

// The bytes must outlive the source.
class MemorySource final : public Source {
 public:
  explicit MemorySource(std::string_view bytes) : rest_(bytes) {}

  size_t read(std::span<char> buffer) override {
    const size_t count = rest_.copy(buffer.data(), buffer.size());
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
};

}  // namespace pairlane::records
