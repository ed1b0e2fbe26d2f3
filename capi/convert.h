// Between the C API's structs and the library's own. A caller's mistake throws Failure; bytes that
// are merely wrong pass through, to get their verdict.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/outcome.h"
#include "engine/curves/curve.h"
#include "groups/bls_points.h"
#include "pairings/pairing.h"
#include "pairlane/pairlane.h"
#include "schemes/registry.h"
#include "schemes/verifier.h"

namespace pairlane::capi {

std::optional<Scheme> known_scheme(pairlane_scheme number);
Scheme read_scheme(pairlane_scheme number);  // Of BLS signatures.

ByteView view(const pairlane_bytes& bytes, const char* name);
std::vector<ByteView> read_views(const pairlane_bytes* list, size_t count, const char* name);

// Elements first ... first + count - 1 of the caller's array.
std::vector<PairRequest> read_pairs(PairingCurve curve, const pairlane_pair* pairs, size_t first,
                                    size_t count);
std::vector<ProductRequest> read_products(PairingCurve curve, const pairlane_product* products,
                                          size_t first, size_t count);

// Calls batch(first, its results). Only one batch of the caller's array is converted at a time.
template <class Batch>
void in_batches(std::span<pairlane_result> results, const Batch& batch) {
  for (size_t first = 0; first < results.size(); first += kDefaultMaxBatch) {
    batch(first, results.subspan(first, std::min(kDefaultMaxBatch, results.size() - first)));
  }
}

inline Group signature_group(Scheme scheme) {
  return key_group(scheme) == Group::kG1 ? Group::kG2 : Group::kG1;
}

inline Group group_of(PointRole role, pairlane_scheme scheme) {
  return role == PointRole::kKey ? key_group(read_scheme(scheme))
                                 : signature_group(read_scheme(scheme));
}

inline const char* array_name(PointRole role) {
  return role == PointRole::kKey ? "keys" : "signatures";
}

constexpr size_t compressed_size(Group group) { return group == Group::kG1 ? 48 : 96; }
// Of a point of G1 or G2.
size_t affine_size(PairingCurve curve, size_t group);
size_t gt_size(PairingCurve curve);

pairlane_result to_result(const Outcome& outcome) noexcept;
void write_results(std::span<const Outcome> outcomes, std::span<pairlane_result> results) noexcept;
void write_pairings(PairingCurve curve, std::span<const PairResult> pairings,
                    std::span<pairlane_result> results, std::span<uint8_t> gt) noexcept;

// For calls that make one thing from many inputs: throws PAIRLANE_ERROR_REFUSED unless the outcome
// is valid. `fault` may be null.
void refuse_unless_valid(const Outcome& outcome, pairlane_result* fault);
void clear_fault(pairlane_result* fault) noexcept;

}  // namespace pairlane::capi
