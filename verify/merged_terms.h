// The terms of weighted equations that share a point, and so one Miller loop.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/batch/buckets.h"
#include "verify/equations.h"

namespace pairlane {

// Work is estimated in units of one weight applied in G1, from bench/operation_counts. A check is a
// final exponentiation and a Miller loop's squarings.
inline constexpr int64_t kPairWork = 6;
inline constexpr int64_t kCheckWork = 13;
// A scalar of full size is about as long as this many weights.
inline constexpr int64_t kScalarWork = 4;

// The bit planes of a weighted sum, in which each of these places has a weight of its own.
template <size_t Degree>
struct PlanesOfSum {
  std::vector<size_t> places;  // Sorted.
  Planes<Degree> planes;
};

// A run is a set of equations whose weighted product is checked.
using PairsByRun = std::vector<std::vector<NativePair>>;

// Terms that share their point in the other group, summed in this one:
// e(A, Q)^a e(B, Q)^b = e(aA + bB, Q).
template <size_t Degree>
class MergedTerms {
 public:
  explicit MergedTerms(const Equations& equations) : equations_(equations) {}

  // The terms of a run come in the order of their equations.
  void add(size_t equation, Term term, Weight weight);
  void close_run(size_t run);

  // Of the sums, and of their pairs.
  [[nodiscard]] int64_t work() const;

  // Takes a long sum of untested points by way of its bit planes.
  void reveal_planes(const Backend& backend, const ParallelFor& parallel_for,
                     PlanesOfSum<Degree>& revealed);

  // Adds the pair of each sum to those of its run.
  void add_pairs(const Backend& backend, const ParallelFor& parallel_for, PairsByRun& pairs) const;

 private:
  struct Sum {
    std::vector<Multiple<Degree>> terms;
    std::optional<NativePoint<Degree>> total;  // Once known, in place of the terms.
    Term like;                                 // Any of them.
    size_t run = 0;
    size_t last_equation = 0;
    bool screens = true;  // Its points are untested, and their weights independent.
  };

  [[nodiscard]] const Places<Degree>& points() const { return equations_.places<Degree>(); }

  const Equations& equations_;
  std::map<std::pair<size_t, Loop>, Sum> open_;
  std::vector<Sum> sums_;
};

// Scaled terms that share their point in G2. Each distinct point in G1 is multiplied once, by the
// weighted sum of its scalars: e(xA, Q)^a e(yA, Q)^b = e((ax + by)A, Q).
class MergedScaledTerms {
 public:
  explicit MergedScaledTerms(const Equations& equations) : equations_(equations) {}

  void add(const ScaledTerm& term, Weight weight);
  void close_run(size_t run);
  [[nodiscard]] int64_t work() const;
  void add_pairs(const Backend& backend, const ParallelFor& parallel_for, PairsByRun& pairs) const;

 private:
  struct Weighted {
    const ScaledTerm* term;
    uint32_t weight;
  };

  struct Sum {
    size_t run;
    size_t shared;
    size_t points;  // How many of `places_` are its own.
  };

  const Equations& equations_;
  std::map<size_t, std::vector<Weighted>> open_;
  std::vector<Weight> weights_;
  std::vector<Sum> sums_;
  std::vector<size_t> places_;
  Lists<WeightedScalar> scalars_;  // For each of those.
  std::vector<size_t> latest_;     // By place: 1 + where it last came in `places_`.
};

}  // namespace pairlane
