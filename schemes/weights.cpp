#include "schemes/weights.h"

#include <algorithm>

#include "os/os.h"

namespace pairlane {

bool system_entropy(std::span<std::byte> bytes) { return os::random_bytes(bytes); }

std::optional<std::vector<Weight>> draw_weights(const EntropySource& source, size_t count) {
  std::vector<Weight> weights(count);
  if (!source || !source(std::as_writable_bytes(std::span(weights)))) return std::nullopt;
  // A zero is far likelier to come from a broken source than from chance.
  const auto is_zero = [](Weight weight) { return weight.low == 0 && weight.high == 0; };
  if (std::ranges::any_of(weights, is_zero)) return std::nullopt;
  return weights;
}

}  // namespace pairlane
