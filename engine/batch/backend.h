// One curve on one kernel: the boundary between baseline code and vector code.
#pragma once

#include <atomic>
#include <memory>

#include "engine/batch/operations.h"
#include "engine/scalars/scalars.h"

namespace pairlane {

class Backend {
 public:
  using MakeScalars = std::unique_ptr<const Scalars> (*)(const Curve&);

  virtual ~Backend();

  [[nodiscard]] const Curve& curve() const { return curve_; }
  // How many items take no longer than one.
  [[nodiscard]] size_t lanes() const { return lanes_; }
  // How many share a register. It is more than lanes() where a lone item has a quicker way.
  [[nodiscard]] virtual size_t width() const { return lanes_; }

  // Whether all of a register works on one item, so that steps gain nothing from being many.
  [[nodiscard]] virtual bool spreads_items() const { return false; }

  // In a PointStore.
  [[nodiscard]] virtual size_t words_per_residue() const = 0;

  // The same kernel's arithmetic mod r, which is made on first use.
  [[nodiscard]] const Scalars& scalars() const;
  void set_scalars(MakeScalars make) { make_scalars_ = make; }

  // A result for each item, however many they are. Thread-safe.
  template <class Op>
  [[nodiscard]] ResultsOf<Op> run(const Op& operation, ItemsOf<Op> items,
                                  const ParallelFor& parallel_for = nullptr) const {
    ResultsOf<Op> results;
    answer(Call<Op>{operation, items, results}, parallel_for);
    return results;
  }

 protected:
  Backend(const Curve& curve, size_t lanes) : curve_(curve), lanes_(lanes) {}

 private:
  virtual void answer(const AnyCall& call, const ParallelFor& parallel_for) const = 0;

  const Curve& curve_;
  size_t lanes_;
  MakeScalars make_scalars_ = nullptr;
  mutable std::atomic<const Scalars*> scalars_ = nullptr;  // Owned.
};

// A Miller value for each pair.
inline std::vector<Gt> miller_values(const Backend& backend, std::span<const PointPair> pairs,
                                     Coordinates coordinates = Coordinates::kAuto) {
  Lists<NativePair> lists;
  lists.reserve(pairs.size());
  for (const auto& [g1, g2] : pairs) {
    lists.add({g1, g2});
    lists.close();
  }
  return backend.run(op::MillerProduct{coordinates}, lists.views());
}

}  // namespace pairlane
