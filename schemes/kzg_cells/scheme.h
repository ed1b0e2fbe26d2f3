// Cells, as verify_cell_kzg_proof_batch of EIP-7594 judges them. Each has an equation of its own:
// e(commitment - [I(tau)]g1 + h proof, g2) = e(proof, [tau^64]g2), where the polynomial I passes
// through the cell, and h is the 64th power of its points.
#pragma once

#include "engine/scalars/scalars.h"
#include "schemes/family.h"

namespace pairlane {

inline constexpr Scheme kKzgCells{15};

// In these, and in the reasons for a commitment, the position is the place in the lists.
inline constexpr Reason kCellFails{202};
inline constexpr Reason kCellCountMismatch{442};
inline constexpr Reason kCellIndexOutOfRange{443};
inline constexpr Reason kCellBadLength{444};
inline constexpr Reason kCellOutOfRange{445};
inline constexpr Reason kCellProofBadLength{570};
inline constexpr Reason kCellProofBadEncoding{571};
inline constexpr Reason kCellProofOutOfRange{572};
inline constexpr Reason kCellProofNotOnCurve{573};
inline constexpr Reason kCellProofNotInSubgroup{574};

struct CellsClaim {
  std::vector<HeldBytes> commitments;
  Held<uint64_t> indices;
  std::vector<HeldBytes> cells;
  std::vector<HeldBytes> proofs;

  friend bool operator==(const CellsClaim&, const CellsClaim&) = default;
};

struct KzgCells : SchemeFamily<CellsClaim> {
  static std::string cell(size_t position);

  static constexpr std::array kSchemes = {NamedScheme{kKzgCells, "kzg-cells"}};
  static constexpr auto kReasons = std::to_array<ReasonText>({
      {kCellFails, "cell_fails", "a cell's proof does not hold", cell},
      {kCellCountMismatch, "cell_count_mismatch",
       "the lists of commitments, indices, cells and proofs differ in length"},
      {kCellIndexOutOfRange, "cell_index_out_of_range", "a cell's index is above 127", cell},
      {kCellBadLength, "cell_bad_length", "a cell does not have 2048 bytes", cell},
      {kCellOutOfRange, "cell_out_of_range", "a cell has a number at or above r", cell},
      {kCellProofBadLength, "cell_proof_bad_length", "a cell's proof has the wrong length", cell},
      {kCellProofBadEncoding, "cell_proof_bad_encoding", "a cell's proof has wrong flag bits",
       cell},
      {kCellProofOutOfRange, "cell_proof_out_of_range",
       "a cell's proof has a coordinate at or above p", cell},
      {kCellProofNotOnCurve, "cell_proof_not_on_curve", "a cell's proof is not on the curve", cell},
      {kCellProofNotInSubgroup, "cell_proof_not_in_subgroup",
       "a cell's proof is not in the prime-order subgroup", cell},
  });

  static size_t extra_cost(const Claim& claim);
  static size_t bulk_bytes(const Claim& claim) {
    return claim.cells.size() * CellDomain::kCellBytes;
  }
  void reduce(Cases cases, Reducer& reducer);
  static void explain(Cases cases, const CurveBatch& batch);

  static const RecordFormat& format();
  static Claim read(const Reading& record);
  static void write(std::string& out, const Claim& claim);
  static SchemeOptions sample_options();
  static std::vector<Claim> sample(const Sampling& range);

 private:
  std::vector<G1Point> minus_powers_of_tau_;  // Read on first use.
};

}  // namespace pairlane
