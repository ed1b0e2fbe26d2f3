// Counts the field operations of the real engine, as the papers count them.
#pragma once

#include <cstdint>

namespace pairlane::scalar {

// A square counts as a product. Products are double-width, and a reduction is Montgomery's.
struct FieldCounts {
  uint64_t products = 0;
  uint64_t reductions = 0;
  uint64_t squares = 0;  // Among the products.
};

// A scalar backend that is bound on this thread while `bind_counting` is set adds, for the rest of
// its life, to the `field_counts` of the thread that calls it. Other backends pay nothing.
inline thread_local bool bind_counting = false;
inline thread_local FieldCounts field_counts;

}  // namespace pairlane::scalar
