// The boundary between baseline code and vector code: one field's arithmetic on one word type.
// A routine runs long enough to hide its call, so everything above this table is compiled once.
#pragma once

#include "binary_eta/field_shape.h"

namespace pairlane::eta {

enum class Layout { kVertical, kHorizontal };

// An element is an array of limbs, a limb has a word for each of its p - 1 planes, and a word has
// `span` 64-bit parts for each lane. A wide value, the product before reduction, is twice as long.
// Both are aligned to 64 bytes. Only products forbid an output that is also an input.
struct Routines {
  using Unary = void (*)(void* out, const void* a);
  using Binary = void (*)(void* out, const void* a, const void* b);
  using Quaternary = void (*)(void* out, const void* a, const void* b, const void* c,
                              const void* d);

  const FieldShape* shape = nullptr;
  int lanes = 0;
  int span = 0;
  int limbs = 0;

  Binary add = nullptr;
  Binary subtract = nullptr;
  Unary negate = nullptr;
  Binary subtract_wide = nullptr;
  Binary multiply = nullptr;           // To a wide value.
  Unary reduce = nullptr;              // From a wide value.
  Binary reduce_difference = nullptr;  // Of two wide values.
  Unary frobenius = nullptr;           // The square or the cube.
  Unary root = nullptr;

  // Both or neither. The second gives the wide ab - cd, from the table that the first makes of d.
  static constexpr int kTableParts = 81 * 8;
  Unary tabulate = nullptr;
  Quaternary subtract_products = nullptr;

  // Of an element, in all lanes together.
  [[nodiscard]] int parts() const { return limbs * (shape->characteristic - 1) * lanes * span; }
};

}  // namespace pairlane::eta
