// Field elements outside the kernels, and the integers that stand for them: the sum of a_i x^i is
// written as the sum of a_i p^i, with 0 <= a_i < p.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "binary_eta/field_shape.h"

namespace pairlane::eta {

inline constexpr int kMostParts = 48;

// Coefficient i is at bit i of two planes. The first marks those that are not 0, and the second
// those that are 2.
struct Coefficients {
  std::array<std::array<uint64_t, kMostParts>, 2> planes{};

  static Coefficients constant(int value);

  [[nodiscard]] int at(int i) const;
  // For a coefficient that is still 0.
  void set(int i, int value);

  friend bool operator==(const Coefficients&, const Coefficients&) = default;
};

// Both take exactly shape.bytes. The result is empty if the integer is p^m or more.
std::optional<Coefficients> from_big_endian(const FieldShape& shape,
                                            std::span<const uint8_t> bytes);
void to_big_endian(const FieldShape& shape, const Coefficients& element, std::span<uint8_t> bytes);

}  // namespace pairlane::eta
