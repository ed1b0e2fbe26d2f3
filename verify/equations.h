// Pairing equations: what every scheme reduces its claims to.
#pragma once

#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

#include "base/parallel_for.h"
#include "base/slabs.h"
#include "engine/batch/backend.h"

namespace pairlane {

// The pairing of two points, named by their places in Equations. Terms that name the same place
// can share a Miller loop.
struct Term {
  size_t g1 = 0;
  size_t g2 = 0;
  Loop loop = Loop::kAte;
};

// A term whose point in G1 is a sum of multiples. The sum is put off, since a batch can merge it
// with others for far less than it costs alone.
struct ScaledTerm {
  struct Summand {
    size_t place = 0;
    Scalar scalar;
  };
  std::vector<Summand> g1;
  size_t g2 = 0;
};

// The points of one group. Each is on its curve, or is infinity.
template <size_t Degree>
struct Places {
  std::vector<NativePoint<Degree>> points;
  // Whether an equation may hold only once the point is shown to lie in its subgroup. The others
  // are known to; or they are hashes, which no loop walks.
  std::vector<bool> untested;

  [[nodiscard]] size_t size() const { return points.size(); }
  const NativePoint<Degree>& operator[](size_t place) const { return points[place]; }

  // Returns its place.
  size_t add(const NativePoint<Degree>& point, bool needs_test) {
    points.push_back(point);
    untested.push_back(needs_test);
    return size() - 1;
  }
};

// Each list of terms asks whether their product is 1, with its scaled term if it has one.
struct Equations {
  Places<1> g1;
  Places<2> g2;
  Lists<Term> terms;
  std::vector<ScaledTerm> scaled;  // By equation, as far as any has one.
  // The equations that belong to the same claim as the one before. Of a claim's, only the first
  // that fails is of interest.
  std::vector<bool> sequels = {};

  [[nodiscard]] size_t size() const { return terms.size(); }

  [[nodiscard]] bool is_sequel(size_t equation) const {
    return equation < sequels.size() && sequels[equation];
  }

  // Null if the equation has none.
  [[nodiscard]] const ScaledTerm* scaled_term(size_t equation) const {
    return equation < scaled.size() && !scaled[equation].g1.empty() ? &scaled[equation] : nullptr;
  }

  template <size_t Degree>
  Places<Degree>& places() {
    return std::get<Degree - 1>(std::tie(g1, g2));
  }
  template <size_t Degree>
  [[nodiscard]] const Places<Degree>& places() const {
    return std::get<Degree - 1>(std::tie(g1, g2));
  }
};

// Of an equation. Both kFails and kHolds assume that its untested points lie in their subgroups,
// until verify/late_tests.h has seen to those.
enum class Finding : uint8_t { kFails, kHolds, kHasOutsider };

// The Miller product of each of `count` lists, whose pairs pairs_of(i, add) supplies.
std::vector<Gt> miller_in_slabs(const Backend& backend, size_t count, const auto& pairs_of,
                                const ParallelFor& parallel_for) {
  return reduce_in_slabs<NativePair>(
      count, pairs_of,
      [&](ListViews<NativePair> lists) {
        return backend.run(op::MillerProduct{}, lists, parallel_for);
      },
      [&](ListViews<Gt> lists) { return backend.run(op::Product{}, lists); });
}

std::vector<Gt> final_exponentiations(const Backend& backend, std::span<const Gt> miller_values,
                                      const ParallelFor& parallel_for);

// What one of those says of its equation.
Finding finding_from(const Gt& power);

// Gives each chosen equation a pairing check of its own, and sets findings[i] for each i chosen.
void check_each(const Backend& backend, const Equations& equations, std::span<const size_t> chosen,
                std::vector<Finding>& findings, const ParallelFor& parallel_for);
// The same for all of them.
std::vector<Finding> check_each(const Backend& backend, const Equations& equations,
                                const ParallelFor& parallel_for);

}  // namespace pairlane
