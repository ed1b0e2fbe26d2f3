// What each scheme is given to reduce its claims to equations.
#pragma once

#include <algorithm>
#include <cassert>
#include <span>
#include <utility>
#include <vector>

#include "base/outcome.h"
#include "groups/point_codec.h"
#include "verify/equations.h"

namespace pairlane {

// A claim, and where its outcome goes.
template <class SchemeClaim>
struct Case {
  const SchemeClaim* claim = nullptr;
  Outcome* outcome = nullptr;
};

template <class SchemeClaim>
using Cases = std::span<const Case<SchemeClaim>>;

// The first of the outcomes that is not valid, if there is one.
inline Outcome first_fault(std::initializer_list<Outcome> outcomes) {
  for (const Outcome& outcome : outcomes) {
    if (!outcome.valid()) return outcome;
  }
  return {Reason::kValid};
}

// A case that passes its scheme's checks stays unjudged, until its equation holds.
template <class SchemeClaim>
bool settle_if_faulty(const Case<SchemeClaim>& c, const Outcome& fault) {
  if (!fault.valid()) *c.outcome = fault;
  return !fault.valid();
}

// The equations of a batch's claims on one curve. For each case, a scheme either writes a final
// outcome, or adds terms and closes them.
struct CurveBatch {
  const Backend& backend;
  const ParallelFor& parallel_for;
  // Whether decoding leaves the subgroup tests to verify/late_tests.h. A fault that a scheme finds
  // may then come after one that it cannot see, so the verifier judges such a claim again.
  bool tests_late = false;
  Screen* screen = nullptr;
  Equations equations = {};
  std::vector<Outcome*> pending = {};  // For each equation, the outcome that waits for it.

  // The points of the claims. A claim's equation must name each of its own, as it is.
  template <size_t Degree>
  [[nodiscard]] auto read_compressed(std::span<const ByteView> encoded) const {
    return decompress<Degree>(backend, encoded, {tests_late, screen}, parallel_for);
  }
  template <size_t Degree>
  [[nodiscard]] auto read_affine(std::span<const ByteView> encoded, AffineLayout layout) const {
    return decode_affine<Degree>(backend, encoded, layout, {tests_late, screen}, parallel_for);
  }

  // Returns its place. No term may name a point that has a fault.
  template <size_t Degree>
  size_t add_point(const CheckedPoint<Degree>& checked) {
    return equations.places<Degree>().add(checked.point, tests_late);
  }

  // Returns the first one's place.
  template <size_t Degree>
  size_t add_points(const std::vector<CheckedPoint<Degree>>& checked) {
    const size_t first = equations.places<Degree>().size();
    for (const CheckedPoint<Degree>& entry : checked) add_point(entry);
    return first;
  }

  // A constant, a hash, or a point that has passed its test.
  template <size_t Degree>
  size_t add_trusted(const NativePoint<Degree>& point) {
    return equations.places<Degree>().add(point, /*needs_test=*/false);
  }

  void add_term(size_t g1, size_t g2) { equations.terms.add({g1, g2}); }

  // At most once for an equation.
  void add_scaled_term(ScaledTerm term) {
    equations.scaled.resize(equations.size());
    equations.scaled.push_back(std::move(term));
  }

  void close_equation(Outcome* outcome) {
    equations.terms.close();
    pending.push_back(outcome);
  }

  // A case may have several equations in a row. They are numbered from 0, and its outcome has the
  // number of the first that fails.
  void close_equation(Outcome* outcome, size_t number) {
    equations.sequels.resize(equations.size());
    equations.sequels.push_back(number > 0);
    close_equation(outcome);
  }

  // An equation with an outsider leaves its case unjudged.
  void settle(const std::vector<Finding>& findings) const {
    assert(findings.size() == pending.size());
    for (size_t first = 0, end = 1; first < findings.size(); first = end++) {
      while (equations.is_sequel(end)) ++end;
      const auto own = std::span(findings).subspan(first, end - first);
      if (std::ranges::count(own, Finding::kHasOutsider) > 0) continue;
      const auto failed = std::ranges::find(own, Finding::kFails);
      *pending[first] = {failed == own.end() ? Reason::kValid : Reason::kEquationFails};
      if (failed != own.end() && own.size() > 1)
        pending[first]->position = static_cast<uint32_t>(failed - own.begin());
    }
  }
};

}  // namespace pairlane
