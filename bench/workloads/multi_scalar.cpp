// One multi-scalar product, from plain affine points and scalars of full width.
#include <memory>

#include "bench/workloads/workload.h"
#include "groups/plain_elements.h"
#include "groups/point_codec.h"
#include "scheduler/dispatcher.h"
#include "schemes/logarithms.h"

namespace pairlane::bench {
namespace {

constexpr uint64_t kProductSeed = 1;

template <size_t Degree>
struct ProductTerms {
  std::vector<NativePoint<Degree>> points;
  std::vector<Integer> scalars;

  [[nodiscard]] Point<Degree> sum(const Backend& backend, const ParallelFor& parallel_for) const {
    std::vector<Multiple<Degree>> multiples(points.size());
    for_each_slice(parallel_for, points.size(), 8 * kPointsPerSlice,
                   [&](size_t first, size_t count) {
                     for (size_t i = first; i < first + count; ++i) {
                       multiples[i] = {&points[i], backend.curve().splitter.split(scalars[i])};
                     }
                   });
    const std::array list = {std::span<const Multiple<Degree>>(multiples)};
    return backend.run(op::MultiScalar<Degree>{}, list, parallel_for).front().plain();
  }
};

// Each point is the sum of one from a row and one from a column, which takes one addition where a
// multiple of the generator would take about fifty. Its logarithm is known, and so is the answer.
template <size_t Degree>
Job multi_scalar_product(const Case& subject, const Kernel& kernel) {
  const Curve& curve = *curve_named(subject.curve).prime();
  const Backend& maker = backend_for(best_kernel(), curve);
  const size_t columns = std::min<size_t>(subject.batch, 256);
  const auto sides = sampling::public_points<Degree>(maker, kProductSeed, 0,
                                                     columns + subject.batch / columns + 1);
  const sampling::Logarithms logs(maker, kProductSeed);
  gmp_randclass random(gmp_randinit_default);
  const mpz_class order = to_mpz(curve.r);

  ProductTerms<Degree> terms;
  Lists<NativePoint<Degree>> summands;
  mpz_class logarithm = 0;
  for (size_t i = 0; i < subject.batch; ++i) {
    const mpz_class scalar = random.get_z_range(order);
    terms.scalars.push_back(to_integer(scalar));
    for (const size_t side : {i % columns, columns + i / columns}) {
      summands.add(sides[side]);
      logarithm += scalar * logs.of(side);
    }
    summands.close();
  }
  terms.points = maker.run(op::Sum<Degree>{}, summands.views());
  for (NativePoint<Degree>& point : terms.points) point = point.plain();

  const ProductTerms<Degree> one_term = {{generator<Degree>(curve)}, {logs.reduced(logarithm)}};
  const Point<Degree> answer = one_term.sum(backend_for(witness_for(kernel), curve), nullptr);

  std::shared_ptr<Dispatcher> team;
  if (subject.threads > 1) {
    team = std::make_shared<Dispatcher>(kernel, DispatcherOptions{{.threads = subject.threads}});
  }
  return {
      .run = [&backend = backend_for(kernel, curve), terms = std::move(terms), answer,
              team] { return terms.sum(backend, team ? team->parallel_for() : nullptr) == answer; },
      .items = subject.batch,
      .shares_threads = true};
}

}  // namespace

std::vector<Workload> multi_scalar_workloads() {
  return {{"msm-g1", "stage", Domain::kPrimeCurves, multi_scalar_product<1>},
          {"msm-g2", "stage", Domain::kPrimeCurves, multi_scalar_product<2>}};
}

}  // namespace pairlane::bench
