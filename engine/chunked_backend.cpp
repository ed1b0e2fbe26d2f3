#include "engine/chunked_backend.h"

#include <map>

namespace pairlane {
namespace {

// A chunk's result is converted and gathered, which should be small beside the chunk's work. Its
// lanes' working state should stay in the processor's nearer caches.
constexpr ChunkLimits kSumLimits = {.shortest = 8, .longest = 128};
constexpr ChunkLimits kWeightedLimits = {.shortest = 1, .longest = 16};
constexpr ChunkLimits kMillerLimits = {.shortest = 1, .longest = 16};
constexpr ChunkLimits kProductLimits = {.shortest = 2, .longest = 32};

// From here on, buckets take fewer additions than shared doublings.
constexpr size_t kShortestForBuckets = 40;

// Reduces each list to one result: `in_lanes` reduces chunks, and `merge` the chunks' results.
template <class T, class Result>
std::vector<Result> reduce_lists(ListViews<T> lists, size_t lanes, ChunkLimits limits,
                                 const Result& identity, const ParallelFor& parallel_for,
                                 const auto& in_lanes, const auto& merge) {
  std::vector<size_t> lengths(lists.size());
  for (size_t i = 0; i < lists.size(); ++i) lengths[i] = lists[i].size();
  const std::vector<Chunk> chunks = cut_into_chunks(lengths, lanes, limits);
  std::vector<std::span<const T>> pieces;
  pieces.reserve(chunks.size());
  for (const Chunk& c : chunks) pieces.push_back(lists[c.list].subspan(c.first, c.count));
  std::vector<Result> partial(pieces.size());
  // Threads share out long chunks by the register, and short ones by the block.
  const size_t longest = pieces.empty() ? 1 : pieces[0].size();
  const size_t slice_size = lanes * std::max<size_t>(1, kPointsPerSlice / (lanes * longest));
  for_each_slice(parallel_for, pieces.size(), slice_size, [&](size_t first, size_t count) {
    std::ranges::copy(in_lanes(ListViews<T>(pieces).subspan(first, count)), &partial[first]);
  });

  std::vector<Result> results(lists.size(), identity);
  std::map<size_t, std::vector<Result>> of_cut_lists;
  for (size_t i = 0; i < chunks.size(); ++i) {
    if (chunks[i].count == lengths[chunks[i].list]) {
      results[chunks[i].list] = partial[i];
    } else {
      of_cut_lists[chunks[i].list].push_back(partial[i]);
    }
  }
  if (of_cut_lists.empty()) return results;

  std::vector<std::span<const Result>> to_merge;
  to_merge.reserve(of_cut_lists.size());
  for (const auto& [list, parts] : of_cut_lists) to_merge.emplace_back(parts);
  const std::vector<Result> merged = merge(to_merge);
  auto next = merged.begin();
  for (const auto& [list, parts] : of_cut_lists) results[list] = *next++;
  return results;
}

}  // namespace

template <size_t Degree>
std::vector<Point<Degree>> ChunkedGroup<Degree>::sum_lists(ListViews<P> lists,
                                                           const ParallelFor& parallel_for) const {
  return reduce_lists(
      lists, lanes_, kSumLimits, P{}, parallel_for,
      [&](ListViews<P> pieces) { return sum_in_lanes(pieces); },
      [&](ListViews<P> parts) { return this->sums(parts); });
}

template <size_t Degree>
std::vector<Point<Degree>> ChunkedGroup<Degree>::weigh_lists(
    ListViews<WeightedPoint<Degree>> lists, const ParallelFor& parallel_for) const {
  using Terms = ListViews<WeightedPoint<Degree>>;
  std::vector short_lists(lists.begin(), lists.end());
  for (auto& list : short_lists) {
    if (list.size() >= kShortestForBuckets) list = {};
  }
  std::vector<P> results = reduce_lists(
      Terms(short_lists), lanes_, kWeightedLimits, P{}, parallel_for,
      [&](Terms pieces) { return weigh_in_lanes(pieces); },
      [&](ListViews<P> parts) { return this->sums(parts); });
  for (size_t i = 0; i < lists.size(); ++i) {
    if (lists[i].size() >= kShortestForBuckets) results[i] = weigh_by_buckets(lists[i]);
  }
  return results;
}

template class ChunkedGroup<1>;
template class ChunkedGroup<2>;

std::vector<Gt> ChunkedBackend::miller_lists(ListViews<PointPair> lists,
                                             const ParallelFor& parallel_for,
                                             Coordinates coordinates) const {
  return reduce_lists(
      lists, lanes(), kMillerLimits, kGtOne, parallel_for,
      [&](ListViews<PointPair> pieces) { return miller_in_lanes(pieces, coordinates); },
      [&](ListViews<Gt> parts) { return products(parts); });
}

std::vector<Gt> ChunkedBackend::products(ListViews<Gt> lists) const {
  return reduce_lists(
      lists, lanes(), kProductLimits, kGtOne, nullptr,
      [&](ListViews<Gt> pieces) { return multiply_in_lanes(pieces); },
      [&](ListViews<Gt> parts) { return products(parts); });
}

}  // namespace pairlane
