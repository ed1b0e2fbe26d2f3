// Backend over a kernel's lanes. A kernel instantiates this, and with it the whole engine.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "engine/batch/chunked_backend.h"
#include "engine/batch/joint_roots.h"
#include "engine/batch/lane_group.h"
#include "engine/batch/repeat.h"
#include "engine/curves/shape.h"
#include "engine/pairing/affine_walker.h"
#include "engine/pairing/final_exponentiation.h"
#include "engine/pairing/miller_loop.h"
#include "engine/pairing/target_group.h"

namespace pairlane {

template <class F>
class LaneBackend final : public ChunkedBackend {
 public:
  // The field's scope is open.
  LaneBackend(const Curve& curve, std::unique_ptr<const PrimeField<F>> field)
      : ChunkedBackend(curve, F::kLanes),
        field_(std::move(field)),
        frobenius_(curve),
        psi_(frobenius_, curve.twist),
        g1_(curve, psi_, curve.g1_map),
        g2_(curve, psi_, curve.g2_map) {}

  [[nodiscard]] bool spreads_items() const override { return SpreadsSteps<F>; }
  [[nodiscard]] size_t words_per_residue() const override { return kWordsInLane<Fp<F>>; }

 private:
  void answer_in_lanes(const AnyCall& call) const override {
    // It closes last of all, since even moving the results may use the kernel's registers.
    const typename PrimeField<F>::Scope scope(*field_);
    std::visit([this](const auto& c) { c.results = this->compute(c.operation, c.items); }, call);
  }

  template <template <size_t> class Op, size_t Degree>
  [[nodiscard]] auto compute(const Op<Degree>& operation, ItemsOf<Op<Degree>> items) const {
    return group<Degree>().compute(operation, items);
  }

  template <size_t Degree>
  [[nodiscard]] const LaneGroup<F, Degree>& group() const {
    return std::get<Degree - 1>(std::tie(g1_, g2_));
  }

  template <size_t Degree>
  [[nodiscard]] auto compute(const op::LiftTogether<Degree>& operation,
                             ItemsOf<op::LiftTogether<Degree>> items) const {
    ResultsOf<op::LiftTogether<Degree>> results;
    for (const auto& item : items) {
      if constexpr (F::Shape::kFamily == CurveFamily::kBls12 && F::kLanes > 1) {
        JointRoots<F> roots(g1_.square_roots(), g2_.square_roots());
        auto& found = results.emplace_back();
        const auto map = [&] {
          found.hashes = roots.run(group<Degree>(), op::MapToCurve<Degree>{}, item.hashes,
                                   F::kLanes / 2, [&] { roots.take_all(); });
        };
        const auto in_g2 = [&] {
          found.g2 = roots.run(g2_, operation.g2, item.g2, F::kLanes, map);
        };
        found.g1 = roots.run(g1_, operation.g1, item.g1, F::kLanes, in_g2);
      } else {
        throw std::logic_error("this backend cannot take roots together");
      }
    }
    return results;
  }

  [[nodiscard]] std::vector<Gt> compute(op::FinalExponentiation operation,
                                        std::span<const Gt> values) const {
    const FinalExponentiation<F> power(curve(), frobenius_);
    const bool exact = operation.exponent == Exponent::kExact;
    return map_values(values, [&](const auto& f) { return *power(f, exact); });
  }

  [[nodiscard]] ResultsOf<op::Power> compute(op::Power /*operation*/,
                                             ItemsOf<op::Power> items) const {
    std::vector<bool> in_subgroup;
    const std::vector<Gt> powers = values_by_run(items.size(), [&](const LaneRun<F>& run) {
      const auto base = [&](int lane) -> const Gt& { return items[run[lane]].base; };
      const auto f = pooled([&] { return load_fp12<F>(base); });
      const Mask cyclotomic = is_cyclotomic(frobenius_, f);
      const auto inverse = conjugate(f);
      PerLane<F, const Integer*> exponents;
      for (int lane = 0; lane < F::kLanes; ++lane) {
        exponents[lane] = &items[run[lane]].exponent;
        if (items[run[lane]].negative) copy_lane(*f, lane, *inverse);
        if (lane < run.count()) in_subgroup.push_back(has_lane(cyclotomic, lane));
      }
      return *raise_lanes(f, exponents);
    });
    ResultsOf<op::Power> results(items.size());
    for (size_t i = 0; i < items.size(); ++i) {
      if (in_subgroup[i]) results[i] = powers[i];
    }
    return results;
  }

  [[nodiscard]] std::vector<Gt> compute(op::Repeat repeat, std::span<const Gt> values) const {
    return map_values(values,
                      [&](const auto& f) { return repeated(repeat.operation, *f, repeat.times); });
  }

  [[nodiscard]] std::vector<Gt> compute(op::MillerProduct operation,
                                        ListViews<NativePair> lists) const {
    const RegisterPairs<F> ate = load_pairs(lists, Loop::kAte);
    const RegisterPairs<F> twisted = load_pairs(lists, Loop::kTwisted);
    // Affine steps win once enough of them share each inversion.
    constexpr size_t kFewestForAffine = 16;
    const bool affine = operation.coordinates == Coordinates::kAuto
                            ? ate.pairs.size() >= kFewestForAffine && !SpreadsSteps<F>
                            : operation.coordinates == Coordinates::kAffine;
    if (affine || !twisted.pairs.empty()) return affine_miller(lists.size(), ate, twisted);
    return operation.coordinates == Coordinates::kJacobian
               ? miller_by_register<JacobianSteps<F>>(lists.size(), ate)
               : miller_by_register<ProjectiveSteps<F>>(lists.size(), ate);
  }

  template <class Steps>
  [[nodiscard]] std::vector<Gt> miller_by_register(size_t lists,
                                                   const RegisterPairs<F>& ate) const {
    return values_by_run(lists, [&](const LaneRun<F>& run) {
      const auto own = std::ranges::equal_range(ate.registers, run[0] / F::kLanes);
      RegisterWalker<F, Steps> walker(
          curve().twist, g2_.law(),
          std::span(ate.pairs).subspan(own.begin() - ate.registers.begin(), own.size()));
      run_miller_loop(curve(), psi_, walker);
      return walker.value();
    });
  }

  [[nodiscard]] std::vector<Gt> affine_miller(size_t lists, const RegisterPairs<F>& ate,
                                              const RegisterPairs<F>& twisted) const {
    AffineWalker<F> walker(curve().twist, g2_.law(), (lists + F::kLanes - 1) / F::kLanes, ate);
    std::optional<TwistedLines<F>> lines;
    if (!twisted.pairs.empty()) {
      if constexpr (AffineWalker<F>::kHasTwistedLoop) {
        walker.add_twisted(curve().loop_digits,
                           lines.emplace(curve(), g1_.group(), psi_, twisted.pairs),
                           twisted.registers);
      } else {
        throw std::logic_error("this curve has no twisted loop");
      }
    }
    run_miller_loop(curve(), psi_, walker);
    return values_by_run(lists,
                         [&](const LaneRun<F>& run) { return walker.value(run[0] / F::kLanes); });
  }

  // The pairs of one loop. A lane that has fewer than its neighbours goes on with a generator.
  [[gnu::noinline]] [[nodiscard]] RegisterPairs<F> load_pairs(ListViews<NativePair> lists,
                                                              Loop loop) const {
    const bool ate = loop == Loop::kAte;
    const NativePair idle = ate ? NativePair{{}, curve().g2} : NativePair{curve().g1, {}};
    const auto is_walked = [&](const NativePair& pair) {
      return pair.loop == loop && !(ate ? pair.g2.is_infinity() : pair.g1.is_infinity());
    };
    RegisterPairs<F> loaded;
    for (size_t first = 0; first < lists.size(); first += F::kLanes) {
      const LaneRun<F> run(first, lists.size());
      for (PerLane<F, size_t> next{};;) {
        PerLane<F, const NativePair*> lanes;
        for (int lane = 0; lane < F::kLanes; ++lane) {
          const auto list = lists[run[lane]];
          while (next[lane] < list.size() && !is_walked(list[next[lane]])) ++next[lane];
          lanes[lane] = next[lane] < list.size() ? &list[next[lane]++] : &idle;
        }
        if (std::ranges::count(lanes, &idle) == F::kLanes) break;
        loaded.pairs.push_back(
            {load_affine<Fp<F>>([&](int lane) -> auto& { return lanes[lane]->g1; }),
             load_affine<Fp2<F>>([&](int lane) -> auto& { return lanes[lane]->g2; })});
        loaded.registers.push_back(first / F::kLanes);
      }
    }
    return loaded;
  }

  [[nodiscard]] std::vector<Gt> compute(op::Product /*operation*/, ListViews<Gt> lists) const {
    return values_by_run(lists.size(), [&](const LaneRun<F>& run) {
      const auto factor = [&](size_t step) {
        return load_fp12<F>([&](int lane) -> const Gt& {
          return step < lists[run[lane]].size() ? lists[run[lane]][step] : kGtOne;
        });
      };
      Fp12<F> product = factor(0);
      for (size_t step = 1; step < lists[run[0]].size(); ++step) product = product * factor(step);
      return product;
    });
  }

  std::vector<Gt> map_values(std::span<const Gt> values, const auto& map) const {
    return values_by_run(values.size(), [&](const LaneRun<F>& run) {
      const auto value = [&](int lane) -> const Gt& { return values[run[lane]]; };
      return map(pooled([&] { return load_fp12<F>(value); }));
    });
  }

  std::vector<Gt> values_by_run(size_t count, const auto& make) const {
    std::vector<Gt> values(count);
    for (size_t first = 0; first < count; first += F::kLanes) {
      const LaneRun<F> run(first, count);
      const auto value = pooled([&] { return make(run); });
      store_fp12(*value, run.count(), [&](int lane) -> Gt& { return values[run[lane]]; });
    }
    return values;
  }

  std::unique_ptr<const PrimeField<F>> field_;
  Frobenius<F> frobenius_;
  Psi<F> psi_;
  LaneGroup<F, 1> g1_;
  LaneGroup<F, 2> g2_;
};

// Null if the curve does not have the field's shape.
template <class F, class... Extra>
std::unique_ptr<Backend> make_backend(const Curve& curve, Extra... for_modulus) {
  if (!has_shape<typename F::Shape>(curve)) return nullptr;
  [[maybe_unused]] const typename F::Environment environment;
  auto field = std::make_unique<const PrimeField<F>>(curve, std::move(for_modulus)...);
  const typename PrimeField<F>::Scope scope(*field);
  return std::make_unique<LaneBackend<F>>(curve, std::move(field));
}

}  // namespace pairlane
