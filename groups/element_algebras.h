// What groups/elements.cpp needs of a group: to read, combine and write its elements.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "groups/elements.h"
#include "groups/plain_elements.h"
#include "groups/point_codec.h"

namespace pairlane {

// Terms first ... first + count - 1 of an array.
struct TermRange {
  size_t first = 0;
  size_t count = 0;
};

template <class T>
std::vector<std::span<const T>> lists_in(const std::vector<T>& all,
                                         std::span<const TermRange> ranges) {
  std::vector<std::span<const T>> lists;
  lists.reserve(ranges.size());
  for (const auto& [first, count] : ranges) lists.push_back(std::span(all).subspan(first, count));
  return lists;
}

// The bytes hold Degree residues.
template <size_t Degree>
Residues<Degree> read_residues(const Curve& curve, ByteView bytes) {
  Residues<Degree> residues;
  for (size_t i = 0; i < Degree; ++i) {
    residues[i] =
        Integer::from_big_endian(bytes.subspan(i * curve.field_bytes(), curve.field_bytes()));
  }
  return residues;
}

// Zero for one that is too long, whose list is not computed.
inline Integer scalar_of(const GroupTerm& term) {
  return term.scalar.size() <= kMaxScalarBytes ? Integer::from_big_endian(term.scalar) : Integer{};
}

template <size_t Degree>
struct PointAlgebra {
  using Element = NativePoint<Degree>;

  const GroupOperations& operations;
  const Backend& backend;

  void read(std::span<const ByteView> encoded, Element* elements, Reason* reasons) const {
    Screen screen(system_entropy);
    const SubgroupCheck subgroup = {operations.group.trusted, operations.each ? nullptr : &screen};
    for (const CheckedPoint<Degree>& checked : decode_any<Degree>(
             backend, encoded, Uncompressed::kPlain, subgroup, operations.parallel_for)) {
      *elements++ = checked.point;
      *reasons++ =
          reason_for(checked.fault, Degree == 1 ? Reason::kG1BadLength : Reason::kG2BadLength);
    }
  }

  [[nodiscard]] Element negative(const Element& point) const {
    return negated(backend.curve(), point.plain());
  }

  [[nodiscard]] std::vector<Element> sums(const std::vector<Element>& points,
                                          std::span<const TermRange> ranges) const {
    return backend.run(op::Sum<Degree>{}, lists_in(points, ranges), operations.parallel_for);
  }

  [[nodiscard]] std::vector<Element> scaled_sums(const std::vector<Element>& points,
                                                 std::span<const GroupTerm> terms,
                                                 std::span<const TermRange> ranges) const {
    std::vector<Multiple<Degree>> multiples(terms.size());
    for_each_slice(
        operations.parallel_for, terms.size(), kPointsPerScreen, [&](size_t first, size_t count) {
          for (size_t i = first; i < first + count; ++i) {
            multiples[i] = {&points[i], backend.curve().splitter.split(scalar_of(terms[i]))};
          }
        });
    return backend.run(op::MultiScalar<Degree>{}, lists_in(multiples, ranges),
                       operations.parallel_for);
  }

  void write(const Element& point, std::span<uint8_t> bytes) const {
    const Curve& curve = backend.curve();
    const bool affine = bytes.size() == operations.group.element_bytes();
    std::ranges::copy(
        affine ? encode_affine(point.plain(), plain_layout(curve)) : compress(curve, point.plain()),
        bytes.begin());
  }
};

struct GtAlgebra {
  using Element = Gt;

  const GroupOperations& operations;
  const Backend& backend;

  void read(std::span<const ByteView> encoded, Gt* values, Reason* reasons) const {
    std::vector<op::Power::Item> tests;
    std::vector<size_t> tested;
    for (size_t i = 0; i < encoded.size(); ++i) {
      reasons[i] = parse(encoded[i], values[i]);
      if (reasons[i] != Reason::kValid || operations.group.trusted) continue;
      tests.push_back({values[i], backend.curve().r, false});
      tested.push_back(i);
    }
    const auto powers = backend.run(op::Power{}, tests, operations.parallel_for);
    for (size_t k = 0; k < tested.size(); ++k) {
      if (powers[k] != kGtOne) reasons[tested[k]] = Reason::kGtNotInSubgroup;
    }
  }

  [[nodiscard]] Gt negative(const Gt& value) const { return inverse_in_gt(backend.curve(), value); }

  [[nodiscard]] std::vector<Gt> sums(const std::vector<Gt>& values,
                                     std::span<const TermRange> ranges) const {
    return backend.run(op::Product{}, lists_in(values, ranges), operations.parallel_for);
  }

  [[nodiscard]] std::vector<Gt> scaled_sums(const std::vector<Gt>& values,
                                            std::span<const GroupTerm> terms,
                                            std::span<const TermRange> ranges) const {
    std::vector<op::Power::Item> items;
    std::vector<TermRange> places;
    for (const auto& [first, count] : ranges) {
      places.push_back({items.size(), count});
      for (size_t i = first; i < first + count; ++i) {
        items.push_back({values[i], scalar_of(terms[i]), false});
      }
    }
    std::vector<Gt> powers;
    powers.reserve(items.size());
    // Only a value that was wrongly trusted has none.
    for (const auto& power : backend.run(op::Power{}, items, operations.parallel_for)) {
      powers.push_back(power.value_or(Gt{}));
    }
    return sums(powers, places);
  }

  void write(const Gt& value, std::span<uint8_t> bytes) const {
    const size_t size = backend.curve().field_bytes();
    for (size_t i = 0; i < value.size(); ++i) value[i].to_big_endian(bytes.subspan(i * size, size));
  }

 private:
  // After a fault, the value is as it was.
  Reason parse(ByteView bytes, Gt& value) const {
    if (bytes.size() != operations.group.element_bytes()) return Reason::kGtBadLength;
    const Gt residues = read_residues<12>(backend.curve(), bytes);
    if (!in_range(backend.curve(), residues)) return Reason::kGtOutOfRange;
    value = residues;
    return Reason::kValid;
  }
};

}  // namespace pairlane
