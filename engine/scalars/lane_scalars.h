// Scalars over a kernel's lanes.
//
// Data is loaded as it stands, and only the factors that multiply it are in Montgomery form. So
// products are plain again, and no datum is converted.
#pragma once

#include <algorithm>
#include <memory>
#include <new>
#include <vector>

#include "engine/scalars/scalars.h"
#include "engine/tower/invert.h"

namespace pairlane {

// With a fixed shape, kernels would take kBits for the length of r.
static_assert(!FixedShape<ScalarShape>);

template <class F>
class LaneScalars final : public Scalars {
 public:
  // The field's scope is open.
  explicit LaneScalars(std::unique_ptr<const PrimeField<F>> field)
      : Scalars(field->curve, F::kLanes),
        field_(std::move(field)),
        lambda_(constant<Fr>({field_->curve.splitter.lambda()})) {
    if (field_->curve.family != CurveFamily::kBls12) return;
    for (const Scalar& twiddle : domain().twiddles) twiddles_.push_back(in_every_lane(twiddle));
    points_ = twiddles_;
    invert_all<F>(std::span(points_));
    inverse_of_size_ = in_every_lane(domain().inverse_of_size);
  }

  // Cell c of a blob holds f mod (X^64 - h_c). Its value at z is that of a polynomial in X^64 at
  // h_c, and those 64 points are cell 0's. So the cells' values are evaluated as one more cell.
  [[nodiscard]] std::vector<Scalar> evaluate(std::span<const BlobAndPoint> blobs) const override {
    const Scope scope(*field_);
    std::vector<Scalar> results;
    std::vector<Fr> values(kSize);
    std::vector<Fr> of_cells(kSize);
    for (size_t first = 0; first < blobs.size(); first += F::kLanes) {
      const LaneRun<F> run(first, blobs.size());
      for (int k = 0; k < run.count(); ++k) {
        const Fr z = in_every_lane(blobs[run[k]].point);
        for (size_t cell = 0; cell < kSize; cell += F::kLanes) {
          const uint8_t* bytes = blobs[run[k]].values + cell * CellDomain::kCellBytes;
          load_cells(values, [&](int lane) { return bytes + lane * CellDomain::kCellBytes; });
          const Fr part = value_at(
              values, z * factors([&](int lane) { return &domain().inverse_shifts[cell + lane]; }));
          for (int lane = 0; lane < F::kLanes; ++lane)
            copy_lane(of_cells[cell + lane], k, part, lane);
        }
      }
      Fr z = factors([&](int lane) { return &blobs[run[lane]].point; });
      for (size_t power = 1; power < kSize; power *= 2) z = sqr(z);
      store_data(value_at(of_cells, z) * sqr(inverse_of_size_), run.count(),
                 [&](int /*lane*/) -> Scalar& { return results.emplace_back(); });
    }
    return results;
  }

  // Gentleman and Sande's inverse transform, and then the coset's shift is taken out.
  [[nodiscard]] std::vector<CellPolynomial> interpolate(
      std::span<const CellAndIndex> cells) const override {
    const Scope scope(*field_);
    std::vector<CellPolynomial> results(cells.size());
    std::vector<Fr> values(kSize);
    for (size_t first = 0; first < cells.size(); first += F::kLanes) {
      const LaneRun<F> run(first, cells.size());
      load_cells(values, [&](int lane) { return cells[run[lane]].values; });
      for (size_t gap = 1; gap < kSize; gap *= 2) {
        for (size_t i = 0; i < kSize; ++i) {
          if ((i & gap) == 0) butterfly(values[i], values[i + gap], twiddles_[i / (2 * gap)]);
        }
      }
      const Fr step =
          factors([&](int lane) { return &domain().inverse_shifts[cells[run[lane]].index]; });
      Fr scale = inverse_of_size_;
      for (size_t i = 0; i < kSize; ++i, scale = scale * step) {
        store_data(values[i] * scale, run.count(),
                   [&](int lane) -> Scalar& { return results[run[lane]][i]; });
      }
    }
    return results;
  }

 private:
  using Fr = Fp<F>;
  using Scope = typename PrimeField<F>::Scope;
  static constexpr size_t kSize = CellDomain::kCellSize;

  [[nodiscard]] std::vector<Scalar> sums_in_lanes(std::span<const Weight> weights,
                                                  ListViews<WeightedScalar> lists) const override {
    static constexpr Scalar kZero;
    const Scope scope(*field_);
    const std::vector<Scalar> by_index = in_montgomery_form(weights);
    std::vector<Scalar> sums;
    sums.reserve(lists.size());
    for (size_t first = 0; first < lists.size(); first += F::kLanes) {
      const LaneRun<F> run(first, lists.size());
      Fr sum{};
      for (size_t step = 0; step < lists[run[0]].size(); ++step) {
        PerLane<F, const Scalar*> x;
        PerLane<F, const Scalar*> weight;
        for (int lane = 0; lane < F::kLanes; ++lane) {
          const auto list = lists[run[lane]];
          x[lane] = step < list.size() ? list[step].scalar : &kZero;
          weight[lane] = step < list.size() ? &by_index[list[step].weight] : &kZero;
        }
        sum = reduce_and_combine<1, 1>(mul_wide(load_data(x), load_data(weight)), sum);
      }
      store_data(sum, run.count(), [&](int /*lane*/) -> Scalar& { return sums.emplace_back(); });
    }
    return sums;
  }

  [[nodiscard]] std::vector<Scalar> in_montgomery_form(std::span<const Weight> weights) const {
    std::vector<Scalar> all;
    all.reserve(weights.size());
    for (size_t first = 0; first < weights.size(); first += F::kLanes) {
      const LaneRun<F> run(first, weights.size());
      const auto half = [&](uint32_t Weight::* member) {
        return F::load_words(field_->modulus, [&](int lane, size_t i) -> uint64_t {
          return i == 0 ? weights[run[lane]].*member : 0;
        });
      };
      const Fr value = (half(&Weight::low) + half(&Weight::high) * lambda_) * field_->r_squared;
      const Mask negative = lanes_where<F>([&](int lane) { return weights[run[lane]].negative; });
      store_data(select(negative, settle(-value), value), run.count(),
                 [&](int /*lane*/) -> Scalar& { return all.emplace_back(); });
    }
    return all;
  }

  // With f(X) = e(X^2) + X o(X^2), a = f(w) and b = f(-w) become 2e(w^2) and 2o(w^2).
  [[gnu::noinline, gnu::flatten]] void butterfly(Fr& a, Fr& b, const Fr& inverse_of_w) const {
    const auto& m = field_->modulus;
    const Fr odd = reduce_with(m, F::multiply(m, fused<1, -1>(a, b), inverse_of_w));
    a = F::settle(m, fused<1, 1>(a, b));
    b = odd;
  }

  // The numerator of a/(z - w) + b/(z + w), over z^2 - w^2.
  [[gnu::noinline, gnu::flatten]] [[nodiscard]] Fr folded(const Fr& a, const Fr& b, const Fr& w,
                                                          const Fr& z) const {
    const auto& m = field_->modulus;
    return reduce_with(
        m, F::multiply_add(m, F::multiply(m, fused<1, 1>(a, b), z), fused<1, -1>(a, b), w));
  }

  [[gnu::noinline, gnu::flatten]] [[nodiscard]] Fr plus_eight(const Fr& sum, const Fr* x) const {
    const auto four = [](const Fr* y) {
      return fused<1, 1>(fused<1, 1>(y[0], y[1]), fused<1, 1>(y[2], y[3]));
    };
    return F::settle(field_->modulus, fused<1, 1>(sum, fused<1, 1>(four(x), four(x + 4))));
  }

  // 64 times a polynomial's value at z, from its values y at cell 0's points w, which this uses up.
  // By the barycentric formula that is (z^64 - 1)(z sum(y/(z - w)) - sum(y)), and the first sum's
  // denominator is z^64 - 1. So nothing is inverted, and z may be one of the points.
  [[nodiscard]] Fr value_at(std::vector<Fr>& y, const Fr& z) const {
    Fr sum{};
    for (size_t i = 0; i < kSize; i += 8) sum = plus_eight(sum, &y[i]);
    Fr power = z;
    for (size_t pairs = kSize / 2; pairs > 0; pairs /= 2, power = sqr(power)) {
      for (size_t i = 0; i < pairs; ++i) y[i] = folded(y[2 * i], y[2 * i + 1], points_[i], power);
    }
    return settle(z * y[0] - (power - one<Fr>()) * sum);
  }

  // `cell(lane)` points to the lane's bytes.
  void load_cells(std::vector<Fr>& values, const auto& cell) const {
    PerLane<F, const uint8_t*> bytes;
    for (int lane = 0; lane < F::kLanes; ++lane) bytes[lane] = cell(lane);
    for (size_t k = 0; k < kSize; ++k) {
      ::new (&values[k]) Fr(F::load_words(field_->modulus, [&](int lane, size_t i) {
        return word_of_scalar(bytes[lane] + k * Scalar::kBytes, i);
      }));
    }
  }

  [[gnu::noinline]] [[nodiscard]] Fr load_data(const PerLane<F, const Scalar*>& scalars) const {
    return F::load_words(field_->modulus,
                         [&](int lane, size_t i) { return scalars[lane]->words[i]; });
  }

  void store_data(const Fr& x, int count, const auto& target) const {
    const PerLane<F, Integer> residues = F::store(field_->modulus, x);
    for (int lane = 0; lane < count; ++lane) target(lane) = Scalar::of(residues[lane]);
  }

  [[nodiscard]] Fr factors(const auto& source) const {
    PerLane<F, const Scalar*> scalars;
    for (int lane = 0; lane < F::kLanes; ++lane) scalars[lane] = source(lane);
    return load_data(scalars) * field_->r_squared;
  }

  [[nodiscard]] Fr in_every_lane(const Scalar& factor) const {
    return factors([&](int /*lane*/) { return &factor; });
  }

  std::unique_ptr<const PrimeField<F>> field_;
  Fr lambda_;
  Fr inverse_of_size_{};
  std::vector<Fr> points_;  // The even ones of cell 0. The odd ones are their negatives.
  std::vector<Fr> twiddles_;
};

template <class F>
std::unique_ptr<const Scalars> make_lane_scalars(const Curve& curve) {
  [[maybe_unused]] const typename F::Environment environment;
  auto field = std::make_unique<const PrimeField<F>>(curve);
  const typename PrimeField<F>::Scope scope(*field);
  return std::make_unique<const LaneScalars<F>>(std::move(field));
}

}  // namespace pairlane
