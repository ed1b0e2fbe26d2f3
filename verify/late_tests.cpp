#include "verify/late_tests.h"

#include <algorithm>
#include <iterator>

namespace pairlane {
namespace {

// Calls visit(place, term) for each point of that group in the equation. The term is null for a
// point of the scaled one.
template <size_t Degree>
void for_each_point(const Equations& equations, size_t i, const auto& visit) {
  for (const Term& term : equations.terms[i]) visit(Degree == 1 ? term.g1 : term.g2, &term);
  const ScaledTerm* scaled = equations.scaled_term(i);
  if (scaled == nullptr) return;
  if constexpr (Degree == 1) {
    for (const ScaledTerm::Summand& summand : scaled->g1) visit(summand.place, nullptr);
  } else {
    visit(scaled->g2, nullptr);
  }
}

// Whether a term's loop walks its point of that group, and so tests it.
template <size_t Degree>
bool loop_tests(const Curve& curve, Term term) {
  return Degree == 1 ? term.loop == Loop::kTwisted : term.loop == Loop::kAte && curve.loop_tests_g2;
}

// A point is spared only if the loop of every term that names it has tested it. An empty `veiled`
// has none.
template <size_t Degree>
void test_the_rest(const LateTests& tests, const std::vector<bool>& veiled,
                   const PlanesOfSum<Degree>& at_hand, std::vector<Finding>& findings) {
  const Equations& equations = tests.equations;
  const Places<Degree>& all = equations.places<Degree>();
  std::vector<bool> suspect = veiled;
  suspect.resize(all.size());
  for (size_t i = 0; i < equations.size(); ++i) {
    for_each_point<Degree>(equations, i, [&](size_t place, const Term* term) {
      if (term == nullptr || !loop_tests<Degree>(tests.backend.curve(), *term))
        suspect[place] = true;
    });
  }
  std::vector<size_t> places;
  for (size_t place = 0; place < all.size(); ++place) {
    if (suspect[place] && all.untested[place] && !all[place].is_infinity()) places.push_back(place);
  }

  std::vector<bool> outside(all.size());
  const auto test = [&](std::span<const size_t> some, const SubgroupCheck& check,
                        std::span<const NativePoint<Degree>> planes) {
    std::vector<NativePoint<Degree>> points;
    points.reserve(some.size());
    for (const size_t place : some) points.push_back(all[place]);
    const std::vector<bool> is_member =
        members<Degree>(tests.backend, points, check, tests.parallel_for, planes);
    for (size_t k = 0; k < some.size(); ++k) outside[some[k]] = !is_member[k];
  };
  // The planes serve only for the points in their sum. A few others are tested one by one.
  std::vector<size_t> in_sum;
  std::vector<size_t> others;
  std::ranges::set_intersection(places, at_hand.places, std::back_inserter(in_sum));
  std::ranges::set_difference(places, at_hand.places, std::back_inserter(others));
  if (others.size() < kFewestToScreen && in_sum.size() >= kFewestToScreen) {
    test(in_sum, {.screen = tests.screen}, at_hand.planes);
    if (!others.empty()) test(others, {}, {});
  } else {
    test(places, {.screen = tests.screen}, {});
  }
  if (std::ranges::count(outside, true) == 0) return;
  for (size_t i = 0; i < equations.size(); ++i) {
    for_each_point<Degree>(equations, i, [&](size_t place, const Term* /*term*/) {
      if (outside[place]) findings[i] = Finding::kHasOutsider;
    });
  }
}

}  // namespace

std::vector<Finding> LateTests::after_each(std::vector<Finding> findings) const {
  test_the_rest<1>(*this, {}, {}, findings);
  test_the_rest<2>(*this, {}, {}, findings);
  return findings;
}

std::vector<Finding> LateTests::after_combination(const CombinedResult& result) const {
  std::vector<Finding> findings = result.findings;
  test_the_rest<1>(*this, result.veiled[0], std::get<0>(result.by_products), findings);
  test_the_rest<2>(*this, result.veiled[1], std::get<1>(result.by_products), findings);
  return findings;
}

}  // namespace pairlane
