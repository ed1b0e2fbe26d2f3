#include "schemes/weights.h"

#include <sys/random.h>

#include <algorithm>
#include <cerrno>

namespace pairlane {

bool system_entropy(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    // Before the kernel's pool is ready this fails, where waiting could take minutes.
    const ssize_t filled = getrandom(bytes.data(), bytes.size(), GRND_NONBLOCK);
    if (filled < 0 && errno == EINTR) continue;
    if (filled <= 0) return false;
    bytes = bytes.subspan(filled);
  }
  return true;
}

std::optional<std::vector<Weight>> draw_weights(const EntropySource& source, size_t count) {
  std::vector<Weight> weights(count);
  if (!source || !source(std::as_writable_bytes(std::span(weights)))) return std::nullopt;
  // A zero is far likelier to come from a broken source than from chance.
  const auto is_zero = [](Weight weight) { return weight.low == 0 && weight.high == 0; };
  if (std::ranges::any_of(weights, is_zero)) return std::nullopt;
  return weights;
}

}  // namespace pairlane
