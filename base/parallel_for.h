#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace pairlane {

// Calls part(0) ... part(count - 1), each once, on any threads, and returns when all are done. If
// a part throws, one such exception is rethrown after that. It may also throw, and skip parts, when
// nobody wants the work any more. Nothing below the scheduler starts
// threads: the parts of a large stage are offered through this, or run in turn if it is empty.
using ParallelFor = std::function<void(size_t count, const std::function<void(size_t)>& part)>;

// Calls work(first, count) on consecutive slices of `total` items.
void for_each_slice(const ParallelFor& parallel_for, size_t total, size_t slice_size,
                    const auto& work) {
  const size_t slices = (total + slice_size - 1) / slice_size;
  const auto part = [&](size_t i) {
    work(i * slice_size, std::min(slice_size, total - i * slice_size));
  };
  if (parallel_for && slices > 1) {
    parallel_for(slices, part);
  } else {
    for (size_t i = 0; i < slices; ++i) part(i);
  }
}

// The same, and joins the vectors that the slices give. Threads cannot share a vector<bool>.
auto join_slices(const ParallelFor& parallel_for, size_t total, size_t slice_size,
                 const auto& work) {
  using Part = decltype(work(total, total));
  if (total <= slice_size) return total == 0 ? Part() : work(0, total);
  std::vector<Part> parts((total + slice_size - 1) / slice_size);
  for_each_slice(parallel_for, total, slice_size, [&](size_t first, size_t count) {
    parts[first / slice_size] = work(first, count);
  });
  Part joined;
  joined.reserve(parts.size() * parts[0].size());
  for (const Part& part : parts) joined.insert(joined.end(), part.begin(), part.end());
  return joined;
}

// Points in a slice: whole registers on every kernel, and about a millisecond of work.
inline constexpr size_t kPointsPerSlice = 128;

}  // namespace pairlane
