#include "dispatch/automatic.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <type_traits>

namespace pairlane {
namespace {

// A ladder gains less, but a process that only decodes points has no other chance.
constexpr size_t kLaddersInChance = 8;

// Divides each call's items between the vertical backend and another.
class AutomaticBackend final : public Backend {
 public:
  AutomaticBackend(const Kernel& vertical, const Crossovers& crossovers, const Curve& curve)
      : Backend(curve, crossovers.final_exponentiation.most > 0 ? 1 : vertical.lanes),
        vertical_(backend_for(vertical, curve)),
        crossovers_(crossovers) {}

  [[nodiscard]] size_t width() const override { return vertical_.lanes(); }
  [[nodiscard]] size_t words_per_residue() const override { return vertical_.words_per_residue(); }

 private:
  void answer(const AnyCall& call, const ParallelFor& parallel_for) const override {
    std::visit([&](const auto& c) { c.results = divide(c.operation, c.items, parallel_for); },
               call);
  }

  template <class Op>
  [[nodiscard]] ResultsOf<Op> divide(const Op& operation, ItemsOf<Op> items,
                                     const ParallelFor& parallel_for) const {
    const Alone alone = crossover(operation.work);
    if constexpr (std::is_same_v<Op, op::MillerProduct>) {
      if (std::ranges::any_of(items.last(std::min(items.size(), width())), has_twisted_pairs))
        return vertical_.run(operation, items, parallel_for);
      if (const size_t odd = items.size() == 1 ? odd_pairs(alone, items[0]) : 0; odd > 0) {
        const std::vector<Gt> parts = {
            divide(operation, std::array{items[0].first(items[0].size() - odd)}, parallel_for)[0],
            divide(operation, std::array{items[0].last(odd)}, nullptr)[0]};
        return divide(op::Product{}, std::array{std::span(parts)}, nullptr);
      }
    }
    const size_t count = stragglers<Op>(alone.most, items);
    if (count == 0 || !takes_up(*alone.kernel, operation.work)) {
      return vertical_.run(operation, items, parallel_for);
    }
    const Backend& other = backend_for(*alone.kernel, curve());
    if (count == items.size()) return other.run(operation, items, parallel_for);
    ResultsOf<Op> results =
        vertical_.run(operation, items.first(items.size() - count), parallel_for);
    const ResultsOf<Op> rest = other.run(operation, items.last(count), parallel_for);
    results.insert(results.end(), rest.begin(), rest.end());
    return results;
  }

  [[nodiscard]] Alone crossover(Work work) const {
    switch (work) {
      case Work::kMiller:
        return crossovers_.miller;
      case Work::kFinalExponentiation:
        return crossovers_.final_exponentiation;
      case Work::kG1Ladders:
        return crossovers_.g1_ladders;
      case Work::kG2Ladders:
        return crossovers_.g2_ladders;
      case Work::kRoots:
        return crossovers_.roots;
      case Work::kLight:
        return crossovers_.light;
      case Work::kUndivided:
        break;
    }
    return {};
  }

  // The twisted loop has no steps for one job across the lanes.
  [[nodiscard]] static bool has_twisted_pairs(std::span<const NativePair> list) {
    return std::ranges::count(list, Loop::kTwisted, &NativePair::loop) > 0;
  }

  // How many pairs at the list's end would make every lane take one more, and are quicker alone.
  [[nodiscard]] size_t odd_pairs(const Alone& alone, std::span<const NativePair> list) const {
    const size_t beyond = list.size() > width() ? list.size() % width() : 0;
    return beyond > 0 && beyond < alone.most && takes_up(*alone.kernel, Work::kMiller) ? beyond : 0;
  }

  // How many of the items, at the end, would finish sooner alone.
  template <class Op>
  [[nodiscard]] size_t stragglers(size_t most, ItemsOf<Op> items) const {
    if (most == 0) return 0;
    if constexpr (ListOperation<Op>) {
      // The vertical backend cuts lists to fit, unless they are short and alike.
      size_t terms = 0;
      bool alike = true;
      for (const auto list : items) {
        terms += list.size();
        alike = alike && list.size() == items[0].size();
      }
      if (items.size() + terms <= 2 * most) return items.size();
      if (!alike || items.size() <= vertical_.lanes()) return 0;
      if (items[0].size() > Op::kCutting.limits.longest) return 0;
    }
    const size_t beyond = items.size() % vertical_.lanes();
    return beyond <= most ? beyond : 0;
  }

  // Counts the chance, and tells whether the kernel is in use by now.
  [[nodiscard]] bool takes_up(const Kernel& kernel, Work work) const {
    const bool whole = work == Work::kMiller || work == Work::kFinalExponentiation;
    const bool ladder = work == Work::kG1Ladders || work == Work::kG2Ladders;
    if ((whole || ladder) && !recording_pays())
      chances_.fetch_add(whole ? kLaddersInChance : 1, std::memory_order_relaxed);
    return (kernel.mode == Mode::kVertical || recording_pays()) && offers(kernel, curve());
  }

  [[nodiscard]] bool recording_pays() const {
    return chances_.load(std::memory_order_relaxed) > kChancesBeforeRecording * kLaddersInChance;
  }

  const Backend& vertical_;
  Crossovers crossovers_;
  mutable std::atomic<size_t> chances_ = 0;  // In ladders.
};

}  // namespace

std::unique_ptr<Backend> bind_automatic(const Kernel& vertical, const Crossovers& crossovers,
                                        const Curve& curve) {
  return std::make_unique<AutomaticBackend>(vertical, crossovers, curve);
}

}  // namespace pairlane
