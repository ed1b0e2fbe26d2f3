// Validating and aggregating keys and signatures.
#include <algorithm>
#include <vector>

#include "capi/convert.h"
#include "capi/handles.h"
#include "groups/bls_points.h"

namespace pairlane::capi {
namespace {

template <size_t Degree>
std::vector<Outcome> outcomes_of(const Kernel& kernel, PointRole role,
                                 std::span<const ByteView> encoded) {
  std::vector<Point<Degree>> points(encoded.size());
  std::vector<Outcome> outcomes(encoded.size());
  validate_points<Degree>(kernel, role, encoded, points, outcomes);
  return outcomes;
}

pairlane_status validate(PointRole role, const pairlane_verifier* verifier,
                         pairlane_result* results, pairlane_scheme scheme,
                         const pairlane_bytes* points, size_t count) {
  return guarded(results, count, [&](std::span<pairlane_result> all) {
    const Kernel& kernel = kernel_of(verifier);
    const auto check = group_of(role, scheme) == Group::kG1 ? outcomes_of<1> : outcomes_of<2>;
    const std::vector<ByteView> encoded = read_views(points, count, array_name(role));
    in_batches(all, [&](size_t first, std::span<pairlane_result> batch) {
      write_results(check(kernel, role, std::span(encoded).subspan(first, batch.size())), batch);
    });
  });
}

pairlane_status aggregate(PointRole role, const pairlane_verifier* verifier, uint8_t* sum,
                          size_t sum_size, pairlane_result* fault, pairlane_scheme scheme,
                          const pairlane_bytes* points, size_t count) {
  return guarded([&] {
    clear_fault(fault);
    const Kernel& kernel = kernel_of(verifier);
    const Group group = group_of(role, scheme);
    const std::span output = array(sum, sum_size, "sum");
    if (sum_size != compressed_size(group)) refuse_argument("sum_size", "is not the point's size");

    const auto add = group == Group::kG1 ? aggregate_points<1> : aggregate_points<2>;
    Bytes total;
    refuse_unless_valid(add(kernel, role, read_views(points, count, array_name(role)), total),
                        fault);
    std::ranges::copy(total, output.begin());
  });
}

}  // namespace

extern "C" {

pairlane_status pairlane_validate_keys(const pairlane_verifier* verifier, pairlane_result* results,
                                       pairlane_scheme scheme, const pairlane_bytes* keys,
                                       size_t count) {
  return validate(PointRole::kKey, verifier, results, scheme, keys, count);
}

pairlane_status pairlane_validate_signatures(const pairlane_verifier* verifier,
                                             pairlane_result* results, pairlane_scheme scheme,
                                             const pairlane_bytes* signatures, size_t count) {
  return validate(PointRole::kSignature, verifier, results, scheme, signatures, count);
}

pairlane_status pairlane_aggregate_keys(const pairlane_verifier* verifier, uint8_t* sum,
                                        size_t sum_size, pairlane_result* fault,
                                        pairlane_scheme scheme, const pairlane_bytes* keys,
                                        size_t count) {
  return aggregate(PointRole::kKey, verifier, sum, sum_size, fault, scheme, keys, count);
}

pairlane_status pairlane_aggregate_signatures(const pairlane_verifier* verifier, uint8_t* sum,
                                              size_t sum_size, pairlane_result* fault,
                                              pairlane_scheme scheme,
                                              const pairlane_bytes* signatures, size_t count) {
  return aggregate(PointRole::kSignature, verifier, sum, sum_size, fault, scheme, signatures,
                   count);
}

}  // extern "C"
}  // namespace pairlane::capi
