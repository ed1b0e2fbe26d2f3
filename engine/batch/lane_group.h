// The lane code of the operations in G1 or G2. The field's scope is open throughout.
#pragma once

#include <optional>
#include <stdexcept>
#include <variant>
#include <vector>

#include "engine/batch/affine_sums.h"
#include "engine/batch/operations.h"
#include "engine/batch/stored_points.h"
#include "engine/batch/straus.h"
#include "engine/group/sswu.h"
#include "engine/group/subgroup.h"
#include "engine/group/svdw.h"

namespace pairlane {

template <class F, size_t Degree>
class LaneGroup {
 public:
  using E = Coordinate<F, Degree>;
  using P = NativePoint<Degree>;
  using Found = std::vector<std::optional<P>>;

  LaneGroup(const Curve& curve, const Psi<F>& psi, const SswuMap<Degree>* map)
      : curve_(curve), group_(curve, psi) {
    if constexpr (kHashes) sswu_.emplace(curve, *map);
    if constexpr (!kHashes && Degree == 1) {
      if (curve.p.bit(1)) roots_.emplace(curve, small_constant<F>(-1));
    }
  }

  [[nodiscard]] const Subgroup<E>& group() const { return group_; }
  [[nodiscard]] const GroupLaw<E>& law() const { return group_.law(); }

  [[nodiscard]] const SquareRoots<E>& square_roots() const {
    if constexpr (kHashes) {
      return sswu_->roots();  // NOLINT(bugprone-unchecked-optional-access): always set.
    } else {
      if (!roots_) throw std::logic_error("square roots need p = 3 mod 4");
      return *roots_;
    }
  }

  [[nodiscard]] Found compute(op::OnCurve<Degree> /*operation*/,
                              std::span<const Point<Degree>> points) const {
    Found found;
    found.reserve(points.size());
    for (size_t first = 0; first < points.size(); first += F::kLanes) {
      const LaneRun<F> run(first, points.size());
      const Affine<E> p = {load<E>([&](int k) { return points[run[k]].x.data(); }),
                           load<E>([&](int k) { return points[run[k]].y.data(); })};
      store_found(p, law().contains(p), run.count(), found);
    }
    return found;
  }

  [[nodiscard]] std::vector<bool> compute(op::InSubgroup<Degree> /*operation*/,
                                          std::span<const P> points) const {
    std::vector<bool> passed;
    for (size_t first = 0; first < points.size(); first += F::kLanes) {
      const LaneRun<F> run(first, points.size());
      const Mask mask = group_.contains(
          Projective<E>::from(load_affine<E>([&](int k) -> auto& { return points[run[k]]; })));
      for (int lane = 0; lane < run.count(); ++lane) passed.push_back(has_lane(mask, lane));
    }
    return passed;
  }

  [[nodiscard]] Found compute(op::RecoverY<Degree> operation,
                              ItemsOf<op::RecoverY<Degree>> items) const {
    return compute(operation, items, own_roots());
  }

  [[nodiscard]] Found compute(op::RecoverY<Degree> operation, ItemsOf<op::RecoverY<Degree>> items,
                              const TakeRoots<E>& take_roots) const {
    if constexpr (kHashes || Degree == 1) {
      Found found;
      found.reserve(items.size());
      for_each_block(items.size(), [&](std::span<const LaneRun<F>> runs) {
        std::vector<E> x;
        std::vector<E> y;
        for (const LaneRun<F>& run : runs) {
          x.push_back(load<E>([&](int k) { return items[run[k]].x.data(); }));
          y.push_back(law().y_squared(x.back()));
        }
        const std::vector<Mask> squares = take_roots(y);
        for (size_t i = 0; i < runs.size(); ++i) {
          PerLane<F, Residues<Degree>> plain;
          store(y[i], F::kLanes, [&](int k) { return plain[k].data(); });
          const Mask right = lanes_where<F>(
              [&](int k) { return operation.sign_of(curve_, plain[k]) == items[runs[i][k]].sign; });
          store_found({x[i], select(right, y[i], settle(-y[i]))}, squares[i], runs[i].count(),
                      found);
        }
      });
      return found;
    } else {
      throw std::logic_error("this curve has no compressed points");
    }
  }

  [[nodiscard]] std::vector<P> compute(
      [[maybe_unused]] op::MapToCurve<Degree> operation,
      [[maybe_unused]] std::span<const FieldHash<Degree>> hashes) const {
    if constexpr (kHashes) {
      return compute(operation, hashes, own_roots());
    } else {
      if constexpr (Degree == 1) {
        if (curve_.svdw_c3 != Integer{}) return map_by_svdw(operation, hashes);
      }
      throw std::logic_error("no hash to this curve is defined");
    }
  }

  // By SSWU. A run that leaves half of the lanes idle has its second maps there.
  [[nodiscard]] std::vector<P> compute(op::MapToCurve<Degree> operation,
                                       std::span<const FieldHash<Degree>> hashes,
                                       const TakeRoots<E>& take_roots) const {
    return points_by_block(hashes.size(), [&](std::span<const LaneRun<F>> runs) {
      std::vector<E> u;
      for (const LaneRun<F>& run : runs) {
        constexpr int kHalf = F::kLanes / 2;
        if (run.count() <= kHalf && !operation.single) {
          u.push_back(load_long([&](int lane) -> auto& {
            return lane < kHalf ? hashes[run[lane]][0] : hashes[run[lane - kHalf]][1];
          }));
          continue;
        }
        u.push_back(load_input(hashes, run, 0));
        if (!operation.single) u.push_back(load_input(hashes, run, 1));
      }
      const Sswu<E>& sswu = *sswu_;  // NOLINT(bugprone-unchecked-optional-access): always set.
      return operation.single ? sswu.maps(u, take_roots) : sswu.sums(u, take_roots);
    });
  }

  [[nodiscard]] std::vector<P> compute(op::ClearCofactor<Degree> /*operation*/,
                                       std::span<const P> points) const {
    if constexpr (kHashes) {
      return points_by_run(points.size(), [&](const LaneRun<F>& run) {
        const Affine<E> p = load_affine<E>([&](int k) -> auto& { return points[run[k]]; });
        return group_.clear_cofactor(
            select(is_zero(p.y), Projective<E>::infinity(), Projective<E>::from(p)));
      });
    } else {
      throw std::logic_error("no hash to this curve is defined");
    }
  }

  [[nodiscard]] std::vector<P> compute(op::Sum<Degree> /*operation*/, ListViews<P> lists) const {
    return compute(op::Horner<Degree>{.doublings = 0}, lists);
  }

  [[gnu::noinline]] [[nodiscard]] std::vector<P> compute(op::Horner<Degree> operation,
                                                         ListViews<P> lists) const {
    static constexpr P kInfinity{};
    return points_by_run(lists.size(), [&](const LaneRun<F>& run) {
      size_t longest = 0;
      for (int lane = 0; lane < run.count(); ++lane)
        longest = std::max(longest, lists[run[lane]].size());
      Iterated sum(Projective<E>::infinity());
      bool begun = false;
      for (size_t step = longest; step-- > 0;) {
        for (size_t i = 0; begun && i < operation.doublings; ++i)
          sum.apply([&](const Projective<E>& p) { return law().twice(p); });
        const auto point = [&](int lane) -> const P& {
          return step < lists[run[lane]].size() ? lists[run[lane]][step] : kInfinity;
        };
        const Mask idle = lanes_where<F>([&](int lane) { return point(lane).is_infinity(); });
        if (idle == kAllLanes<F>) continue;
        sum.apply([&](const Projective<E>& p) {
          const Affine<E> q = load_affine<E>(point);
          const Projective<E> next = begun ? law().add(p, q) : Projective<E>::from(q);
          return idle == 0 ? next : select(idle, p, next);
        });
        begun = true;
      }
      return *sum;
    });
  }

  [[nodiscard]] std::vector<P> compute(op::PackedSum<Degree> /*operation*/,
                                       [[maybe_unused]] ListViews<const uint64_t*> lists) const {
    if constexpr (kHashes && !SpreadsSteps<F>) {
      std::vector<P> sums;
      sums.reserve(lists.size());
      sum_in_step<E>(lists, PackedSource<E>{}, [&](const AffineSum<E>& sum, const LaneRun<F>& run) {
        store_affine(select(sum.infinite(), Affine<E>{}, sum.value()), run.count(), sums);
      });
      return sums;
    } else {
      throw std::logic_error("this backend has no packed points");
    }
  }

  [[nodiscard]] std::vector<P> compute(op::MultiScalar<Degree> /*operation*/,
                                       ListViews<Multiple<Degree>> lists) const {
    return points_by_run(lists.size(), [&](const LaneRun<F>& run) {
      std::vector<LaneTerm<E>> terms;
      terms.reserve(lists[run[0]].size());
      for (size_t step = 0; step < lists[run[0]].size(); ++step) {
        PerLane<F, const P*> points;
        PerLane<F, const SplitScalar*> scalars;
        for (int lane = 0; lane < F::kLanes; ++lane) {
          const auto list = lists[run[lane]];
          points[lane] = list[std::min(step, list.size() - 1)].point;
          const bool counts = step < list.size() && !points[lane]->is_infinity();
          scalars[lane] = counts ? &list[step].scalar : nullptr;
        }
        terms.emplace_back(group_, load_points<E>(points), scalars);
      }
      return sum_with_shared_doublings<E>(law(), terms);
    });
  }

  [[nodiscard]] std::vector<std::monostate> compute(op::StoreUnits<Degree> operation,
                                                    ItemsOf<op::StoreUnits<Degree>> items) const {
    PointStore& store = *operation.store;
    for (size_t first = 0; first < items.size(); first += F::kLanes) {
      const LaneRun<F> run(first, items.size());
      const UnitCoordinates<E> units = unit_coordinates(
          group_, load_affine<E>([&](int lane) -> auto& { return *items[run[lane]].point; }));
      for (const uint32_t turns : {0, 1, 2}) {
        store_lanes(units.x[turns],
                    [&](int lane) { return store.x_of(StoredPoint(items[run[lane]].row, turns)); });
      }
      for (const bool negative : {false, true}) {
        store_lanes(units.y[negative ? 1 : 0], [&](int lane) {
          return store.y_of(StoredPoint(items[run[lane]].row, 0, negative));
        });
      }
    }
    return std::vector<std::monostate>(items.size());
  }

  [[nodiscard]] std::vector<StoredPoint> compute(op::StoredSum<Degree> operation,
                                                 ListViews<StoredPoint> lists) const {
    PointStore& store = *operation.sums;
    const uint32_t first_row = store.add_rows(lists.size());
    std::vector<StoredPoint> sums(lists.size());
    const auto emit = [&](const AffineSum<E>& sum, const LaneRun<F>& run) {
      const auto place = [&](int lane) { return StoredPoint(first_row + run[lane]); };
      store_lanes(sum.value().x, [&](int lane) { return store.x_of(place(lane)); });
      store_lanes(sum.value().y, [&](int lane) { return store.y_of(place(lane)); });
      for (int lane = 0; lane < run.count(); ++lane) {
        if (!has_lane(sum.infinite(), lane)) sums[run[lane]] = place(lane);
      }
    };
    sum_in_step<E>(lists, StoredSource<E>{*operation.terms}, emit);
    return sums;
  }

  [[nodiscard]] std::vector<P> compute(op::FetchStored<Degree> operation,
                                       std::span<const StoredPoint> stored) const {
    std::vector<P> points;
    points.reserve(stored.size());
    for (size_t first = 0; first < stored.size(); first += F::kLanes) {
      const LaneRun<F> run(first, stored.size());
      PerLane<F, StoredPoint> wanted;
      for (int lane = 0; lane < F::kLanes; ++lane) wanted[lane] = stored[run[lane]];
      Affine<E> p;
      StoredSource<E>{*operation.store}.fetch(p, wanted);
      store_affine(p, run.count(), points);
    }
    return points;
  }

 private:
  static constexpr bool kHashes = F::Shape::kFamily == CurveFamily::kBls12;
  // The registers that share an inversion.
  static constexpr size_t kRunsPerBlock = 16;

  [[nodiscard]] TakeRoots<E> own_roots() const {
    if constexpr (kHashes || Degree == 1) {
      return [this](std::span<E> values) { return square_roots().take(values); };
    } else {
      return nullptr;
    }
  }

  // Reduces the integers of a FieldHash by halves, each of which is below p.
  static E load_long(const auto& source) {
    constexpr int kHalfWords = kHashes ? 4 : 3;
    const auto half = [&](int first_word) {
      PerLane<F, Residues<Degree>> halves{};
      for (int lane = 0; lane < F::kLanes; ++lane) {
        for (size_t k = 0; k < Degree; ++k) {
          std::copy_n(&source(lane)[k].words[first_word], kHalfWords, halves[lane][k].words.data());
        }
      }
      return load<E>([&](int lane) { return halves[lane].data(); });
    };
    Integer shift;
    shift.words[kHalfWords] = 1;
    return settle(half(kHalfWords) * constant<Fp<F>>({shift}) + half(0));
  }

  static E load_input(std::span<const FieldHash<Degree>> hashes, const LaneRun<F>& run,
                      size_t map) {
    return load_long([&](int lane) -> auto& { return hashes[run[lane]][map]; });
  }

  [[nodiscard]] std::vector<P> map_by_svdw(op::MapToCurve<Degree> operation,
                                           std::span<const FieldHash<Degree>> hashes) const {
    const Svdw<F> svdw(curve_, law(), square_roots());
    return points_by_run(hashes.size(), [&](const LaneRun<F>& run) {
      const auto first = Projective<E>::from(svdw(load_input(hashes, run, 0)));
      return operation.single ? first : law().add(first, svdw(load_input(hashes, run, 1)));
    });
  }

  static void for_each_block(size_t count, const auto& work) {
    std::vector<LaneRun<F>> runs;
    for (size_t first = 0; first < count; first += F::kLanes) {
      runs.emplace_back(first, count);
      if (runs.size() < kRunsPerBlock && first + F::kLanes < count) continue;
      work(runs);
      runs.clear();
    }
  }

  static void store_found(const Affine<E>& p, Mask lanes, int count, Found& found) {
    std::vector<P> points;
    points.reserve(count);
    store_affine(p, count, points);
    for (int lane = 0; lane < count; ++lane) {
      found.push_back(has_lane(lanes, lane) ? std::optional(points[lane]) : std::nullopt);
    }
  }

  // `make` gives a point in lanes for each run of a block.
  std::vector<P> points_by_block(size_t count, const auto& make) const {
    std::vector<P> points;
    points.reserve(count);
    for_each_block(count, [&](std::span<const LaneRun<F>> runs) {
      store_points<E>(make(runs), count - points.size(), points);
    });
    return points;
  }

  std::vector<P> points_by_run(size_t count, const auto& make) const {
    return points_by_block(count, [&](std::span<const LaneRun<F>> runs) {
      std::vector<Projective<E>> points;
      points.reserve(runs.size());
      for (const LaneRun<F>& run : runs) points.push_back(make(run));
      return points;
    });
  }

  const Curve& curve_;
  Subgroup<E> group_;
  std::conditional_t<kHashes, std::optional<Sswu<E>>, std::monostate> sswu_;
  std::conditional_t<!kHashes && Degree == 1, std::optional<SquareRoots<E>>, std::monostate> roots_;
};

}  // namespace pairlane
