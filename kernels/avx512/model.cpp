#include "kernels/avx512/model.h"

#include <algorithm>

#include "engine/numbers/plain.h"

namespace pairlane::avx512 {
namespace {

constexpr int kMultiplierBits = 52;
constexpr uint64_t kMultiplierMask = (uint64_t{1} << kMultiplierBits) - 1;

ModelLanes each_lane(uint64_t& counter, const auto& value) {
  ++counter;
  ModelLanes result;
  for (int i = 0; i < ModelLanes::kCount; ++i) result.raw[i] = value(i);
  return result;
}

Mask test_lanes(const auto& test) {
  ++model_counts.others;
  Mask mask = 0;
  for (int i = 0; i < ModelLanes::kCount; ++i) mask |= (test(i) ? 1U : 0U) << i;
  return mask;
}

ModelLanes plus_product_bits(const ModelLanes& sum, const ModelLanes& a, const ModelLanes& b,
                             int first_bit) {
  return each_lane(model_counts.multiplications, [&](int i) {
    const Uint128 product = Uint128{a.raw[i] & kMultiplierMask} * (b.raw[i] & kMultiplierMask);
    return sum.raw[i] + (static_cast<uint64_t>(product >> first_bit) & kMultiplierMask);
  });
}

}  // namespace

ModelLanes operator+(const ModelLanes& a, const ModelLanes& b) {
  return each_lane(model_counts.others, [&](int i) { return a.raw[i] + b.raw[i]; });
}

ModelLanes operator-(const ModelLanes& a, const ModelLanes& b) {
  return each_lane(model_counts.others, [&](int i) { return a.raw[i] - b.raw[i]; });
}

ModelLanes operator&(const ModelLanes& a, const ModelLanes& b) {
  return each_lane(model_counts.others, [&](int i) { return a.raw[i] & b.raw[i]; });
}

ModelLanes operator|(const ModelLanes& a, const ModelLanes& b) {
  return each_lane(model_counts.others, [&](int i) { return a.raw[i] | b.raw[i]; });
}

ModelLanes ModelLanes::times(int k) const {
  return each_lane(model_counts.others, [&](int i) { return raw[i] * static_cast<uint64_t>(k); });
}

ModelLanes ModelLanes::shifted(int bits_left) const {
  return each_lane(model_counts.others, [&](int i) {
    return bits_left >= 0
               ? raw[i] << bits_left
               : static_cast<uint64_t>(static_cast<int64_t>(raw[i]) >> std::min(-bits_left, 63));
  });
}

ModelLanes ModelLanes::plus_low(const ModelLanes& a, const ModelLanes& b) const {
  return plus_product_bits(*this, a, b, 0);
}

ModelLanes ModelLanes::plus_high(const ModelLanes& a, const ModelLanes& b) const {
  return plus_product_bits(*this, a, b, kMultiplierBits);
}

ModelLanes ModelLanes::at_least_zero() const {
  return each_lane(model_counts.others,
                   [&](int i) { return static_cast<int64_t>(raw[i]) < 0 ? 0 : raw[i]; });
}

ModelLanes ModelLanes::look_up(const std::array<uint64_t, 16>& table) const {
  return each_lane(model_counts.others, [&](int i) { return table[raw[i] % table.size()]; });
}

Mask ModelLanes::negative() const {
  return test_lanes([&](int i) { return static_cast<int64_t>(raw[i]) < 0; });
}

Mask ModelLanes::zero() const {
  return test_lanes([&](int i) { return raw[i] == 0; });
}

ModelLanes ModelLanes::select(Mask mask, const ModelLanes& if_set, const ModelLanes& if_clear) {
  return each_lane(model_counts.others,
                   [&](int i) { return ((mask >> i) & 1) != 0 ? if_set.raw[i] : if_clear.raw[i]; });
}

}  // namespace pairlane::avx512
