// Decoded values and group operations, made brief enough for tests.
#pragma once

#include "groups/plain_elements.h"
#include "groups/point_codec.h"
#include "tests/capi/harness.h"
#include "tests/engine/reference.h"

namespace pairlane {

using DecodedValue = std::vector<uint64_t>;  // A pairlane_decoded_g1 or a pairlane_decoded_g2.
using DecodeCall = decltype(&pairlane_decode_keys);

inline size_t size_of(const DecodedValue& value) { return value.size() * sizeof(uint64_t); }

// For a point of that compressed size.
inline DecodedValue blank_value(size_t point_size) {
  return DecodedValue(
      (point_size == 48 ? sizeof(pairlane_decoded_g1) : sizeof(pairlane_decoded_g2)) / 8);
}

struct DecodeOutput {
  Names reasons;
  std::vector<DecodedValue> values;
};

inline DecodeOutput decode_with(DecodeCall call, pairlane_scheme scheme,
                                const std::vector<pairlane_bytes>& points) {
  const bool keys = call == pairlane_decode_keys || call == pairlane_restore_trusted_keys;
  const size_t words =
      blank_value(keys ? pairlane_key_size(scheme) : pairlane_signature_size(scheme)).size();
  DecodedValue all(points.size() * words, 0xdead);
  std::vector<pairlane_result> results(points.size());
  check(call(new_verifier().get(), results.data(), all.data(), size_of(all), scheme, points.data(),
             points.size()));
  DecodeOutput decoded = {reasons(results), {}};
  for (auto next = all.begin(); next != all.end(); next += words) {
    decoded.values.emplace_back(next, next + words);
  }
  return decoded;
}

inline std::vector<const void*> pointers_to(const std::vector<DecodedValue>& values) {
  std::vector<const void*> pointers;
  pointers.reserve(values.size());
  for (const DecodedValue& value : values) pointers.push_back(value.data());
  return pointers;
}

inline Bytes encoded(const DecodedValue& value, bool compressed = true) {
  Bytes bytes((value.size() - 1) * (compressed ? 4 : 8));
  check(pairlane_decoded_encode(bytes.data(), bytes.size(), value.data()));
  return bytes;
}

inline Bytes big_endian(const mpz_class& n, size_t size) {
  Bytes bytes(size);
  to_integer(n).to_big_endian(bytes);
  return bytes;
}

// Generator times 1, 2, ... count.
template <size_t Degree>
std::vector<Point<Degree>> first_multiples(const Curve& curve, size_t count) {
  const reference::Points<Degree> points(curve);
  std::vector<Point<Degree>> all = {generator<Degree>(curve)};
  while (all.size() < count) all.push_back(points.add(all.back(), all.front()));
  return all;
}

struct GroupOutput {
  std::vector<pairlane_result> results;
  std::vector<Bytes> elements;
};

// One group of one curve.
struct GroupUnderTest {
  GroupUnderTest(const std::string& curve, pairlane_group_id id, uint32_t flags = 0) {
    check(pairlane_curve_find(&group.curve, curve.c_str()));
    group.id = id;
    group.flags = flags;
    size = id == PAIRLANE_GT ? pairlane_curve_gt_size(group.curve)
                             : id * pairlane_curve_g1_size(group.curve);
  }

  // The inputs are the arguments between the group and the count.
  GroupOutput call(auto function, size_t count, auto... inputs) const {
    GroupOutput output = {std::vector<pairlane_result>(count), {}};
    Bytes all(count * size, 0xee);
    check(function(verifier, output.results.data(), all.data(), all.size(), &group, inputs...,
                   count));
    for (auto next = all.begin(); next != all.end(); next += size) {
      output.elements.emplace_back(next, next + size);
    }
    return output;
  }

  GroupOutput each(auto function, const std::vector<Bytes>& inputs) const {
    return call(function, inputs.size(), list_of(inputs).data());
  }

  [[nodiscard]] GroupOutput multiply(const std::vector<Bytes>& elements,
                                     const std::vector<Bytes>& scalars) const {
    return call(pairlane_group_multiply, elements.size(), list_of(elements).data(),
                list_of(scalars).data());
  }

  // Of one list.
  GroupOutput combine(auto function, const std::vector<Bytes>& elements,
                      const std::vector<Bytes>& scalars = {}) const {
    const auto element_views = list_of(elements);
    const auto scalar_views = list_of(scalars);
    const pairlane_terms list = {element_views.data(), scalar_views.data(), elements.size()};
    return call(function, 1, &list);
  }

  Handle<pairlane_verifier> own_verifier = new_verifier();
  const pairlane_verifier* verifier = own_verifier.get();
  pairlane_group group = sized<pairlane_group>();
  size_t size;  // Of an element of the output.
};

}  // namespace pairlane
