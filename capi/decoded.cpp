// Decoded keys and signatures, and their sums.
#include "capi/decoded.h"

#include <algorithm>
#include <string>

#include "capi/convert.h"
#include "capi/handles.h"

namespace pairlane::capi {
namespace {

static_assert(sizeof(pairlane_decoded_g1) == decoded_words(Group::kG1) * sizeof(uint64_t));
static_assert(sizeof(pairlane_decoded_g2) == decoded_words(Group::kG2) * sizeof(uint64_t));
static_assert(sizeof(pairlane_running_sum) == kRunningSumWords * sizeof(uint64_t));

enum class Source : uint8_t { kStrangers, kOwnStore };

void require_aligned(const void* value, const char* name) {
  if (reinterpret_cast<uintptr_t>(value) % alignof(uint64_t) != 0) {
    refuse_argument(name, "is not aligned as its type is");
  }
}

const uint64_t* words_of(const void* value, const char* name) {
  require_aligned(required(value, name), name);
  return static_cast<const uint64_t*>(value);
}

PointKind kind_of_value(const uint64_t* value, const char* name) {
  const std::optional<PointKind> kind = kDecodedSeals.kind_in(value[0]);
  if (!kind) refuse_argument(name, "is not a value that the library has decoded");
  return *kind;
}

std::string plural_of(PointKind kind) {
  return std::string(array_name(kind.role)) + (kind.group == Group::kG1 ? " in G1" : " in G2");
}

void require_kind(PointKind found, PointKind needed, const char* name) {
  if (found == needed) return;
  throw Failure(PAIRLANE_ERROR_ARGUMENT, std::string(name) + " is for " + plural_of(found) +
                                             ", and here " + plural_of(needed) + " are needed");
}

// The empty sum has none.
std::optional<PointKind> kind_of_sum(const pairlane_running_sum* sum, const char* name) {
  const uint64_t seal = required(sum, name)->opaque[0];
  const std::optional<PointKind> kind = kSumSeals.kind_in(seal);
  if (!kind && seal != 0) refuse_argument(name, "is neither zeroed nor a running sum");
  return kind;
}

void require_sum_of(PointKind needed, const pairlane_running_sum* sum) {
  if (const std::optional<PointKind> kind = kind_of_sum(sum, "sum")) {
    require_kind(*kind, needed, "sum");
  }
}

pairlane_status decode(PointRole role, Source source, const pairlane_verifier* verifier,
                       pairlane_result* results, void* decoded, size_t decoded_size,
                       pairlane_scheme scheme, const pairlane_bytes* points, size_t count) {
  return guarded(results, count, [&](std::span<pairlane_result> all) {
    const Backend& backend = backend_for(kernel_of(verifier), bls12_381());
    const PointKind kind = {role, group_of(role, scheme)};
    const std::span values = room_for_decoded(decoded, decoded_size, kind.group, count);
    const size_t words = decoded_words(kind.group);
    Screen screen(system_entropy);
    const SubgroupCheck subgroup = {.skip = source == Source::kOwnStore,
                                    .screen = verifier->each ? nullptr : &screen};
    const std::vector<ByteView> encoded = read_views(points, count, array_name(role));
    for_each_slice(nullptr, count, kPointsPerScreen, [&](size_t first, size_t length) {
      std::vector<Outcome> outcomes(length);
      decode_points(backend, kind, std::span(encoded).subspan(first, length), subgroup,
                    values.subspan(first * words, length * words), outcomes);
      write_results(outcomes, all.subspan(first));
    });
  });
}

pairlane_status aggregate_decoded(PointRole role, const pairlane_verifier* verifier, void* sum,
                                  size_t sum_size, pairlane_result* fault, pairlane_scheme scheme,
                                  const void* const* values, size_t count) {
  return guarded([&] {
    clear_fault(fault);
    const Backend& backend = backend_for(kernel_of(verifier), bls12_381());
    const PointKind kind = {role, group_of(role, scheme)};
    uint64_t* total = room_for_decoded(sum, sum_size, kind.group, 1).data();
    const std::vector<PackedPoint> points = read_decoded(values, count, kind, array_name(role));
    refuse_unless_valid(sum_decoded(backend, kind, points, total), fault);
  });
}

pairlane_status finish(PointRole role, const pairlane_running_sum* sum, void* decoded,
                       size_t decoded_size, pairlane_result* fault, pairlane_scheme scheme) {
  return guarded([&] {
    clear_fault(fault);
    const PointKind kind = {role, group_of(role, scheme)};
    require_sum_of(kind, sum);
    uint64_t* total = room_for_decoded(decoded, decoded_size, kind.group, 1).data();
    refuse_unless_valid(finish_sum(kind, sum->opaque, total), fault);
  });
}

}  // namespace

PackedPoint read_decoded(const void* value, PointKind kind, const char* name) {
  const uint64_t* words = words_of(value, name);
  if (words[0] != kDecodedSeals.of(kind)) require_kind(kind_of_value(words, name), kind, name);
  return point_in(words);
}

std::vector<PackedPoint> read_decoded(const void* const* values, size_t count, PointKind kind,
                                      const char* name) {
  const std::span given = array(values, count, name);
  std::vector<PackedPoint> points(count);
  for (size_t i = 0; i < count; ++i) {
    try {
      points[i] = read_decoded(given[i], kind, "the value");
    } catch (const Failure& failure) {
      throw Failure(failure.status(), name + ("[" + std::to_string(i) + "]: ") + failure.what());
    }
  }
  return points;
}

std::span<uint64_t> room_for_decoded(void* values, size_t size, Group group, size_t count) {
  if (!is_size_of(size, count, decoded_words(group) * sizeof(uint64_t))) {
    refuse_argument("the output",
                    group == Group::kG1
                        ? "must have the size of a pairlane_decoded_g1 for each value"
                        : "must have the size of a pairlane_decoded_g2 for each value");
  }
  require_aligned(values, "the output");
  return array(static_cast<uint64_t*>(values), size / sizeof(uint64_t), "the output");
}

extern "C" {

pairlane_status pairlane_decode_keys(const pairlane_verifier* verifier, pairlane_result* results,
                                     void* decoded, size_t decoded_size, pairlane_scheme scheme,
                                     const pairlane_bytes* keys, size_t count) {
  return decode(PointRole::kKey, Source::kStrangers, verifier, results, decoded, decoded_size,
                scheme, keys, count);
}

pairlane_status pairlane_decode_signatures(const pairlane_verifier* verifier,
                                           pairlane_result* results, void* decoded,
                                           size_t decoded_size, pairlane_scheme scheme,
                                           const pairlane_bytes* signatures, size_t count) {
  return decode(PointRole::kSignature, Source::kStrangers, verifier, results, decoded, decoded_size,
                scheme, signatures, count);
}

pairlane_status pairlane_restore_trusted_keys(const pairlane_verifier* verifier,
                                              pairlane_result* results, void* decoded,
                                              size_t decoded_size, pairlane_scheme scheme,
                                              const pairlane_bytes* keys, size_t count) {
  return decode(PointRole::kKey, Source::kOwnStore, verifier, results, decoded, decoded_size,
                scheme, keys, count);
}

pairlane_status pairlane_restore_trusted_signatures(const pairlane_verifier* verifier,
                                                    pairlane_result* results, void* decoded,
                                                    size_t decoded_size, pairlane_scheme scheme,
                                                    const pairlane_bytes* signatures,
                                                    size_t count) {
  return decode(PointRole::kSignature, Source::kOwnStore, verifier, results, decoded, decoded_size,
                scheme, signatures, count);
}

pairlane_status pairlane_decoded_encode(uint8_t* bytes, size_t size, const void* decoded) {
  return guarded([&] {
    const uint64_t* value = words_of(decoded, "decoded");
    const Group group = kind_of_value(value, "decoded").group;
    const bool compressed = size == compressed_size(group);
    if (!compressed && size != 2 * compressed_size(group)) {
      refuse_argument("size", "is not that of the point, compressed or uncompressed");
    }
    std::ranges::copy(encode_packed(group, point_in(value), compressed), required(bytes, "bytes"));
  });
}

pairlane_status pairlane_aggregate_decoded_keys(const pairlane_verifier* verifier, void* sum,
                                                size_t sum_size, pairlane_result* fault,
                                                pairlane_scheme scheme, const void* const* keys,
                                                size_t count) {
  return aggregate_decoded(PointRole::kKey, verifier, sum, sum_size, fault, scheme, keys, count);
}

pairlane_status pairlane_aggregate_decoded_signatures(const pairlane_verifier* verifier, void* sum,
                                                      size_t sum_size, pairlane_result* fault,
                                                      pairlane_scheme scheme,
                                                      const void* const* signatures, size_t count) {
  return aggregate_decoded(PointRole::kSignature, verifier, sum, sum_size, fault, scheme,
                           signatures, count);
}

pairlane_status pairlane_running_sum_add(pairlane_running_sum* sum, const void* decoded) {
  return guarded([&] {
    const uint64_t* value = words_of(decoded, "decoded");
    const PointKind kind = kind_of_value(value, "decoded");
    require_sum_of(kind, sum);
    add_to_sum(kind, sum->opaque, point_in(value));
  });
}

pairlane_status pairlane_running_sum_merge(pairlane_running_sum* sum,
                                           const pairlane_running_sum* other) {
  return guarded([&] {
    const std::optional<PointKind> own = kind_of_sum(sum, "sum");
    const std::optional<PointKind> kind = kind_of_sum(other, "other");
    if (!kind) return;
    require_kind(*kind, own.value_or(*kind), "other");
    merge_sums(*kind, sum->opaque, other->opaque);
  });
}

pairlane_status pairlane_running_sum_to_key(const pairlane_running_sum* sum, void* decoded,
                                            size_t decoded_size, pairlane_result* fault,
                                            pairlane_scheme scheme) {
  return finish(PointRole::kKey, sum, decoded, decoded_size, fault, scheme);
}

pairlane_status pairlane_running_sum_to_signature(const pairlane_running_sum* sum, void* decoded,
                                                  size_t decoded_size, pairlane_scheme scheme) {
  return finish(PointRole::kSignature, sum, decoded, decoded_size, nullptr, scheme);
}

}  // extern "C"
}  // namespace pairlane::capi
