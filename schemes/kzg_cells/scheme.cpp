#include "schemes/kzg_cells/scheme.h"

#include "groups/plain_elements.h"
#include "schemes/kzg/reduce.h"
#include "schemes/kzg/setup.h"
#include "schemes/reducer.h"

namespace pairlane {
namespace {

bool has_equal_lists(const CellsClaim& claim) {
  const size_t count = claim.cells.size();
  return claim.commitments.size() == count && claim.indices.size() == count &&
         claim.proofs.size() == count;
}

Reason check_cell(const Curve& curve, uint64_t index, ByteView cell) {
  if (index >= CellDomain::kCells) return kCellIndexOutOfRange;
  if (cell.size() != CellDomain::kCellBytes) return kCellBadLength;
  return first_out_of_range(curve, cell) ? kCellOutOfRange : Reason::kValid;
}

Outcome check_cells(const Curve& curve, const CellsClaim& claim, const KzgPoints& points,
                    size_t first_pair) {
  for (uint32_t k = 0; k < claim.cells.size(); ++k) {
    const Outcome fault =
        first_fault({{points.commitment_reason(first_pair + k), k},
                     {check_cell(curve, claim.indices[k], claim.cells[k]), k},
                     {points.proof_reason(first_pair + k, kCellProofBadLength), k}});
    if (!fault.valid()) return fault;
  }
  return {Reason::kValid};
}

// A cell that has passed its checks.
struct CellSource {
  size_t pair = 0;
  size_t number = 0;  // In its claim.
  Outcome* outcome = nullptr;
};

}  // namespace

std::string KzgCells::cell(size_t position) {
  return "cell " + std::to_string(position) + " of the record, counting from 0";
}

size_t KzgCells::extra_cost(const Claim& claim) {
  constexpr size_t kCellsPerSignature = 5;
  return claim.cells.size() / kCellsPerSignature;
}

void KzgCells::reduce(Cases cases, Reducer& reducer) {
  CurveBatch& batch = reducer.batch;
  const Curve& curve = batch.backend.curve();
  std::vector<ByteView> encoded;
  for (const auto& [claim, outcome] : cases) {
    for (size_t k = 0; has_equal_lists(*claim) && k < claim->cells.size(); ++k)
      encoded.insert(encoded.end(), {claim->commitments[k], claim->proofs[k]});
  }
  const KzgPoints points(batch, encoded);

  std::vector<CellAndIndex> cells;
  std::vector<CellSource> sources;
  size_t next_pair = 0;
  for (const Case<CellsClaim>& c : cases) {
    const CellsClaim& claim = *c.claim;
    if (settle_if_faulty(c, {has_equal_lists(claim) ? Reason::kValid : kCellCountMismatch}))
      continue;
    const size_t first_pair = std::exchange(next_pair, next_pair + claim.cells.size());
    if (settle_if_faulty(c, check_cells(curve, claim, points, first_pair))) continue;
    if (claim.cells.empty()) *c.outcome = {Reason::kValid};
    for (size_t k = 0; k < claim.cells.size(); ++k) {
      cells.push_back({claim.cells[k].data(), claim.indices[k]});
      sources.push_back({first_pair + k, k, c.outcome});
    }
  }

  for (size_t i = minus_powers_of_tau_.size(); i < CellDomain::kCellSize; ++i)
    minus_powers_of_tau_.push_back(negated(curve, power_of_tau_in_g1(i)));
  const size_t first_power = batch.equations.g1.size();
  for (const G1Point& power : minus_powers_of_tau_) batch.add_trusted<1>(power);
  const size_t g2 = batch.add_trusted<2>(curve.g2);
  const size_t minus_tau_64 = batch.add_trusted<2>(negated(curve, tau_64_in_g2()));

  const Scalars& scalars = batch.backend.scalars();
  std::vector<ScaledTerm> terms(cells.size(), {.g1 = {}, .g2 = g2});
  for_each_slice(batch.parallel_for, cells.size(), kPointsPerSlice / 2,
                 [&](size_t i, size_t count) {
                   for (const CellPolynomial& polynomial :
                        scalars.interpolate(std::span(cells).subspan(i, count))) {
                     std::vector<ScaledTerm::Summand>& summands = terms[i].g1;
                     summands.reserve(polynomial.size() + 2);
                     for (const Scalar& coefficient : polynomial)
                       summands.push_back({first_power + summands.size(), coefficient});
                     summands.push_back({points.commitment(sources[i].pair), kScalarOne});
                     summands.push_back(
                         {points.proof(sources[i].pair), scalars.domain().powers[cells[i].index]});
                     ++i;
                   }
                 });
  for (size_t i = 0; i < cells.size(); ++i) {
    batch.add_scaled_term(std::move(terms[i]));
    batch.add_term(points.proof(sources[i].pair), minus_tau_64);
    batch.close_equation(sources[i].outcome, sources[i].number);
  }
}

void KzgCells::explain(Cases cases, const CurveBatch& /*batch*/) {
  for (const auto& [claim, outcome] : cases) {
    if (outcome->reason == Reason::kEquationFails)
      *outcome = {kCellFails, outcome->position.value_or(0)};
  }
}

}  // namespace pairlane
