// The random weights of batch verification.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/backend.h"

namespace pairlane {

// Fills all of the bytes, or returns false.
using EntropySource = std::function<bool(std::span<std::byte>)>;

// Asks the operating system each time. With no state of its own, it cannot repeat after a fork.
bool system_entropy(std::span<std::byte> bytes);

// Uniform among the 2^64 - 1 weights that are not zero. Empty if the source fails.
std::optional<std::vector<Weight>> draw_weights(const EntropySource& source, size_t count);

}  // namespace pairlane
