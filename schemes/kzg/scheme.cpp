#include "schemes/kzg/scheme.h"

#include "schemes/kzg/reduce.h"
#include "schemes/reducer.h"

namespace pairlane {

void Kzg::reduce(Cases cases, Reducer& reducer) {
  std::vector<ByteView> encoded;
  for (const auto& [claim, outcome] : cases)
    encoded.insert(encoded.end(), {claim->commitment, claim->proof});
  const KzgPoints points(reducer.batch, encoded);

  const Integer& r = reducer.batch.backend.curve().r;
  OpeningEquations equations(reducer.batch);
  for (size_t i = 0; i < cases.size(); ++i) {
    const KzgClaim& claim = *cases[i].claim;
    const Outcome fault = first_fault({{points.commitment_reason(i)},
                                       {claim.z < r ? Reason::kValid : kZOutOfRange},
                                       {claim.y < r ? Reason::kValid : kYOutOfRange},
                                       {points.proof_reason(i)}});
    if (settle_if_faulty(cases[i], fault)) continue;
    equations.add(points, i, Scalar::of(claim.z), Scalar::of(claim.y), cases[i].outcome);
  }
}

}  // namespace pairlane
