#pragma once

#include <xmmintrin.h>

namespace pairlane {

// Rounds to nearest with exceptions masked while it lives, whatever the caller had set.
class NearestRounding {
 public:
  NearestRounding() : outer_(_mm_getcsr()) { _mm_setcsr(_MM_MASK_MASK); }
  NearestRounding(const NearestRounding&) = delete;
  NearestRounding& operator=(const NearestRounding&) = delete;
  ~NearestRounding() { _mm_setcsr(outer_); }

 private:
  unsigned outer_;
};

}  // namespace pairlane
