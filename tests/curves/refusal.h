#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "curves/error.h"

namespace pairlane::curves {

// The message of the CurveError that the action throws, or an empty string.
inline std::string refusal(const std::function<void()>& action) {
  try {
    action();
    return "";
  } catch (const CurveError& error) {
    return error.what();
  }
}

inline testing::AssertionResult mentions(const std::string& message, const std::string& part) {
  if (message.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << message << "\" lacks \"" << part << '"';
}

}  // namespace pairlane::curves
