// What the reductions of openings, blobs and cells share.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "verify/reduction.h"

namespace pairlane {

inline constexpr Scalar kScalarOne = {{1}};

// A batch's commitments and proofs. Equal ones are decoded once, and have one place.
class KzgPoints {
 public:
  // A commitment and its proof for each opening or cell, in turn.
  KzgPoints(CurveBatch& batch, std::span<const ByteView> encoded);

  [[nodiscard]] Reason commitment_reason(size_t pair) const;
  [[nodiscard]] Reason proof_reason(size_t pair, Reason bad_length = Reason::kProofBadLength) const;
  [[nodiscard]] size_t commitment(size_t pair) const { return first_ + numbers_[2 * pair]; }
  [[nodiscard]] size_t proof(size_t pair) const { return first_ + numbers_[2 * pair + 1]; }

 private:
  std::vector<size_t> numbers_;
  std::vector<PointFault> faults_;  // By number.
  size_t first_ = 0;
};

// e(commitment - y g1 + z proof, g2) = e(proof, [tau]g2).
class OpeningEquations {
 public:
  explicit OpeningEquations(CurveBatch& batch);

  void add(const KzgPoints& points, size_t pair, const Scalar& z, const Scalar& y,
           Outcome* outcome);

 private:
  CurveBatch& batch_;
  size_t minus_g1_, g2_, minus_tau_;
};

// The first of these big-endian scalars that is not below r, if there is one.
std::optional<uint32_t> first_out_of_range(const Curve& curve, ByteView scalars);

}  // namespace pairlane
