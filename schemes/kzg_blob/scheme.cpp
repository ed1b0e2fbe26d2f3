#include "schemes/kzg_blob/scheme.h"

#include "schemes/kzg/reduce.h"
#include "schemes/reducer.h"

namespace pairlane {
namespace {

// The specification's compute_challenge.
Scalar challenge_of(const Curve& curve, const BlobClaim& claim) {
  constexpr std::array<uint8_t, 16> kElementsInBlob = {0, 0, 0, 0, 0, 0, 0,    0,
                                                       0, 0, 0, 0, 0, 0, 0x10, 0};
  Integer z = Integer::from_big_endian(
      sha256({bytes_of("FSBLOBVERIFY_V1_"), kElementsInBlob, claim.blob, claim.commitment}));
  while (z >= curve.r) z = z - curve.r;
  return Scalar::of(z);
}

Outcome check_blob(const Curve& curve, ByteView blob) {
  if (blob.size() != CellDomain::kBlobBytes) return {kBlobBadLength};
  const std::optional<uint32_t> element = first_out_of_range(curve, blob);
  return {element ? kBlobOutOfRange : Reason::kValid, element};
}

struct BlobOpening {
  size_t index = 0;  // Of its case.
  Scalar z, y;
};

}  // namespace

std::string KzgBlobs::element(size_t position) {
  return "element " + std::to_string(position) + ", counting from 0";
}

void KzgBlobs::reduce(Cases cases, Reducer& reducer) {
  CurveBatch& batch = reducer.batch;
  const Curve& curve = batch.backend.curve();
  std::vector<ByteView> encoded;
  for (const auto& [claim, outcome] : cases)
    encoded.insert(encoded.end(), {claim->commitment, claim->proof});
  const KzgPoints points(batch, encoded);

  // So many are still in the second cache when their hashes are done.
  constexpr size_t kBlobsPerSlice = 4;
  const auto open = [&](size_t first, size_t count) {
    std::vector<BlobOpening> openings;
    std::vector<BlobAndPoint> blobs;
    for (size_t i = first; i < first + count; ++i) {
      const BlobClaim& claim = *cases[i].claim;
      const Outcome fault = first_fault(
          {{points.commitment_reason(i)}, check_blob(curve, claim.blob), {points.proof_reason(i)}});
      if (settle_if_faulty(cases[i], fault)) continue;
      openings.push_back({i, challenge_of(curve, claim), {}});
      blobs.push_back({claim.blob.data(), openings.back().z});
    }
    const std::vector<Scalar> values = batch.backend.scalars().evaluate(blobs);
    for (size_t k = 0; k < values.size(); ++k) openings[k].y = values[k];
    return openings;
  };

  OpeningEquations equations(batch);
  for (const auto& [i, z, y] : join_slices(batch.parallel_for, cases.size(), kBlobsPerSlice, open))
    equations.add(points, i, z, y, cases[i].outcome);
}

}  // namespace pairlane
