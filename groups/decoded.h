// BLS12-381 keys and signatures that have passed their checks, and their sums, as plain words in
// the caller's memory. The first word is a seal, which tells what the others are. It catches
// mistakes, and does not resist forgery. Thread-safe.
#pragma once

#include <optional>
#include <span>

#include "groups/bls_points.h"
#include "groups/packed_point.h"

namespace pairlane {

struct PointKind {
  PointRole role = PointRole::kKey;
  Group group = Group::kG1;

  friend bool operator==(const PointKind&, const PointKind&) = default;
};

// Four numbers from `first` on, which memory is unlikely to hold by chance.
struct Seals {
  uint64_t first;

  [[nodiscard]] constexpr uint64_t of(PointKind kind) const {
    return first + 2 * static_cast<uint64_t>(kind.role) + static_cast<uint64_t>(kind.group);
  }

  [[nodiscard]] constexpr std::optional<PointKind> kind_in(uint64_t seal) const {
    const uint64_t number = seal - first;
    if (number >= 4) return std::nullopt;
    return PointKind{static_cast<PointRole>(number / 2), static_cast<Group>(number % 2)};
  }
};

// ---- Decoded values: a seal, and a packed point.

inline constexpr Seals kDecodedSeals = {0xb7e3'5d91'c64a'2f80};

constexpr size_t decoded_words(Group group) { return 1 + words_per_key(group); }
inline PackedPoint point_in(const uint64_t* value) { return value + 1; }

// The caller vouches that the point may be of that kind.
void seal_point(PointKind kind, PackedPoint point, uint64_t* value);

// Checks points in either of ZCash's forms, and writes a value for each: zeros, unless it is valid.
void decode_points(const Backend& backend, PointKind kind, std::span<const ByteView> encoded,
                   const SubgroupCheck& subgroup, std::span<uint64_t> values,
                   std::span<Outcome> outcomes);

Bytes encode_packed(Group group, PackedPoint point, bool compressed);

// With the refusals of aggregate_points, after which `value` is untouched. It may hold an addend.
Outcome sum_decoded(const Backend& backend, PointKind kind, std::span<const PackedPoint> points,
                    uint64_t* value);

// ---- Running sums: a seal, and a sum of dispatch/running_sum.h. The empty one has the seal 0.

inline constexpr Seals kSumSeals = {0xd2a8'74fb'1e95'c360};
inline constexpr size_t kRunningSumWords = 1 + 2 * words_per_key(Group::kG2);

// In these, the sums are empty or of that kind.
void add_to_sum(PointKind kind, uint64_t* sum, PackedPoint point);
void merge_sums(PointKind kind, uint64_t* sum, const uint64_t* other);
// As sum_decoded.
Outcome finish_sum(PointKind kind, const uint64_t* sum, uint64_t* value);

}  // namespace pairlane
