// The operations of the prime curves, from a field's product to a pairing.
#include <algorithm>

#include "bench/workloads/workload.h"
#include "engine/batch/backend.h"
#include "engine/numbers/inverter.h"
#include "groups/hash_to_curve.h"
#include "groups/point_codec.h"
#include "schemes/sampling.h"

namespace pairlane::bench {
namespace {

// As decoding would leave them.
template <size_t Degree>
std::vector<NativePoint<Degree>> points_of(const Backend& backend,
                                           std::span<const PointPair> pairs) {
  std::vector<Point<Degree>> given;
  for (const auto& [g1, g2] : pairs) given.push_back(std::get<Degree - 1>(std::tie(g1, g2)));
  std::vector<NativePoint<Degree>> points;
  points.reserve(given.size());
  // A point that the backend refuses stays as it is, so the witness still sees the sample.
  const auto checked = check_coordinates<Degree>(backend, given, {.skip = true});
  for (size_t i = 0; i < given.size(); ++i) {
    points.push_back(checked[i].fault == PointFault::kNone ? checked[i].point : given[i]);
  }
  return points;
}

// A case, with its backends and inputs.
struct Bench {
  Bench(const Case& subject, const Kernel& kernel)
      : curve(*curve_named(subject.curve).prime()),
        backend(backend_for(kernel, curve)),
        witness(backend_for(witness_for(kernel), curve)),
        batch(subject.batch),
        pairs(sample_pairs(best_kernel(), curve, 1, 0, std::min(batch, kDistinctInputs))),
        exponent(subject.variant == "exact" ? Exponent::kExact : Exponent::kFast) {
    if (subject.variant == "projective") coordinates = Coordinates::kProjective;
    if (subject.variant == "jacobian") coordinates = Coordinates::kJacobian;
    if (subject.variant == "affine") coordinates = Coordinates::kAffine;
  }

  // `work` takes a backend and inputs, and gives a result for each.
  template <class Input>
  [[nodiscard]] Job checked(const std::vector<Input>& distinct, auto work, size_t steps = 1) const {
    return repeated(cycled(distinct, batch), work, cycled(work(witness, distinct), batch), steps);
  }

  // Likewise, where the whole batch has one result.
  template <class Input>
  [[nodiscard]] Job checked_together(const std::vector<Input>& inputs, auto work) const {
    return repeated(inputs, work, work(witness, inputs), 1);
  }

  // Results in one backend's form are quick to compare, so the first stand in for the expected.
  [[nodiscard]] Job repeated(const auto& inputs, auto work, const auto& expected,
                             size_t steps) const {
    const auto first = work(backend, inputs);
    return {[&timed = backend, work, inputs, first, right = first == expected] {
              return work(timed, inputs) == first && right;
            },
            batch * steps};
  }

  template <size_t Degree>
  [[nodiscard]] std::vector<NativePoint<Degree>> points() const {
    return points_of<Degree>(backend, pairs);
  }

  // A whole batch. In a sum, equal points would take a slower path.
  template <size_t Degree>
  [[nodiscard]] std::vector<NativePoint<Degree>> distinct_points() const {
    return points_of<Degree>(backend, sample_pairs(best_kernel(), curve, 1, 0, batch));
  }

  const Curve& curve;
  const Backend& backend;
  const Backend& witness;
  size_t batch;
  std::vector<PointPair> pairs;
  Exponent exponent;
  Coordinates coordinates = Coordinates::kAuto;
};

template <class T>
std::vector<std::span<const T>> lists_of(size_t length, const std::vector<T>& items) {
  std::vector<std::span<const T>> lists;
  for (size_t first = 0; first < items.size(); first += length) {
    lists.push_back(std::span(items).subspan(first, length));
  }
  return lists;
}

std::vector<Gt> raised(const Backend& backend, std::span<const Gt> values,
                       Exponent exponent = Exponent::kFast) {
  return backend.run(op::FinalExponentiation{exponent}, values);
}

std::vector<Gt> sample_values(const Bench& bench) {
  return miller_values(backend_for(best_kernel(), bench.curve), bench.pairs);
}

// A chain of dependent steps, long enough to hide the conversions at its ends.
Job chain(const Bench& bench, Operation operation, size_t degree, size_t steps) {
  const auto work = [=](const Backend& backend, std::span<const Gt> starts) {
    std::vector<Gt> values = backend.run(op::Repeat{operation, steps}, starts);
    for (Gt& value : values) std::fill(value.begin() + degree, value.end(), Integer{});
    return values;
  };
  return bench.checked(raised(backend_for(best_kernel(), bench.curve), sample_values(bench)), work,
                       steps);
}

// The inverse of the inverse is the number itself.
Job inversions(const Bench& bench) {
  return {
      [inverter = Inverter(bench.curve.p), points = cycled(plain(bench.points<1>()), bench.batch)] {
        return std::ranges::all_of(points, [&](const G1Point& point) {
          const Integer inverse = inverter.invert(point.x[0]);
          return inverse != point.x[0] && inverter.invert(inverse) == point.x[0];
        });
      },
      2 * bench.batch};
}

// Miller values differ between kernels, until the final exponentiation. So the first call's are
// checked through that, and the later calls' against the first's.
Job miller_loops(const Bench& bench, size_t pairs_in_list) {
  std::vector<NativePair> distinct;
  distinct.reserve(bench.pairs.size());
  for (const auto& [g1, g2] : bench.pairs) distinct.push_back({g1, g2});
  const std::vector<NativePair> pairs = cycled(distinct, bench.batch);
  const auto work = [&backend = bench.backend, pairs, pairs_in_list,
                     coordinates = bench.coordinates] {
    return backend.run(op::MillerProduct{coordinates}, lists_of(pairs_in_list, pairs));
  };
  const std::vector<Gt> first = work();
  const std::vector<Gt> answers =
      raised(bench.witness,
             bench.witness.run(op::MillerProduct{},
                               lists_of(pairs_in_list, pairs_in_list == 1 ? distinct : pairs)));
  const bool right =
      raised(backend_for(best_kernel(), bench.curve), first) == cycled(answers, first.size());
  return {[=] { return work() == first && right; }, bench.batch};
}

Job final_exponentiations(const Bench& bench) {
  return bench.checked(sample_values(bench),
                       [exponent = bench.exponent](const Backend& backend, const auto& values) {
                         return raised(backend, values, exponent);
                       });
}

Job pairings(const Bench& bench) {
  return bench.checked(bench.pairs, [coordinates = bench.coordinates, exponent = bench.exponent](
                                        const Backend& backend, const auto& pairs) {
    return raised(backend, miller_values(backend, pairs, coordinates), exponent);
  });
}

template <size_t Degree>
Job decompressions(const Bench& bench) {
  std::vector<Bytes> encoded;
  for (const auto& point : bench.points<Degree>())
    encoded.push_back(compress(bench.curve, point.plain()));
  return bench.checked(encoded, [](const Backend& backend, const std::vector<Bytes>& inputs) {
    const std::vector<ByteView> views(inputs.begin(), inputs.end());
    std::vector<NativePoint<Degree>> points;
    points.reserve(views.size());
    for (const auto& [fault, point] : decompress<Degree>(backend, views, {.skip = true})) {
      points.push_back(fault == PointFault::kNone ? point : NativePoint<Degree>{});
    }
    return points;
  });
}

template <size_t Degree>
Job subgroup_checks(const Bench& bench) {
  return bench.checked(bench.points<Degree>(), [](const Backend& backend, const auto& points) {
    return backend.run(op::InSubgroup<Degree>{}, points);
  });
}

// As a batch verification does it.
template <size_t Degree>
Job screens(const Bench& bench) {
  return bench.checked_together(
      bench.distinct_points<Degree>(), [](const Backend& backend, const auto& points) {
        Screen screen(system_entropy);
        return members<Degree>(backend, points, {.screen = &screen}, nullptr);
      });
}

template <size_t Degree>
Job hashes(const Bench& bench) {
  constexpr size_t kMessageBytes = 32;
  constexpr std::string_view kText = "each window of thirty-two bytes in this text is a message";
  std::vector<HashInput> messages(bench.pairs.size(),
                                  {.dst = "a tag of the usual length, of 43 characters"});
  for (size_t i = 0; i < messages.size(); ++i) messages[i].message = kText.substr(i, kMessageBytes);
  return bench.checked(messages, [](const Backend& backend, const auto& inputs) {
    return hash_to_curve<Degree>(backend, inputs);
  });
}

template <size_t Degree>
Job sums(const Bench& bench) {
  return bench.checked_together(
      cycled(bench.points<Degree>(), bench.batch), [](const Backend& backend, const auto& points) {
        return backend.run(op::Sum<Degree>{}, lists_of(points.size(), points));
      });
}

// Each point times its own weight, or the sum of those.
template <size_t Degree, bool Summed>
Job weights(const Bench& bench) {
  const auto work = [](const Backend& backend, const std::vector<NativePoint<Degree>>& points) {
    constexpr uint64_t kScatter = 0x9e3779b97f4a7c15;
    std::vector<Multiple<Degree>> terms(points.size());
    for (size_t i = 0; i < terms.size(); ++i) {
      terms[i] = {&points[i], Weight::from_bits((i + 1) * kScatter)};
    }
    return backend.run(op::MultiScalar<Degree>{}, lists_of(Summed ? terms.size() : 1, terms));
  };
  return bench.checked_together(bench.distinct_points<Degree>(), work);
}

Workload workload(std::string_view operation, std::string_view level,
                  std::function<Job(const Bench&)> make, Domain domain = Domain::kPrimeCurves,
                  std::vector<std::string_view> variants = {}) {
  return {operation, level, domain,
          [make = std::move(make)](const Case& subject, const Kernel& kernel) {
            return make(Bench(subject, kernel));
          },
          std::move(variants)};
}

Workload chained(std::string_view name, std::string_view level, Operation operation, size_t degree,
                 size_t steps) {
  return workload(name, level,
                  [=](const Bench& bench) { return chain(bench, operation, degree, steps); });
}

}  // namespace

std::vector<Workload> prime_workloads() {
  using enum Domain;
  const std::vector<std::string_view> coordinates = {"projective", "jacobian", "affine"};
  return {
      chained("field-product", "field", Operation::kFpProduct, 1, 8192),
      workload("field-inverse", "field", inversions, kPrimeCurvesWithoutSimd),
      chained("fp2-product", "tower", Operation::kFp2Product, 2, 4096),
      chained("tower-product", "tower", Operation::kFp12Product, 12, 256),
      chained("tower-square", "tower", Operation::kFp12Square, 12, 256),
      chained("cyclotomic-square", "tower", Operation::kCyclotomicSquare, 12, 512),
      workload(
          "miller-loop", "miller", [](const Bench& bench) { return miller_loops(bench, 1); },
          kPrimeCurves, coordinates),
      workload(
          "miller-product", "miller",
          [](const Bench& bench) { return miller_loops(bench, bench.batch); }, kPrimeCurves,
          coordinates),
      workload("final-exponentiation", "final", final_exponentiations, kPrimeCurves, {"exact"}),
      workload("decompress-g1", "stage", decompressions<1>, kBls12Curves),
      workload("decompress-g2", "stage", decompressions<2>, kBls12Curves),
      workload("subgroup-g1", "stage", subgroup_checks<1>, kBls12Curves),
      workload("subgroup-g2", "stage", subgroup_checks<2>),
      workload("screen-g1", "stage", screens<1>, kBls12Curves),
      workload("screen-g2", "stage", screens<2>),
      workload("hash-to-g1", "stage", hashes<1>, kBls12Curves),
      workload("hash-to-g2", "stage", hashes<2>, kBls12Curves),
      workload("sum-g1", "stage", sums<1>),
      workload("sum-g2", "stage", sums<2>),
      workload("weigh-g1", "stage", weights<1, false>),
      workload("weigh-g2", "stage", weights<2, false>),
      workload("weighted-sum-g1", "stage", weights<1, true>),
      workload("weighted-sum-g2", "stage", weights<2, true>),
      workload("pairing", "end-to-end", pairings, kPrimeCurves,
               {"projective", "jacobian", "affine", "exact"}),
  };
}

}  // namespace pairlane::bench
