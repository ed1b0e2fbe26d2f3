// The operations of the eta curves, from a field's sum to a pairing.
#include <algorithm>
#include <numeric>

#include "bench/workloads/workload.h"
#include "binary_eta/batch.h"
#include "binary_eta/final_exponentiation.h"
#include "binary_eta/quartic.h"
#include "binary_eta/sextic.h"

namespace pairlane::bench {
namespace {

using eta::Affine, eta::Element, eta::Points, eta::Routines, eta::Value;

// Gives a value for each p[i] and q[i].
using Work =
    std::function<std::vector<Value>(const eta::Curve&, const Routines&, Points p, Points q)>;

std::vector<const eta::Point*> addresses(const std::vector<eta::Point>& points) {
  std::vector<const eta::Point*> all(points.size());
  std::iota(all.begin(), all.end(), points.data());
  return all;
}

Job checked(const Case& subject, const Kernel& kernel, const Work& work, size_t steps) {
  const eta::Curve& curve = *eta::find_curve(subject.curve);
  const auto routines = [&](const Kernel& chosen, Multiplier multiplier) {
    return find_eta_kernel(chosen, *curve.field, multiplier)
        ->routines(*curve.field, chosen.mode, subject.batch);
  };
  const Routines witness = routines(witness_for(kernel), Multiplier::kAuto);
  const auto points = [&](uint64_t first_index) {
    std::vector<uint64_t> indices(std::min(subject.batch, kDistinctInputs));
    std::iota(indices.begin(), indices.end(), first_index);
    return eta::sample_points(curve, witness, indices);
  };
  const std::vector<eta::Point> p = points(1);
  const std::vector<eta::Point> q = points(1 + kDistinctInputs);
  return {[=, &curve, field = routines(kernel, multiplier_of(subject)), batch = subject.batch,
           expected = cycled(work(curve, witness, addresses(p), addresses(q)), subject.batch)] {
            return work(curve, field, cycled(addresses(p), batch), cycled(addresses(q), batch)) ==
                   expected;
          },
          subject.batch * steps};
}

// `work` takes a register of each p and q, and gives the coefficients of their values.
Work by_register(const std::function<std::vector<Element>(const eta::Curve&, const Affine&,
                                                          const Affine&)>& work) {
  return [work](const eta::Curve& curve, const Routines& field, Points p, Points q) {
    std::vector<Value> values(p.size());
    for (size_t first = 0; first < p.size(); first += field.lanes) {
      const size_t count = std::min<size_t>(field.lanes, p.size() - first);
      for (const Element& coefficient : work(curve, Affine::load(field, p.subspan(first, count)),
                                             Affine::load(field, q.subspan(first, count)))) {
        for (size_t lane = 0; lane < count; ++lane) {
          values[first + lane].push_back(coefficient.lane(static_cast<int>(lane)));
        }
      }
    }
    return values;
  };
}

// `work` also takes an element of the curve's extension field, and gives one.
Work in_extension(auto work) {
  return by_register([work](const eta::Curve& curve, const Affine& p, const Affine& q) {
    const auto coefficients = [&](const auto& f) {
      const auto result = work(curve, f, p, q);
      return std::vector<Element>(result.c.begin(), result.c.end());
    };
    return curve.field->characteristic == 2
               ? coefficients(eta::Quartic{{p.x, p.y, q.x, q.y}})
               : coefficients(eta::Sextic{{p.x, p.y, q.x, q.y, p.x + q.y, p.y + q.x}});
  });
}

Workload workload(std::string_view operation, std::string_view level, Work work, size_t steps = 1) {
  return {operation,
          level,
          Domain::kEtaCurves,
          [work = std::move(work), steps](const Case& subject, const Kernel& kernel) {
            return checked(subject, kernel, work, steps);
          },
          {"comb", "clmul"}};
}

// A chain of dependent steps, long enough to hide the conversions at its ends. Its length is
// coprime to 6, or a chain of sums or inversions would come back to its start.
Workload chained(std::string_view operation, size_t steps, auto step) {
  const auto work = [=](const eta::Curve& /*curve*/, const Affine& p, const Affine& /*q*/) {
    Element x = p.x;
    for (size_t i = 0; i < steps; ++i) step(x, p.y);
    return std::vector{x};
  };
  return workload(operation, "field", by_register(work), steps);
}

std::vector<Value> subgroup_checks(const eta::Curve& curve, const Routines& field, Points p,
                                   Points /*q*/) {
  std::vector<Value> verdicts;
  for (const bool passed : eta::are_in_subgroup(curve, field, p)) {
    verdicts.emplace_back(passed ? 1 : 0);
  }
  return verdicts;
}

}  // namespace

std::vector<Workload> eta_workloads() {
  constexpr size_t kTowerSteps = 64;
  const auto products = [](const eta::Curve&, const auto& f, const Affine&, const Affine&) {
    auto power = f;
    for (size_t i = 0; i < kTowerSteps; ++i) power = power * f;
    return power;
  };
  const auto miller_loop = []<class Extension>(const eta::Curve&, const Extension&, const Affine& p,
                                               const Affine& q) {
    return Extension::miller_loop(p, q);
  };
  const auto raised = [](const eta::Curve& curve, const auto& f, const Affine&, const Affine&) {
    return eta::final_exponentiation(curve, f);
  };
  return {
      chained("field-sum", 32'767, [](Element& x, const Element& y) { x += y; }),
      chained("field-product", 1025, [](Element& x, const Element& y) { x = eta::Wide(x, y); }),
      chained("field-frobenius", 4097, [](Element& x, const Element&) { x.apply_frobenius(); }),
      chained("field-root", 4097, [](Element& x, const Element&) { x.apply_root(); }),
      chained("field-inverse", 7, [](Element& x, const Element&) { x = inverse(x); }),
      workload("tower-product", "tower", in_extension(products), kTowerSteps),
      workload("miller-loop", "miller", in_extension(miller_loop)),
      workload("final-exponentiation", "final", in_extension(raised)),
      workload("subgroup-g1", "stage", subgroup_checks),
      workload("pairing", "end-to-end", eta::pairings),
  };
}

}  // namespace pairlane::bench
