#include "groups/decoded.h"

#include <array>

#include "dispatch/running_sum.h"

namespace pairlane {
namespace {

// A running sum adds so few points sooner than the lanes do.
constexpr size_t kFewestForLanes = 24;

using PackedWords = std::array<uint64_t, words_per_key(Group::kG2)>;

Outcome seal_total(PointKind kind, const PackedWords& total, uint64_t* value) {
  if (kind.role == PointRole::kKey && total == PackedWords{}) return {Reason::kKeysSumToInfinity};
  seal_point(kind, total.data(), value);
  return {Reason::kValid};
}

// Returns the words after the seal.
uint64_t* opened(PointKind kind, uint64_t* sum) {
  if (sum[0] == 0) std::fill_n(sum, kRunningSumWords, 0);
  sum[0] = kSumSeals.of(kind);
  return sum + 1;
}

}  // namespace

void seal_point(PointKind kind, PackedPoint point, uint64_t* value) {
  value[0] = kDecodedSeals.of(kind);
  std::copy_n(point, words_per_key(kind.group), value + 1);
}

void decode_points(const Backend& backend, PointKind kind, std::span<const ByteView> encoded,
                   const SubgroupCheck& subgroup, std::span<uint64_t> values,
                   std::span<Outcome> outcomes) {
  std::ranges::fill(values, 0);
  with_degree(kind.group, [&]<size_t Degree>() {
    const auto checked = decode_any<Degree>(backend, encoded, Uncompressed::kZcash, subgroup);
    for (size_t i = 0; i < checked.size(); ++i) {
      outcomes[i] = {reason_for(checked[i], kind.role)};
      if (!outcomes[i].valid()) continue;
      uint64_t* value = &values[i * decoded_words(kind.group)];
      value[0] = kDecodedSeals.of(kind);
      pack(checked[i].point.plain(), value + 1);
    }
  });
}

Bytes encode_packed(Group group, PackedPoint point, bool compressed) {
  return with_degree(group, [&]<size_t Degree>() {
    const Point<Degree> plain = unpack<Degree>(point);
    return compressed ? compress(bls12_381(), plain) : encode_zcash(bls12_381(), plain);
  });
}

Outcome sum_decoded(const Backend& backend, PointKind kind, std::span<const PackedPoint> points,
                    uint64_t* value) {
  if (points.size() < kFewestForLanes) {
    std::array<uint64_t, kRunningSumWords> sum{};
    for (const PackedPoint point : points) add_to_sum(kind, sum.data(), point);
    return finish_sum(kind, sum.data(), value);
  }
  PackedWords total{};
  with_degree(kind.group, [&]<size_t Degree>() {
    pack(backend.run(op::PackedSum<Degree>{}, std::array{points})[0].plain(), total.data());
  });
  return seal_total(kind, total, value);
}

void add_to_sum(PointKind kind, uint64_t* sum, PackedPoint point) {
  with_degree(kind.group,
              [&]<size_t Degree>() { RunningSums<Degree>::add(opened(kind, sum), point); });
}

void merge_sums(PointKind kind, uint64_t* sum, const uint64_t* other) {
  if (other[0] == 0) return;
  with_degree(kind.group,
              [&]<size_t Degree>() { RunningSums<Degree>::merge(opened(kind, sum), other + 1); });
}

Outcome finish_sum(PointKind kind, const uint64_t* sum, uint64_t* value) {
  PackedWords total{};
  if (sum[0] != 0) {
    with_degree(kind.group,
                [&]<size_t Degree>() { RunningSums<Degree>::to_point(sum + 1, total.data()); });
  } else if (kind.role == PointRole::kKey) {
    return {Reason::kNoKeys};
  }
  return seal_total(kind, total, value);
}

}  // namespace pairlane
