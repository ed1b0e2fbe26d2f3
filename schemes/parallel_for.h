#pragma once

#include <cstddef>
#include <functional>

namespace pairlane {

// Calls part(0) ... part(count - 1), each once, on any threads, and returns when all are done. If
// a part throws, one such exception is rethrown after that. Schemes start no threads themselves:
// they offer the parts of a very large stage through this, and run them in turn if it is empty.
using ParallelFor = std::function<void(size_t count, const std::function<void(size_t)>& part)>;

}  // namespace pairlane
