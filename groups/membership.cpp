#include "groups/membership.h"

#include <algorithm>

#include "engine/batch/buckets.h"

namespace pairlane {
namespace {

// After a failure, so many times its points are tested one by one.
constexpr size_t kPauseFactor = 8;

// A point outside the subgroup escapes a plane for at most one of its digits. On the twist, whose
// order is prime to 3, they are 0, 1, lambda and 1 + lambda. The curve may have points of order 3,
// which 1 - lambda sends to infinity, so there two of the four count as one.
template <size_t Degree>
constexpr int kPlanes = kScreenBits / static_cast<int>(Degree);

// So many random sums of the points: the planes of one sum, to whose scalars each list of weights
// gives kHalfBits.
template <size_t Degree>
Planes<Degree> random_sums(const Backend& backend, std::span<const NativePoint<Degree>> points,
                           int count, std::span<const Weight> weights) {
  std::vector<Multiple<Degree>> terms(points.size());
  auto weight = weights.begin();
  for (int first = 0; first < count; first += Weight::kHalfBits) {
    const uint64_t planes = ~uint32_t{0} >> std::max(0, first + Weight::kHalfBits - count);
    for (size_t i = 0; i < points.size(); ++i, ++weight) {
      auto& [low, high] = terms[i].scalar;
      terms[i].point = &points[i];
      low.magnitude[first / 64] |= (weight->low & planes) << (first % 64);
      if (Degree == 2) high.magnitude[first / 64] |= (weight->high & planes) << (first % 64);
    }
  }
  return bit_planes<Degree>(backend, std::array{std::span<const Multiple<Degree>>(terms)})[0];
}

template <size_t Degree>
bool all_members(const Backend& backend, std::vector<NativePoint<Degree>> sums) {
  std::erase_if(sums, [](const NativePoint<Degree>& sum) { return sum.is_infinity(); });
  return std::ranges::count(backend.run(op::InSubgroup<Degree>{}, sums), false) == 0;
}

}  // namespace

template <size_t Degree>
bool Screen::passes(const Backend& backend, std::span<const NativePoint<Degree>> points,
                    std::span<const NativePoint<Degree>> planes, const ParallelFor& parallel_for) {
  size_t& pause = pauses_[Degree - 1];
  if (pause > 0 || points.size() < kFewestToScreen) {
    pause -= std::min(pause, points.size());
    return false;
  }
  const int lacking = kPlanes<Degree> - static_cast<int>(planes.size());
  const size_t lists = (lacking + Weight::kHalfBits - 1) / Weight::kHalfBits;
  const auto weights = draw_weights(entropy_, lists * points.size());
  if (!weights) return false;
  const std::vector<bool> passed =
      join_slices(parallel_for, points.size(), kPointsPerScreen, [&](size_t first, size_t count) {
        const auto own = std::span(*weights).subspan(lists * first, lists * count);
        auto sums = random_sums(backend, points.subspan(first, count), lacking, own);
        if (first == 0) sums.insert(sums.end(), planes.begin(), planes.end());
        return std::vector{all_members(backend, std::move(sums))};
      });
  if (std::ranges::count(passed, false) == 0) return true;
  pause = kPauseFactor * points.size();
  return false;
}

template <size_t Degree>
std::vector<bool> members(const Backend& backend, std::span<const NativePoint<Degree>> points,
                          const SubgroupCheck& check, const ParallelFor& parallel_for,
                          std::span<const NativePoint<Degree>> planes) {
  const bool has_cofactor = Degree == 2 || backend.curve().family != CurveFamily::kBn;
  if (check.skip || !has_cofactor ||
      (check.screen != nullptr && check.screen->passes(backend, points, planes, parallel_for))) {
    return std::vector<bool>(points.size(), true);
  }
  return backend.run(op::InSubgroup<Degree>{}, points, parallel_for);
}

template std::vector<bool> members(const Backend&, std::span<const NativeG1>, const SubgroupCheck&,
                                   const ParallelFor&, std::span<const NativeG1>);
template std::vector<bool> members(const Backend&, std::span<const NativeG2>, const SubgroupCheck&,
                                   const ParallelFor&, std::span<const NativeG2>);

}  // namespace pairlane
