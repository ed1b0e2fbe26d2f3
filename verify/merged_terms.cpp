#include "verify/merged_terms.h"

#include <algorithm>

#include "groups/membership.h"

namespace pairlane {
namespace {

// Of fewer than 2^31 weights.
HalfScalar sum_of_short(const HalfScalar& a, const HalfScalar& b) {
  const auto value = [](const HalfScalar& half) {
    return static_cast<int64_t>(half.magnitude[0]) * (half.negative ? -1 : 1);
  };
  return HalfScalar::of(value(a) + value(b));
}

}  // namespace

template <size_t Degree>
void MergedTerms<Degree>::add(size_t equation, Term term, Weight weight) {
  const auto [own, shared] =
      Degree == 1 ? std::pair(term.g1, term.g2) : std::pair(term.g2, term.g1);
  Sum& sum = open_[{shared, term.loop}];
  const bool own_weight = sum.terms.empty() || sum.last_equation != equation;
  sum.screens = sum.screens && own_weight && points().untested[own];
  sum.last_equation = equation;
  sum.like = term;

  const Multiple<Degree> added = {&points()[own], weight};
  // A key's constant comes again in every equation.
  if (!sum.screens && !sum.terms.empty() && sum.terms.back().point == added.point) {
    auto& [low, high] = sum.terms.back().scalar;
    low = sum_of_short(low, added.scalar.low);
    high = sum_of_short(high, added.scalar.high);
  } else {
    sum.terms.push_back(added);
  }
}

template <size_t Degree>
void MergedTerms<Degree>::close_run(size_t run) {
  for (auto& [shared, sum] : open_) {
    sum.run = run;
    sums_.push_back(std::move(sum));
  }
  open_.clear();
}

// Long sums share more of their work.
template <size_t Degree>
int64_t MergedTerms<Degree>::work() const {
  int64_t total = 0;
  for (const Sum& sum : sums_)
    total += kPairWork + int64_t{Degree} * (2 + std::ssize(sum.terms)) / 2;
  return total;
}

template <size_t Degree>
void MergedTerms<Degree>::reveal_planes(const Backend& backend, const ParallelFor& parallel_for,
                                        PlanesOfSum<Degree>& revealed) {
  const auto sum = std::ranges::find_if(sums_, [](const Sum& candidate) {
    return candidate.screens && candidate.terms.size() >= kFewestToScreen;
  });
  if (sum == sums_.end()) return;
  for (const auto& term : sum->terms) revealed.places.push_back(term.point - &points()[0]);
  std::ranges::sort(revealed.places);
  const auto planes = bit_planes<Degree>(
      backend, std::array{std::span<const Multiple<Degree>>(sum->terms)}, parallel_for);
  revealed.planes = planes[0];
  revealed.planes.resize(Weight::kHalfBits);
  sum->total = sum_planes<Degree>(backend, planes)[0];
  sum->terms.clear();
}

template <size_t Degree>
void MergedTerms<Degree>::add_pairs(const Backend& backend, const ParallelFor& parallel_for,
                                    PairsByRun& pairs) const {
  std::vector<std::span<const Multiple<Degree>>> lists;
  for (const Sum& sum : sums_) {
    if (!sum.total) lists.emplace_back(sum.terms);
  }
  const auto totals = backend.run(op::MultiScalar<Degree>{}, lists, parallel_for);
  auto next = totals.begin();
  for (const Sum& sum : sums_) {
    const NativePoint<Degree>& total = sum.total ? *sum.total : *next++;
    if constexpr (Degree == 1) {
      pairs[sum.run].push_back({total, equations_.g2[sum.like.g2], sum.like.loop});
    } else {
      pairs[sum.run].push_back({equations_.g1[sum.like.g1], total, sum.like.loop});
    }
  }
}

template class MergedTerms<1>;
template class MergedTerms<2>;

void MergedScaledTerms::add(const ScaledTerm& term, Weight weight) {
  open_[term.g2].push_back({&term, static_cast<uint32_t>(weights_.size())});
  weights_.push_back(weight);
}

void MergedScaledTerms::close_run(size_t run) {
  for (const auto& [shared, terms] : open_) {
    latest_.resize(equations_.g1.size());
    const size_t first = places_.size();
    for (const Weighted& weighted : terms) {
      for (const ScaledTerm::Summand& summand : weighted.term->g1) {
        if (latest_[summand.place] > first) continue;
        places_.push_back(summand.place);
        latest_[summand.place] = places_.size();
      }
    }
    sums_.push_back({run, shared, places_.size() - first});
    scalars_.add_dealt(sums_.back().points, [&, &all = terms](const auto& put) {
      for (const auto& [term, weight] : all) {
        for (const auto& [place, scalar] : term->g1)
          put(latest_[place] - 1 - first, WeightedScalar{&scalar, weight});
      }
    });
  }
  open_.clear();
}

int64_t MergedScaledTerms::work() const {
  int64_t total = 0;
  for (const Sum& sum : sums_)
    total += kPairWork + kScalarWork * static_cast<int64_t>(2 + sum.points) / 2;
  return total;
}

void MergedScaledTerms::add_pairs(const Backend& backend, const ParallelFor& parallel_for,
                                  PairsByRun& pairs) const {
  if (sums_.empty()) return;
  const std::vector<Scalar> scalars = backend.scalars().weighted_sums(weights_, scalars_.views());
  Lists<Multiple<1>> lists;
  lists.reserve(scalars.size());
  size_t next = 0;
  for (const Sum& sum : sums_) {
    for (const size_t end = next + sum.points; next < end; ++next) {
      lists.add(
          {&equations_.g1[places_[next]], backend.curve().splitter.split(scalars[next].integer())});
    }
    lists.close();
  }
  const std::vector<NativeG1> totals =
      backend.run(op::MultiScalar<1>{}, lists.views(), parallel_for);
  for (size_t i = 0; i < totals.size(); ++i)
    pairs[sums_[i].run].push_back({totals[i], equations_.g2[sums_[i].shared]});
}

}  // namespace pairlane
