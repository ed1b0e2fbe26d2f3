// The stages of a pairing and of a verification, as jobs that can be timed or counted.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "schemes/hash_to_curve.h"
#include "schemes/point_codec.h"
#include "schemes/sample.h"
#include "schemes/verifier.h"

namespace pairlane::bench {

struct Workload {
  std::string name;
  // Prepares `count` items on the best kernel, and gives the job that runs them on this one.
  std::function<std::function<void()>(const Kernel& kernel, size_t count)> prepare;
};

inline Workload miller_loops(const Curve& curve, size_t pairs_per_lane, const std::string& variant,
                             Coordinates coordinates) {
  return {curve.name + "/miller-" + std::to_string(pairs_per_lane) + "-" + variant,
          [&curve, pairs_per_lane, coordinates](const Kernel& kernel, size_t count) {
            Lists<PointPair> lists;
            size_t added = 0;
            for (const PointPair& pair : sample_pairs(best_kernel(), curve, 1, 0, count)) {
              lists.add(pair);
              if (++added % pairs_per_lane == 0) lists.close();
            }
            return [&backend = backend_for(kernel, curve), lists, coordinates] {
              static_cast<void>(backend.miller_products(lists.views(), nullptr, coordinates));
            };
          }};
}

inline Workload final_exponentiations(const Curve& curve) {
  return {curve.name + "/final-exponentiation", [&curve](const Kernel& kernel, size_t count) {
            const PointPair pair = {curve.g1, curve.g2};
            const std::vector<std::span<const PointPair>> one_each(count, {&pair, 1});
            return [&backend = backend_for(kernel, curve),
                    values = backend_for(best_kernel(), curve).miller_products(one_each)] {
              std::vector<Gt> copy = values;
              backend.final_exponentiation(copy);
            };
          }};
}

// `job` receives the backend and distinct points of one group.
template <size_t Degree>
Workload on_points(const std::string& name, auto job) {
  return {"bls12-381/g" + std::to_string(Degree) + "-" + name,
          [job](const Kernel& kernel, size_t count) {
            std::vector<Point<Degree>> points;
            for (const auto& [g1, g2] : sample_pairs(best_kernel(), bls12_381(), 1, 0, count)) {
              points.push_back(std::get<Degree - 1>(std::tie(g1, g2)));
            }
            return [job, &backend = backend_for(kernel, bls12_381()), points]() mutable {
              job(backend, points);
            };
          }};
}

template <size_t Degree>
Workload weighted_sums(size_t length) {
  return on_points<Degree>(
      "weigh-" + std::to_string(length), [length](const Backend& backend, const auto& points) {
        Lists<WeightedPoint<Degree>> lists;
        for (size_t i = 1; i <= points.size(); ++i) {
          lists.add({&points[i - 1], Weight::from_bits(points[i - 1].x[0].words[0])});
          if (i % length == 0 || i == points.size()) lists.close();
        }
        static_cast<void>(backend.group<Degree>().weighted_sums(lists.views()));
      });
}

template <size_t Degree>
std::vector<Workload> group_workloads() {
  using Points = std::vector<Point<Degree>>;
  return {
      on_points<Degree>("root", [](const Backend& backend,
                                   Points& points) { backend.group<Degree>().recover_y(points); }),
      on_points<Degree>("subgroup",
                        [](const Backend& backend, const Points& points) {
                          static_cast<void>(backend.group<Degree>().in_subgroup(points));
                        }),
      on_points<Degree>("hash",
                        [](const Backend& backend, const Points& points) {
                          const std::vector<HashInput> inputs(
                              points.size(), {"thirty-two bytes, to be precise.", "",
                                              default_dst(Scheme::kMinPkPop)});
                          hash_to_curve<Degree>(backend, inputs);
                        }),
      on_points<Degree>("sum",
                        [](const Backend& backend, const Points& points) {
                          const std::vector<std::span<const Point<Degree>>> lists = {points};
                          static_cast<void>(backend.group<Degree>().sums(lists));
                        }),
      weighted_sums<Degree>(1),
      weighted_sums<Degree>(8),
      weighted_sums<Degree>(1024)};
}

inline Workload verifications(const std::string& name, Scheme scheme, const SampleOptions& sample,
                              bool each) {
  return {"verify/" + name, [=](const Kernel& kernel, size_t count) {
            std::vector<Claim> claims;
            for (auto& s : sample_signatures(best_kernel(), scheme, sample, 0, count)) {
              claims.emplace_back(std::move(s.claim));
            }
            return [&kernel, claims, each] {
              std::vector<const Claim*> batch;
              batch.reserve(claims.size());
              for (const Claim& claim : claims) batch.push_back(&claim);
              std::vector<Outcome> outcomes(batch.size());
              Verifier(kernel, {.each = each}).verify(batch, outcomes);
            };
          }};
}

inline std::vector<Workload> all_workloads() {
  std::vector<Workload> all;
  for (const Curve* curve : built_in_curves()) {
    for (const size_t pairs : {1, 2, 8}) {
      all.push_back(miller_loops(*curve, pairs, "projective", Coordinates::kProjective));
      all.push_back(miller_loops(*curve, pairs, "jacobian", Coordinates::kJacobian));
      all.push_back(miller_loops(*curve, pairs, "affine", Coordinates::kAffine));
    }
    all.push_back(final_exponentiations(*curve));
  }
  std::ranges::move(group_workloads<1>(), std::back_inserter(all));
  std::ranges::move(group_workloads<2>(), std::back_inserter(all));
  using enum Scheme;
  all.push_back(verifications("each", kMinPkPop, {}, true));
  all.push_back(verifications("min-pk", kMinPkPop, {}, false));
  all.push_back(verifications("min-sig", kMinSigPop, {}, false));
  all.push_back(verifications("same-message", kMinPkPop, {.same_message = true}, false));
  all.push_back(verifications("one-bad", kMinPkPop, {.invalid_fraction = 0x1p-10}, false));
  all.push_back(verifications("one-percent-bad", kMinPkPop, {.invalid_fraction = 0.01}, false));
  all.push_back(verifications("all-bad", kMinPkPop, {.invalid_fraction = 1}, false));
  return all;
}

}  // namespace pairlane::bench
