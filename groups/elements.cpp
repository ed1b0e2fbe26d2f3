#include "groups/elements.h"

#include <cassert>
#include <utility>

#include "groups/element_algebras.h"
#include "groups/hash_to_bn254.h"

namespace pairlane {
namespace {

// What is held at once, unless one list is longer.
constexpr size_t kElementsPerPass = kPointsPerScreen;

// Calls work(algebra), with the output cleared.
void with_algebra(const GroupOperations& operations, ElementOutput output, const auto& work) {
  std::ranges::fill(output.elements, 0);
  const Curve& curve = *operations.group.curve;
  if (!offers(operations.kernel, curve)) {
    std::ranges::fill(output.outcomes, Outcome{Reason::kUnsupported});
    return;
  }
  const Backend& backend = backend_for(operations.kernel, curve);
  switch (operations.group.id) {
    case ElementGroup::Id::kG1:
      return work(PointAlgebra<1>{operations, backend});
    case ElementGroup::Id::kG2:
      return work(PointAlgebra<2>{operations, backend});
    case ElementGroup::Id::kGt:
      return work(GtAlgebra{operations, backend});
  }
}

template <class Algebra>
void put(const Algebra& algebra, ElementOutput output, size_t index,
         const typename Algebra::Element& element) {
  const size_t size = output.elements.size() / output.outcomes.size();
  algebra.write(element, output.elements.subspan(index * size, size));
  output.outcomes[index] = {Reason::kValid};
}

template <class Algebra>
struct ReadElements {
  // encoding(i) gives the bytes of element i.
  ReadElements(const Algebra& algebra, size_t total, const auto& encoding)
      : elements(total), reasons(total) {
    const auto read_slice = [&](size_t first, size_t count) {
      std::vector<ByteView> encoded(count);
      for (size_t i = 0; i < count; ++i) encoded[i] = encoding(first + i);
      algebra.read(encoded, &elements[first], &reasons[first]);
    };
    for_each_slice(algebra.operations.parallel_for, total, kElementsPerPass, read_slice);
  }

  std::vector<typename Algebra::Element> elements;
  std::vector<Reason> reasons;
};

template <class Algebra>
void rewrite(const Algebra& algebra, std::span<const ByteView> encoded, bool negates,
             ElementOutput output) {
  for_each_slice(nullptr, encoded.size(), kElementsPerPass, [&](size_t first, size_t count) {
    const ReadElements read(algebra, count, [&](size_t i) { return encoded[first + i]; });
    for (size_t i = 0; i < count; ++i) {
      output.outcomes[first + i] = {read.reasons[i]};
      if (read.reasons[i] != Reason::kValid) continue;
      const auto& element = read.elements[i];
      put(algebra, output, first + i, negates ? algebra.negative(element) : element);
    }
  });
}

Outcome first_bad_term(std::span<const GroupTerm> list, std::span<const Reason> reasons,
                       bool scaled) {
  for (uint32_t i = 0; i < list.size(); ++i) {
    if (reasons[i] != Reason::kValid) return {reasons[i], i};
    if (scaled && list[i].scalar.size() > kMaxScalarBytes) return {Reason::kScalarTooLong, i};
  }
  return {Reason::kValid};
}

// `terms` are those of the lists, end to end, and the first list's output is at `first_output`.
template <class Algebra>
void combine_pass(const Algebra& algebra, ListViews<GroupTerm> lists,
                  std::span<const GroupTerm> terms, bool scaled, ElementOutput output,
                  size_t first_output) {
  const ReadElements read(algebra, terms.size(), [&](size_t i) { return terms[i].element; });
  std::vector<TermRange> ranges;
  std::vector<size_t> places;
  for (size_t i = 0, first = 0; i < lists.size(); first += lists[i++].size()) {
    const Outcome outcome =
        first_bad_term(lists[i], std::span(read.reasons).subspan(first), scaled);
    if (outcome.valid()) {
      ranges.push_back({first, lists[i].size()});
      places.push_back(first_output + i);
    } else {
      output.outcomes[first_output + i] = outcome;
    }
  }
  const auto sums = scaled ? algebra.scaled_sums(read.elements, terms, ranges)
                           : algebra.sums(read.elements, ranges);
  for (size_t k = 0; k < sums.size(); ++k) put(algebra, output, places[k], sums[k]);
}

void combine(const GroupOperations& operations, ListViews<GroupTerm> lists, bool scaled,
             ElementOutput output) {
  with_algebra(operations, output, [&](const auto& algebra) {
    for (size_t first = 0, end = 0; first < lists.size(); first = end) {
      std::vector<GroupTerm> terms;
      while (end < lists.size() && std::max(terms.size(), end - first) < kElementsPerPass) {
        terms.insert(terms.end(), lists[end].begin(), lists[end].end());
        ++end;
      }
      combine_pass(algebra, lists.subspan(first, end - first), terms, scaled, output, first);
    }
  });
}

// Calls work(algebra, first, count) for slices of the output, in a group that has a hash.
void in_hashed_group(const GroupOperations& operations, ElementOutput output, const auto& work) {
  assert(operations.group.has_hash());
  with_algebra(operations, output, [&]<class Algebra>(const Algebra& algebra) {
    if constexpr (!std::is_same_v<Algebra, GtAlgebra>) {
      for_each_slice(operations.parallel_for, output.outcomes.size(), kPointsPerSlice,
                     [&](size_t first, size_t count) { work(algebra, first, count); });
    }
  });
}

bool is_bn(const Curve& curve) { return curve.family == CurveFamily::kBn; }

template <size_t Degree>
std::vector<NativePoint<Degree>> hashed(const PointAlgebra<Degree>& algebra,
                                        std::span<const HashInput> inputs) {
  if constexpr (Degree == 1) {
    if (is_bn(algebra.backend.curve())) return hash_to_bn254(algebra.backend, inputs);
  }
  return hash_to_curve<Degree>(algebra.backend, inputs);
}

template <size_t Degree>
void map_slice(const PointAlgebra<Degree>& algebra, std::span<const ByteView> encoded, size_t first,
               size_t count, ElementOutput output) {
  const Curve& curve = algebra.backend.curve();
  std::vector<FieldHash<Degree>> inputs;
  std::vector<size_t> places;
  for (size_t i = first; i < first + count; ++i) {
    if (encoded[i].size() != Degree * curve.field_bytes()) {
      output.outcomes[i] = {Reason::kResidueBadLength};
    } else if (const auto u = read_residues<Degree>(curve, encoded[i]); !in_range(curve, u)) {
      output.outcomes[i] = {Reason::kResidueOutOfRange};
    } else {
      inputs.push_back({u, {}});
      places.push_back(i);
    }
  }
  auto points = algebra.backend.run(op::MapToCurve<Degree>{.single = true}, inputs);
  if (!is_bn(curve)) points = algebra.backend.run(op::ClearCofactor<Degree>{}, points);
  for (size_t k = 0; k < points.size(); ++k) put(algebra, output, places[k], points[k]);
}

}  // namespace

void GroupOperations::validate(std::span<const ByteView> elements, ElementOutput output) const {
  with_algebra(*this, output,
               [&](const auto& algebra) { rewrite(algebra, elements, /*negates=*/false, output); });
}

void GroupOperations::negate(std::span<const ByteView> elements, ElementOutput output) const {
  with_algebra(*this, output,
               [&](const auto& algebra) { rewrite(algebra, elements, /*negates=*/true, output); });
}

void GroupOperations::multiply(std::span<const GroupTerm> terms, ElementOutput output) const {
  std::vector<std::span<const GroupTerm>> lists(terms.size());
  for (size_t i = 0; i < terms.size(); ++i) lists[i] = terms.subspan(i, 1);
  multi_scalar(lists, output);
  for (Outcome& outcome : output.outcomes) outcome.position.reset();
}

void GroupOperations::add(ListViews<GroupTerm> lists, ElementOutput output) const {
  combine(*this, lists, /*scaled=*/false, output);
}

void GroupOperations::multi_scalar(ListViews<GroupTerm> lists, ElementOutput output) const {
  combine(*this, lists, /*scaled=*/true, output);
}

void GroupOperations::hash(std::string_view dst, std::span<const ByteView> messages,
                           ElementOutput output) const {
  const Bytes tag = shortened_dst(dst, is_bn(*group.curve) ? kKeccak256 : kSha256);
  in_hashed_group(*this, output, [&](const auto& algebra, size_t first, size_t count) {
    std::vector<HashInput> inputs;
    for (const ByteView message : messages.subspan(first, count)) {
      inputs.push_back({.message = chars_of(message), .dst = chars_of(tag)});
    }
    const auto points = hashed(algebra, inputs);
    for (size_t i = 0; i < count; ++i) put(algebra, output, first + i, points[i]);
  });
}

void GroupOperations::map(std::span<const ByteView> inputs, ElementOutput output) const {
  in_hashed_group(*this, output, [&](const auto& algebra, size_t first, size_t count) {
    map_slice(algebra, inputs, first, count, output);
  });
}

}  // namespace pairlane
