#pragma once

#include <stdexcept>

namespace pairlane::curves {

// A curve, or the text that was to give one, is refused. The message names the failed condition.
class CurveError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

}  // namespace pairlane::curves
