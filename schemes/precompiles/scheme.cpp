#include "schemes/precompiles/scheme.h"

#include "base/distinct.h"
#include "schemes/reducer.h"

namespace pairlane {
namespace {

bool has_good_length(const PrecompileClaim& claim) {
  if (claim.input.empty()) return claim.scheme == kEip197;
  return claim.input.size() % precompile_pair_bytes(claim.scheme) == 0;
}

}  // namespace

AffineLayout precompile_layout(Scheme scheme) {
  return scheme == kEip197 ? kEip197Layout : kEip2537Layout;
}

size_t precompile_pair_bytes(Scheme scheme) {
  return precompile_layout(scheme).size(1) + precompile_layout(scheme).size(2);
}

// The usual call has four pairs, and takes one lane.
size_t Precompiles::extra_cost(const Claim& call) {
  constexpr size_t kUsualPairs = 4;
  const size_t pairs = call.input.size() / precompile_pair_bytes(call.scheme);
  return (std::max(pairs, kUsualPairs) - kUsualPairs) / kPairsPerSignature;
}

// All cases are of the batch's curve, and so of one scheme.
void Precompiles::reduce(Cases cases, Reducer& reducer) {
  CurveBatch& batch = reducer.batch;
  const AffineLayout layout = precompile_layout(cases.front().claim->scheme);
  std::vector<ByteView> encoded_g1;
  // Most calls verify a proof, and so share the points in G2 of its key.
  Distinct<std::string_view> encoded_g2;
  Lists<Term> pairs;  // Of each case, as numbers among the encoded points.
  for (const auto& [claim, outcome] : cases) {
    ByteView rest = has_good_length(*claim) ? ByteView(claim->input) : ByteView();
    for (; !rest.empty(); rest = rest.subspan(layout.size(1) + layout.size(2))) {
      const ByteView second = rest.subspan(layout.size(1), layout.size(2));
      pairs.add({encoded_g1.size(), encoded_g2.number(chars_of(second))});
      encoded_g1.push_back(rest.first(layout.size(1)));
    }
    pairs.close();
  }
  const auto g1 = batch.read_affine<1>(encoded_g1, layout);
  const auto g2 = batch.read_affine<2>(byte_views(encoded_g2), layout);

  const size_t first_g1 = batch.add_points(g1);
  const size_t first_g2 = batch.add_points(g2);
  for (size_t i = 0; i < cases.size(); ++i) {
    Outcome fault = {has_good_length(*cases[i].claim) ? Reason::kValid : Reason::kInputBadLength};
    // A point beside infinity is checked like any other.
    for (uint32_t k = 0; k < pairs[i].size() && fault.valid(); ++k) {
      fault = first_fault({{reason_for(g1[pairs[i][k].g1].fault, Reason::kG1BadLength), k},
                           {reason_for(g2[pairs[i][k].g2].fault, Reason::kG2BadLength), k}});
    }
    if (settle_if_faulty(cases[i], fault)) continue;
    for (const Term pair : pairs[i]) batch.add_term(first_g1 + pair.g1, first_g2 + pair.g2);
    batch.close_equation(cases[i].outcome);
  }
}

}  // namespace pairlane
