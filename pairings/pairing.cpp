#include "pairings/pairing.h"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <utility>

#include "groups/point_codec.h"
#include "pairings/eta_pairing.h"

namespace pairlane {
namespace {

// Requests are taken this many at a time, so that their points stay in cache from stage to stage.
constexpr size_t kRequestsPerPass = kPointsPerSlice;

template <size_t Degree>
std::vector<CheckedPoint<Degree>> check_points(const Backend& backend,
                                               std::span<const PointInput<Degree>* const> inputs,
                                               PairOptions options,
                                               const ParallelFor& parallel_for) {
  const SubgroupCheck subgroup = {.skip = options.trusted};
  const bool compressible = backend.curve().family == CurveFamily::kBls12;
  std::vector<Point<Degree>> coordinates;
  std::vector<ByteView> encodings;
  for (const PointInput<Degree>* input : inputs) {
    if (const auto* point = std::get_if<Point<Degree>>(input)) coordinates.push_back(*point);
    if (const auto* bytes = std::get_if<Bytes>(input); bytes != nullptr && compressible) {
      encodings.emplace_back(*bytes);
    }
  }
  const auto on_curve = check_coordinates<Degree>(backend, coordinates, subgroup, parallel_for);
  const auto decompressed = decompress<Degree>(backend, encodings, subgroup, parallel_for);

  std::vector<CheckedPoint<Degree>> checked;
  checked.reserve(inputs.size());
  auto next_on_curve = on_curve.begin();
  auto next_decompressed = decompressed.begin();
  for (const PointInput<Degree>* input : inputs) {
    if (std::holds_alternative<Point<Degree>>(*input)) {
      checked.push_back(*next_on_curve++);
    } else if (std::holds_alternative<Infinity>(*input)) {
      checked.push_back({PointFault::kNone});
    } else {
      checked.push_back(compressible ? *next_decompressed++
                                     : CheckedPoint<Degree>{PointFault::kBadEncoding});
    }
  }
  return checked;
}

std::span<const PairRequest> factors_of(const PairRequest& request) { return {&request, 1}; }

std::span<const ProductRequest::Factor> factors_of(const ProductRequest& request) {
  return request.factors;
}

// The chosen requests are on the backend's curve. Calls report(i, result) for each.
template <class Request>
void multiply_pairings(const Backend& backend, std::span<const Request* const> requests,
                       std::span<const size_t> chosen, PairOptions options,
                       const ParallelFor& parallel_for, const auto& report) {
  std::vector<const PointInput<1>*> g1_inputs;
  std::vector<const PointInput<2>*> g2_inputs;
  for (const size_t i : chosen) {
    for (const auto& factor : factors_of(*requests[i])) {
      g1_inputs.push_back(&factor.g1);
      g2_inputs.push_back(&factor.g2);
    }
  }
  const auto g1 = check_points<1>(backend, g1_inputs, options, parallel_for);
  const auto g2 = check_points<2>(backend, g2_inputs, options, parallel_for);

  Lists<NativePair> pairs;
  pairs.reserve(g1.size());
  std::vector<size_t> accepted;
  size_t first = 0;
  for (const size_t i : chosen) {
    const size_t count = factors_of(*requests[i]).size();
    Outcome outcome = {Reason::kValid};
    for (uint32_t k = 0; k < count && outcome.valid(); ++k) {
      outcome = {reason_for(g1[first + k].fault, Reason::kG1BadLength), k};
      if (outcome.valid()) outcome.reason = reason_for(g2[first + k].fault, Reason::kG2BadLength);
    }
    if (outcome.valid()) {
      for (size_t k = first; k < first + count; ++k) pairs.add({g1[k].point, g2[k].point});
      pairs.close();
      accepted.push_back(i);
    } else {
      report(i, PairResult{outcome});
    }
    first += count;
  }

  const std::vector<Gt> products =
      backend.run(op::FinalExponentiation{options.exact ? Exponent::kExact : Exponent::kFast},
                  backend.run(op::MillerProduct{options.coordinates}, pairs.views(), parallel_for));
  for (size_t k = 0; k < accepted.size(); ++k) {
    report(accepted[k], PairResult{{Reason::kValid}, products[k]});
  }
}

// The same on an eta curve.
template <class Request>
void multiply_eta_pairings(const Kernel& kernel, const eta::Curve& curve,
                           std::span<const Request* const> requests, std::span<const size_t> chosen,
                           PairOptions options, const ParallelFor& parallel_for,
                           const auto& report) {
  std::vector<std::vector<FactorView>> lists;
  for (const size_t i : chosen) {
    std::vector<FactorView>& list = lists.emplace_back();
    for (const auto& factor : factors_of(*requests[i])) list.push_back({&factor.g1, &factor.g2});
  }
  std::vector<PairResult> products = eta_products(kernel, curve, lists, options, parallel_for);
  for (size_t k = 0; k < chosen.size(); ++k) report(chosen[k], std::move(products[k]));
}

bool is_supported(const Kernel& kernel, PairingCurve curve, const PairOptions& options) {
  if (curve.eta() != nullptr) return !eta_obstacle(kernel, *curve.eta(), options);
  return offers(kernel, *curve.prime()) && options.multiplier == Multiplier::kAuto;
}

bool is_one(const PairResult& product) {
  if (product.eta_gt.empty()) return product.gt == kGtOne;
  std::vector<Bytes> one(product.eta_gt.size(), Bytes(product.eta_gt[0].size()));
  one[0].back() = 1;
  return product.eta_gt == one;
}

template <class Request>
void multiply_by_curve(const Kernel& kernel, std::span<const Request* const> requests,
                       PairOptions options, const ParallelFor& parallel_for, const auto& report) {
  std::vector<PairingCurve> curves;
  for (size_t i = 0; i < requests.size(); ++i) {
    const PairingCurve curve = requests[i]->curve;
    if (curve == nullptr) {
      report(i, PairResult{{Reason::kUnknownCurve}});
    } else if (!is_supported(kernel, curve, options)) {
      report(i, PairResult{{Reason::kUnsupported}});
    } else if (std::ranges::find(curves, curve) == curves.end()) {
      curves.push_back(curve);
    }
  }
  for (const PairingCurve curve : curves) {
    std::vector<size_t> chosen;
    for (size_t i = 0; i < requests.size(); ++i) {
      if (requests[i]->curve == curve) chosen.push_back(i);
    }
    for_each_slice(parallel_for, chosen.size(), kRequestsPerPass, [&](size_t first, size_t count) {
      const auto slice = std::span(chosen).subspan(first, count);
      if (curve.eta() != nullptr) {
        multiply_eta_pairings(kernel, *curve.eta(), requests, slice, options, parallel_for, report);
      } else {
        multiply_pairings(backend_for(kernel, *curve.prime()), requests, slice, options,
                          parallel_for, report);
      }
    });
  }
}

}  // namespace

void require_pairing(const Kernel& kernel, PairingCurve curve, const PairOptions& options) {
  if (curve.eta() != nullptr) {
    const std::optional<std::string> obstacle = eta_obstacle(kernel, *curve.eta(), options);
    if (obstacle) throw std::invalid_argument(*obstacle);
    return;
  }
  require_curve(kernel, *curve.prime());
  if (options.multiplier != Multiplier::kAuto) {
    throw std::invalid_argument("the curve " + curve.prime()->name +
                                " has only the multiplier auto; the others are for eta curves");
  }
}

void pair(const Kernel& kernel, std::span<const PairRequest* const> requests,
          std::span<PairResult> results, PairOptions options, const ParallelFor& parallel_for) {
  assert(requests.size() == results.size());
  multiply_by_curve(kernel, requests, options, parallel_for, [&](size_t i, PairResult&& result) {
    results[i] = std::move(result);
    results[i].outcome.position.reset();
  });
}

void check_products(const Kernel& kernel, std::span<const ProductRequest* const> requests,
                    std::span<Outcome> outcomes, PairOptions options,
                    const ParallelFor& parallel_for) {
  assert(requests.size() == outcomes.size());
  multiply_by_curve(kernel, requests, options, parallel_for,
                    [&](size_t i, const PairResult& product) {
                      const bool fails = product.outcome.valid() && !is_one(product);
                      outcomes[i] = fails ? Outcome{Reason::kEquationFails} : product.outcome;
                    });
}

}  // namespace pairlane
