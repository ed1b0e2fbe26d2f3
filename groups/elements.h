// Operations in G1, G2 and GT of any prime curve, on bytes that nobody has checked. GT is written
// additively here: its sum is a product, and its multiple a power. They run in variable time.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/chunks.h"
#include "base/outcome.h"
#include "base/parallel_for.h"
#include "dispatch/kernel.h"
#include "engine/curves/curve.h"

namespace pairlane {

inline constexpr size_t kMaxScalarBytes = sizeof(Integer);

// A point is affine, in plain_layout, or compressed. A value of GT is its 12 residues.
struct ElementGroup {
  enum class Id : uint8_t { kG1, kG2, kGt };

  const Curve* curve = nullptr;
  Id id = Id::kG1;
  bool trusted = false;  // Skip the subgroup checks.

  // Not compressed.
  [[nodiscard]] size_t element_bytes() const {
    return (id == Id::kGt ? 12 : id == Id::kG2 ? 4 : 2) * curve->field_bytes();
  }
  [[nodiscard]] bool compresses() const {
    return id != Id::kGt && curve->family == CurveFamily::kBls12;
  }
  // Whether a standard maps and hashes to it.
  [[nodiscard]] bool has_hash() const {
    return compresses() || (id == Id::kG1 && curve == &bn254());
  }
};

struct GroupTerm {
  ByteView element;
  ByteView scalar = {};  // Big-endian.
};

// An outcome and an element for each input. Points are compressed if there is room for no more. An
// element whose outcome is not valid is all zeros.
struct ElementOutput {
  std::span<Outcome> outcomes;
  std::span<uint8_t> elements;
};

// Thread-safe. On a curve that lacks the kernel's mode, every outcome is kUnsupported.
struct GroupOperations {
  const Kernel& kernel;
  ElementGroup group;
  bool each = false;  // Test each point's subgroup, with no screen.
  ParallelFor parallel_for = nullptr;

  void validate(std::span<const ByteView> elements, ElementOutput output) const;
  void negate(std::span<const ByteView> elements, ElementOutput output) const;
  void multiply(std::span<const GroupTerm> terms, ElementOutput output) const;

  // A fault's position is that of the term. The first reads no scalar.
  void add(ListViews<GroupTerm> lists, ElementOutput output) const;
  void multi_scalar(ListViews<GroupTerm> lists, ElementOutput output) const;

  // In a group that has a hash. An input of the map is written as a point's x is.
  void hash(std::string_view dst, std::span<const ByteView> messages, ElementOutput output) const;
  void map(std::span<const ByteView> inputs, ElementOutput output) const;
};

}  // namespace pairlane
