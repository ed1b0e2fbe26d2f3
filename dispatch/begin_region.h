// Opens the region of an instance that needs more than the baseline CPU. Functions defined between
// here and end_region.h may use the features PAIRLANE_TARGET, and lie in a namespace of the
// instance's own, so no linker can give them to other code. All others stay baseline code.
//
// The rules for code in a region:
//
// - Name each standard header below too, and include a header that has a .cpp file before the
//   region. A header that is first included inside declares nothing that the program defines.
// - Make operators members or free functions. g++ leaves a friend that is defined in its class out
//   of the region.
// - Pass no register by value to or from baseline code, such as std::exchange or std::plus. The two
//   sides pass it differently, so results are wrong wherever the call is not inlined, as at -O0.
// - Give a type that holds a register an alignas. For g++, its alignof is otherwise at most 16 in
//   baseline code, such as std::allocator.
// - Complete a template that holds a register before the region ends, as kCompletedHere does. g++
//   otherwise moves it through memory, which is several times slower.
// - Do not test __AVX2__ and its like. The pragma does not define them.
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
