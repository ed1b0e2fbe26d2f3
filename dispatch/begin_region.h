// Opens the region of an instance that needs more than the baseline CPU. Functions defined between
// here and end_region.h may use the features PAIRLANE_TARGET, and lie in a namespace of the
// instance's own, so no linker can give them to other code. All others stay baseline code.
//
// Include first whatever the instance shares with other code: a header that is first included in
// the region declares nothing that the rest of the program defines. docs/architecture.md has the
// rules for code in a region.
#pragma once

#ifdef PAIRLANE_TARGET

#ifdef __x86_64__
#include <immintrin.h>
#else
#include <arm_neon.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "base/pooled.h"

// A pragma does not expand macros.
#define PAIRLANE_PRAGMA_TEXT(...) _Pragma(#__VA_ARGS__)
#define PAIRLANE_PRAGMA(...) PAIRLANE_PRAGMA_TEXT(__VA_ARGS__)
#ifdef __clang__
PAIRLANE_PRAGMA(clang attribute push(__attribute__((target(PAIRLANE_TARGET))), apply_to = function))
#else
#pragma GCC push_options
PAIRLANE_PRAGMA(GCC target(PAIRLANE_TARGET))
#endif

namespace pairlane {
namespace eta {}
namespace general {}
namespace horizontal {}

namespace PAIRLANE_REGION {
// These namespaces have a part on each side.
// NOLINTBEGIN(google-build-using-namespace)
namespace pairlane::eta {
using namespace ::pairlane::eta;
}
namespace pairlane::general {
using namespace ::pairlane::general;
}
namespace pairlane::horizontal {
using namespace ::pairlane::horizontal;
}
// NOLINTEND(google-build-using-namespace)

#endif
