#include "schemes/kzg/reduce.h"

#include "base/distinct.h"
#include "groups/plain_elements.h"
#include "schemes/kzg/scheme.h"
#include "schemes/kzg/setup.h"

namespace pairlane {

KzgPoints::KzgPoints(CurveBatch& batch, std::span<const ByteView> encoded) {
  Distinct<std::string_view> distinct;
  numbers_.reserve(encoded.size());
  for (const ByteView point : encoded) numbers_.push_back(distinct.number(chars_of(point)));
  const auto points = batch.read_compressed<1>(byte_views(distinct));
  first_ = batch.add_points(points);
  for (const CheckedPoint<1>& point : points) faults_.push_back(point.fault);
}

Reason KzgPoints::commitment_reason(size_t pair) const {
  return reason_for(faults_[numbers_[2 * pair]], kCommitmentBadLength);
}

Reason KzgPoints::proof_reason(size_t pair, Reason bad_length) const {
  return reason_for(faults_[numbers_[2 * pair + 1]], bad_length);
}

OpeningEquations::OpeningEquations(CurveBatch& batch)
    : batch_(batch),
      minus_g1_(batch.add_trusted<1>(negated(batch.backend.curve(), batch.backend.curve().g1))),
      g2_(batch.add_trusted<2>(batch.backend.curve().g2)),
      minus_tau_(batch.add_trusted<2>(negated(batch.backend.curve(), tau_in_g2()))) {}

void OpeningEquations::add(const KzgPoints& points, size_t pair, const Scalar& z, const Scalar& y,
                           Outcome* outcome) {
  batch_.add_scaled_term(
      {.g1 = {{points.commitment(pair), kScalarOne}, {minus_g1_, y}, {points.proof(pair), z}},
       .g2 = g2_});
  batch_.add_term(points.proof(pair), minus_tau_);
  batch_.close_equation(outcome);
}

std::optional<uint32_t> first_out_of_range(const Curve& curve, ByteView scalars) {
  constexpr size_t kTop = Scalar().words.size() - 1;
  for (uint32_t i = 0; i < scalars.size() / Scalar::kBytes; ++i) {
    const ByteView bytes = scalars.subspan(i * Scalar::kBytes, Scalar::kBytes);
    // The first word nearly always settles it.
    if (word_of_scalar(bytes.data(), kTop) < curve.r.words[kTop]) continue;
    if (Integer::from_big_endian(bytes) >= curve.r) return i;
  }
  return std::nullopt;
}

}  // namespace pairlane
