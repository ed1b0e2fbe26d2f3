#include "engine/batch/chunked_backend.h"

#include <map>

#include "engine/batch/buckets.h"
#include "engine/batch/packed_point.h"

namespace pairlane {
namespace {

template <ListOperation Op>
typename Op::Merge merge_of(const Op& operation) {
  if constexpr (requires { operation.merge(); }) {
    return operation.merge();
  } else {
    return {};
  }
}

}  // namespace

template <class Op>
ResultsOf<Op> ChunkedBackend::in_lanes(const Op& operation, ItemsOf<Op> items) const {
  ResultsOf<Op> results;
  answer_in_lanes(Call<Op>{operation, items, results});
  return results;
}

template <ListOperation Op>
ResultsOf<Op> ChunkedBackend::in_chunks(const Op& operation, ItemsOf<Op> lists,
                                        const ParallelFor& parallel_for) const {
  using Merge = typename Op::Merge;
  constexpr Cutting kCutting = Op::kCutting;
  ResultsOf<Op> results(lists.size(), Merge::kIdentity);

  std::vector<size_t> lengths(lists.size());
  for (size_t i = 0; i < lists.size(); ++i) lengths[i] = lists[i].size();
  const std::vector<Chunk> chunks =
      cut_into_chunks(lengths, kCutting.registers * lanes(), kCutting.limits);
  if (chunks.empty()) return results;
  std::vector<typename Op::Item> pieces;
  pieces.reserve(chunks.size());
  for (const Chunk& c : chunks) pieces.push_back(lists[c.list].subspan(c.first, c.count));

  // The longest chunks come first, so later slices take more of them.
  std::vector<ItemsOf<Op>> slices;
  for (ItemsOf<Op> rest = pieces; !rest.empty(); rest = rest.subspan(slices.back().size())) {
    const size_t registers = kCutting.terms_per_slice / (lanes() * rest[0].size());
    slices.push_back(rest.first(std::min(rest.size(), std::max<size_t>(1, registers) * lanes())));
  }
  const ResultsOf<Op> partial =
      join_slices(parallel_for, slices.size(), 1,
                  [&](size_t i, size_t /*count*/) { return in_lanes(operation, slices[i]); });

  std::map<size_t, ResultsOf<Op>> of_cut_lists;
  for (size_t i = 0; i < chunks.size(); ++i) {
    if (chunks[i].count == lengths[chunks[i].list]) {
      results[chunks[i].list] = partial[i];
    } else {
      of_cut_lists[chunks[i].list].push_back(partial[i]);
    }
  }
  if (of_cut_lists.empty()) return results;

  std::vector<typename Merge::Item> to_merge;
  to_merge.reserve(of_cut_lists.size());
  for (const auto& [list, parts] : of_cut_lists) to_merge.emplace_back(parts);
  const ResultsOf<Op> merged = in_chunks(merge_of(operation), to_merge, nullptr);
  auto next = merged.begin();
  for (const auto& [list, parts] : of_cut_lists) results[list] = *next++;
  return results;
}

template <class Op>
ResultsOf<Op> ChunkedBackend::results_of(const Op& operation, ItemsOf<Op> items,
                                         const ParallelFor& parallel_for) const {
  if constexpr (ListOperation<Op>) {
    return in_chunks(operation, items, parallel_for);
  } else {
    return join_slices(parallel_for, items.size(), kPointsPerSlice,
                       [&](size_t first, size_t count) {
                         return in_lanes(operation, items.subspan(first, count));
                       });
  }
}

// Affine additions pay once about a dozen registers share each inversion.
template <size_t Degree>
std::vector<NativePoint<Degree>> ChunkedBackend::results_of(const op::PackedSum<Degree>& operation,
                                                            ListViews<const uint64_t*> lists,
                                                            const ParallelFor& parallel_for) const {
  constexpr size_t kFewestInLane = 12 * op::PackedSum<Degree>::kCutting.limits.shortest;
  size_t additions = 0;
  for (const auto list : lists) additions += std::max<size_t>(list.size(), 1) - 1;
  if (additions >= kFewestInLane * lanes() && !spreads_items())
    return in_chunks(operation, lists, parallel_for);

  Lists<NativePoint<Degree>> points;
  points.reserve(additions + lists.size());
  for (const auto list : lists) {
    for (const uint64_t* words : list) points.add(unpack<Degree>(words));
    points.close();
  }
  if (additions == 0 && std::ranges::none_of(lists, [](auto list) { return list.empty(); }))
    return std::move(points).items();
  return in_chunks(op::Sum<Degree>{}, points.views(), parallel_for);
}

// With few terms in a list or in a lane, shared doublings cost less than buckets.
template <size_t Degree>
std::vector<NativePoint<Degree>> ChunkedBackend::results_of(
    const op::MultiScalar<Degree>& operation, ListViews<Multiple<Degree>> lists,
    const ParallelFor& parallel_for) const {
  constexpr size_t kFewestInList = 16;
  constexpr size_t kFewestInLane = 6;
  using Terms = std::span<const Multiple<Degree>>;

  std::vector<Terms> long_lists;
  size_t long_terms = 0;
  for (const Terms list : lists) {
    if (list.size() < kFewestInList) continue;
    long_lists.push_back(list);
    long_terms += list.size();
  }
  if (long_terms <= kFewestInLane * lanes()) return in_chunks(operation, lists, parallel_for);

  std::vector<Terms> short_lists(lists.size());
  for (size_t i = 0; i < lists.size(); ++i) {
    if (lists[i].size() < kFewestInList) short_lists[i] = lists[i];
  }
  std::vector<NativePoint<Degree>> results = in_chunks(operation, short_lists, parallel_for);
  const auto sums = sum_by_buckets<Degree>(*this, long_lists, parallel_for);
  auto next = sums.begin();
  for (size_t i = 0; i < lists.size(); ++i) {
    if (lists[i].size() >= kFewestInList) results[i] = *next++;
  }
  return results;
}

void ChunkedBackend::answer(const AnyCall& call, const ParallelFor& parallel_for) const {
  std::visit([&](const auto& c) { c.results = results_of(c.operation, c.items, parallel_for); },
             call);
}

}  // namespace pairlane
