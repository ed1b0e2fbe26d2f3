#include "pairings/eta_pairing.h"

#include <random>

#include "binary_eta/batch.h"
#include "groups/point_codec.h"

namespace pairlane {
namespace {

// A curve on a kernel. The layout is chosen stage by stage, since their batches differ in size.
class BoundCurve {
 public:
  BoundCurve(const Kernel& kernel, const eta::Curve& chosen, Multiplier multiplier)
      : curve(chosen),
        kernel_(*find_eta_kernel(kernel, *curve.field, multiplier)),
        mode_(kernel.mode) {}

  [[nodiscard]] eta::Routines routines_for(size_t count) const {
    return kernel_.routines(*curve.field, mode_, count);
  }

  // Joins what work(routines, first, count) gives. One register can take milliseconds.
  [[nodiscard]] auto by_registers(const ParallelFor& parallel_for, size_t total,
                                  const auto& work) const {
    const eta::Routines routines = routines_for(total);
    return join_slices(parallel_for, total, routines.lanes,
                       [&](size_t first, size_t count) { return work(routines, first, count); });
  }

  const eta::Curve& curve;

 private:
  const EtaKernel& kernel_;
  Mode mode_;
};

struct EtaPoint {
  PointFault fault = PointFault::kNone;
  std::optional<eta::Point> finite = std::nullopt;
};

template <size_t Degree>
EtaPoint decoded(const eta::FieldShape& shape, const PointInput<Degree>& input) {
  if (std::holds_alternative<Infinity>(input)) return {};
  const Bytes* bytes = std::get_if<Bytes>(&input);
  if (bytes == nullptr) return {PointFault::kBadEncoding};
  if (bytes->size() != 2 * shape.bytes) return {PointFault::kBadLength};
  const auto x = eta::from_big_endian(shape, ByteView(*bytes).first(shape.bytes));
  const auto y = eta::from_big_endian(shape, ByteView(*bytes).last(shape.bytes));
  if (!x || !y) return {PointFault::kOutOfRange};
  return {.finite = eta::Point{*x, *y}};
}

// Tests the finite points that have no fault yet.
void mark_failures(const BoundCurve& bound, std::span<EtaPoint> points,
                   decltype(eta::are_on_curve) test, PointFault fault,
                   const ParallelFor& parallel_for) {
  std::vector<const eta::Point*> tested;
  std::vector<PointFault*> faults;
  for (EtaPoint& point : points) {
    if (point.fault != PointFault::kNone || !point.finite) continue;
    tested.push_back(&*point.finite);
    faults.push_back(&point.fault);
  }
  const std::vector<bool> passed = bound.by_registers(
      parallel_for, tested.size(), [&](const eta::Routines& routines, size_t first, size_t count) {
        return test(bound.curve, routines, std::span(tested).subspan(first, count));
      });
  for (size_t i = 0; i < tested.size(); ++i) {
    if (!passed[i]) *faults[i] = fault;
  }
}

// `points` has g1 and g2 of each factor in turn.
Outcome first_fault(std::span<const EtaPoint> points) {
  for (uint32_t i = 0; i < points.size(); ++i) {
    if (points[i].fault == PointFault::kNone) continue;
    const Reason role = i % 2 == 0 ? Reason::kG1BadLength : Reason::kG2BadLength;
    return {reason_for(points[i].fault, role), i / 2};
  }
  return {Reason::kValid};
}

std::vector<Bytes> value_bytes(const eta::FieldShape& shape, const eta::Value& value) {
  std::vector<Bytes> coefficients(value.size(), Bytes(shape.bytes));
  for (size_t i = 0; i < value.size(); ++i) eta::to_big_endian(shape, value[i], coefficients[i]);
  return coefficients;
}

std::string missing_multiplier(const Kernel& kernel, const eta::Curve& curve,
                               Multiplier multiplier) {
  const std::string name(curve.name);
  if (multiplier == Multiplier::kClmul && curve.field->characteristic != 2) {
    return "the curve " + name + " has no multiplier clmul; it has auto, comb";
  }
  const Multiplier least = multiplier == Multiplier::kAuto ? Multiplier::kComb : multiplier;
  const std::string subject = "the curve " + name + " on " + std::string(kernel.name);
  for (const EtaKernel& candidate : all_eta_kernels()) {
    if (candidate.kernel != kernel.name || candidate.multiplier() != least) continue;
    return subject + (least == Multiplier::kClmul ? " with clmul" : "") +
           " cannot run here: it needs " + std::string(candidate.requirement);
  }
  return subject + " has no such multiplier in this build";
}

}  // namespace

std::optional<std::string> eta_obstacle(const Kernel& kernel, const eta::Curve& curve,
                                        const PairOptions& options) {
  const std::string subject = "the curve " + std::string(curve.name);
  const bool scalar = kernel.name == "scalar";
  if (kernel.mode == Mode::kRns || (scalar && kernel.mode == Mode::kHorizontal)) {
    return subject + " on " + std::string(kernel.name) + " has no mode " +
           std::string(name(kernel.mode)) + "; it has auto, vertical" +
           (scalar ? "" : ", horizontal");
  }
  if (options.exact) return subject + " has no exact variant; it has one final exponent";
  if (options.coordinates != Coordinates::kAuto && options.coordinates != Coordinates::kAffine) {
    return subject + " has no such coordinates; it has auto, affine";
  }
  if (find_eta_kernel(kernel, *curve.field, options.multiplier) != nullptr) return std::nullopt;
  return missing_multiplier(kernel, curve, options.multiplier);
}

std::vector<PairResult> eta_products(const Kernel& kernel, const eta::Curve& curve,
                                     std::span<const std::vector<FactorView>> lists,
                                     const PairOptions& options, const ParallelFor& parallel_for) {
  const BoundCurve bound(kernel, curve, options.multiplier);
  std::vector<EtaPoint> points;
  for (const std::vector<FactorView>& list : lists) {
    for (const FactorView& factor : list) {
      points.push_back(decoded(*curve.field, *factor.g1));
      points.push_back(decoded(*curve.field, *factor.g2));
    }
  }
  mark_failures(bound, points, eta::are_on_curve, PointFault::kNotOnCurve, parallel_for);
  if (!options.trusted) {
    mark_failures(bound, points, eta::are_in_subgroup, PointFault::kNotInSubgroup, parallel_for);
  }

  // A factor with infinity in it is 1, and is left out.
  std::vector<PairResult> results(lists.size());
  std::vector<const eta::Point*> g1;
  std::vector<const eta::Point*> g2;
  std::vector<size_t> starts = {0};  // Of each list's pairings.
  std::span<const EtaPoint> rest = points;
  for (size_t i = 0; i < lists.size(); ++i) {
    const std::span own = rest.first(2 * lists[i].size());
    rest = rest.subspan(own.size());
    results[i].outcome = first_fault(own);
    for (size_t k = 0; k < own.size() && results[i].outcome.valid(); k += 2) {
      const auto& p = own[k].finite;
      const auto& q = own[k + 1].finite;
      if (!p || !q) continue;
      g1.push_back(&*p);
      g2.push_back(&*q);
    }
    starts.push_back(g1.size());
  }

  const std::vector<eta::Value> values = bound.by_registers(
      parallel_for, g1.size(), [&](const eta::Routines& routines, size_t first, size_t count) {
        return eta::pairings(curve, routines, std::span(g1).subspan(first, count),
                             std::span(g2).subspan(first, count));
      });
  const eta::Routines for_one = bound.routines_for(1);
  for (size_t i = 0; i < lists.size(); ++i) {
    if (!results[i].outcome.valid()) continue;
    const auto factors = std::span(values).subspan(starts[i], starts[i + 1] - starts[i]);
    results[i].eta_gt = value_bytes(*curve.field, eta::product(curve, for_one, factors));
  }
  return results;
}

Bytes eta_point_bytes(const eta::Curve& curve, const eta::Point& point) {
  const eta::FieldShape& shape = *curve.field;
  Bytes bytes(2 * shape.bytes);
  eta::to_big_endian(shape, point.x, std::span(bytes).first(shape.bytes));
  eta::to_big_endian(shape, point.y, std::span(bytes).last(shape.bytes));
  return bytes;
}

std::vector<PairRequest> sample_eta_pairs(const Kernel& kernel, const eta::Curve& curve,
                                          uint64_t seed, uint64_t first, size_t count) {
  // An odd step visits every 64-bit index once.
  std::mt19937_64 random(seed);
  const uint64_t start = random();
  const uint64_t step = random() | 1;
  std::vector<uint64_t> indices(2 * count);
  for (size_t i = 0; i < indices.size(); ++i) indices[i] = start + (2 * first + i) * step;

  const BoundCurve bound(kernel, curve, Multiplier::kAuto);
  const auto points = eta::sample_points(curve, bound.routines_for(indices.size()), indices);
  std::vector<PairRequest> pairs;
  pairs.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    pairs.push_back(
        {&curve, eta_point_bytes(curve, points[2 * i]), eta_point_bytes(curve, points[2 * i + 1])});
  }
  return pairs;
}

}  // namespace pairlane
