// The supersingular curves y^2 + a3 y = x^3 + a4 x + b over GF(q), q = p^m, as data.
// They are broken for security: discrete logarithms in their target fields can be computed.
#pragma once

#include <span>
#include <string_view>

#include "binary_eta/coefficients.h"

namespace pairlane::eta {

// Never infinity. (0, 0) lies on eta2-1223.
struct Point {
  Coefficients x, y;

  friend bool operator==(const Point&, const Point&) = default;
};

struct Curve {
  std::string_view name;
  std::string_view source;
  std::string_view claimed_security;  // In bits, by the paper.
  std::string_view attack;            // What broke it.
  const FieldShape* field;
  int a3, a4, b;  // From 0 to p - 1.
  // There are q + 1 + order_sign p^((m + 1)/2) points, which is the cofactor times a prime r.
  int order_sign;
  // Also the number of points over GF(p).
  int cofactor;
  std::string_view generator_x, generator_y;  // In hex.

  [[nodiscard]] int embedding_degree() const { return 2 * field->characteristic; }
  // Both arguments of the pairing lie in the group that it generates.
  [[nodiscard]] Point generator() const;
};

std::span<const Curve> all_curves();

// Null if no eta curve has that name.
const Curve* find_curve(std::string_view name);

}  // namespace pairlane::eta
