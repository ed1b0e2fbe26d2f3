// Openings, blobs and cells.
#include <gtest/gtest.h>

#include "groups/plain_elements.h"
#include "schemes/kzg/sample.h"
#include "schemes/kzg/setup.h"
#include "schemes/reducer.h"
#include "tests/kernels.h"
#include "tests/schemes/trial.h"
#include "verify/combination.h"

namespace pairlane::testing {
namespace {

using enum Reason;

TEST(Kzg, RangesSubgroupsAndInfinity) {
  const auto opening = made<KzgClaim>(kKzg);
  const Bytes infinity = encoding_of(G1Point{});
  const Integer r = bls12_381().r;
  Trial trial;
  trial.add(opening, {kValid});
  // The polynomials 0 and 1.
  trial.add(KzgClaim{infinity, infinity, opening.z, {}}, {kValid});
  trial.add(KzgClaim{infinity, infinity, opening.z, opening.y}, {kEquationFails});
  trial.add(KzgClaim{encoding_of(bls12_381().g1), infinity, {}, Integer{{1}}}, {kValid});
  trial.add(KzgClaim{infinity, infinity, r, {}}, {kZOutOfRange});
  trial.add(KzgClaim{infinity, infinity, {}, r}, {kYOutOfRange});
  trial.add_changed(opening, {kCommitmentBadLength},
                    [](auto& c) { c.commitment.edit().pop_back(); });
  trial.add_changed(opening, {kProofBadEncoding}, [](auto& c) { c.proof.edit()[0] &= 0x7f; });
  const Bytes stray = encoding_of(off_subgroup_g1());
  trial.add_changed(opening, {kCommitmentNotInSubgroup}, [&](auto& c) { c.commitment = stray; });
  trial.add_changed(opening, {kProofNotInSubgroup}, [&](auto& c) { c.proof = stray; });
  trial.run();
}

// e([tau^(k + 1)]g1, g2) = e([tau^k]g1, [tau]g2), and the same with [tau^64]g2 for k = 63.
TEST(Kzg, TheSetupHoldsThePowersOfOneSecret) {
  const Curve& curve = bls12_381();
  const Backend& backend = backend_for(best_kernel(), curve);
  std::vector<G1Point> g1;
  std::vector<PointPair> pairs;
  for (size_t k = 0; k < CellDomain::kCellSize; ++k) {
    g1.push_back(power_of_tau_in_g1(k));
    pairs.insert(pairs.end(), {{g1.back(), curve.g2}, {g1.back(), tau_in_g2()}});
  }
  pairs.push_back({curve.g1, tau_64_in_g2()});
  const auto values = backend.run(op::FinalExponentiation{}, miller_values(backend, pairs));
  for (size_t i = 1; i < values.size(); i += 2) EXPECT_EQ(values[i], values[i + 1]) << i;
  EXPECT_EQ(g1[0], curve.g1);
  for (const auto& checked : check_coordinates<1>(backend, g1, {}))
    EXPECT_EQ(checked.fault, PointFault::kNone);
  for (const auto& checked :
       check_coordinates<2>(backend, std::array{tau_in_g2(), tau_64_in_g2()}, {}))
    EXPECT_EQ(checked.fault, PointFault::kNone);
  // As the ceremony published it.
  EXPECT_EQ(hex_digits(encoding_of(tau_in_g2())).substr(0, 16), "b5bfd7dd8cdeb128");
}

std::span<uint8_t> element(HeldBytes& values, size_t index) {
  return std::span(values.edit()).subspan(index * Scalar::kBytes, Scalar::kBytes);
}

void add_to_element(HeldBytes& values, size_t index, const mpz_class& step) {
  const mpz_class value = to_mpz(Integer::from_big_endian(element(values, index)));
  to_integer(modulo(value + step, to_mpz(bls12_381().r))).to_big_endian(element(values, index));
}

// Of the polynomial that is this number everywhere. Its proofs are infinity.
Bytes constant_values(size_t count, const Integer& value) {
  HeldBytes values(Bytes(count * Scalar::kBytes));
  for (size_t i = 0; i < count; ++i) value.to_big_endian(element(values, i));
  return values.edit();
}

const Integer& minus_one() {
  static const Integer kValue = bls12_381().r - Integer{{1}};
  return kValue;
}

Bytes minus_g1() { return encoding_of(negated(bls12_381(), bls12_381().g1)); }

// With a part of order 3, which no pairing sees.
void add_torsion(HeldBytes& point) {
  const G1Point torsion = {{}, {Integer{{2}}}};
  point = encoding_of(reference::Points<1>(bls12_381()).add(point_of<1>(point), torsion));
}

TEST(Blobs, EveryPartIsChecked) {
  constexpr size_t kElements = CellDomain::kBlobBytes / Scalar::kBytes;
  const auto blob = made<BlobClaim>(kKzgBlob);
  const auto other = made<BlobClaim>(kKzgBlob, {}, 1);
  const Bytes infinity = encoding_of(G1Point{});
  Trial trial;
  trial.add(blob, {kValid});
  trial.add(BlobClaim{constant_values(kElements, {}), infinity, infinity}, {kValid});
  for (int again = 0; again < 2; ++again)
    trial.add(BlobClaim{constant_values(kElements, minus_one()), minus_g1(), infinity}, {kValid});
  for (const uint32_t i : {0, 63, 64, 4095}) {
    trial.add_changed(blob, {kEquationFails}, [&](auto& c) { add_to_element(c.blob, i, 1); });
    trial.add_changed(blob, {kBlobOutOfRange, i},
                      [&](auto& c) { bls12_381().r.to_big_endian(element(c.blob, i)); });
  }
  trial.add_changed(blob, {kBlobOutOfRange, 1}, [](auto& c) { element(c.blob, 1)[0] = 0xff; });
  trial.add_changed(blob, {kBlobBadLength}, [](auto& c) { c.blob.edit().pop_back(); });
  trial.add_changed(blob, {kBlobBadLength}, [](auto& c) { c.blob.edit().push_back(0); });
  trial.add_changed(blob, {kEquationFails}, [&](auto& c) { c.commitment = other.commitment; });
  trial.add_changed(blob, {kEquationFails}, [&](auto& c) { c.proof = other.proof; });
  trial.add_changed(blob, {kCommitmentBadLength}, [](auto& c) { c.commitment = {}; });
  trial.add_changed(blob, {kProofBadLength}, [](auto& c) { c.proof = {}; });
  trial.add_changed(blob, {kCommitmentNotInSubgroup}, [](auto& c) { add_torsion(c.commitment); });
  trial.add_changed(blob, {kProofNotInSubgroup}, [](auto& c) { add_torsion(c.proof); });
  trial.run();
}

// A line's proof is the same at every point, so this takes the parabola X^2, whose proof at z is
// [tau]g1 + z g1. The challenge is computed here from the specification's text.
TEST(Blobs, AreOpenedAtTheHashOfBlobAndCommitment) {
  const Curve& curve = bls12_381();
  const reference::Points<1> points(curve);
  const Bytes parabola = sampling::values_at(sampling::cell_points(CellDomain::kCellSize),
                                             [](const mpz_class& x) -> mpz_class { return x * x; });
  const Bytes commitment = encoding_of(power_of_tau_in_g1(2));
  const Bytes prefix = parse_hex(
                           "4653424c4f425645524946595f56315f"
                           "00000000000000000000000000001000")
                           .value();
  const mpz_class z = to_mpz(Integer::from_big_endian(sha256({prefix, parabola, commitment})));
  Trial trial;
  for (const int error : {0, 1}) {
    const G1Point proof = points.add(power_of_tau_in_g1(1), points.multiply(curve.g1, z + error));
    trial.add(BlobClaim{parabola, commitment, encoding_of(proof)},
              {error == 0 ? kValid : kEquationFails});
  }
  trial.run();
}

TEST(Cells, EveryPartIsCheckedAndTheFirstFaultIsNamed) {
  const auto column = made<CellsClaim>(kKzgCells, {.blobs = 3}, 77);
  const Bytes infinity = encoding_of(G1Point{});
  const Bytes constant = constant_values(CellDomain::kCellSize, minus_one());
  Trial trial;
  trial.add(column, {kValid});
  trial.add(CellsClaim{}, {kValid});
  trial.add(
      CellsClaim{{minus_g1(), minus_g1()}, {127, 127}, {constant, constant}, {infinity, infinity}},
      {kValid});
  trial.add(CellsClaim{{infinity}, {0}, {constant}, {infinity}}, {kCellFails, 0});
  for (const uint32_t k : {0, 2}) {
    const auto changed = [&](Reason reason, const auto& change) {
      trial.add_changed(column, {reason, k}, change);
    };
    changed(kCellFails, [&](auto& c) { add_to_element(c.cells[k], 63, 1); });
    changed(kCellFails, [&](auto& c) { c.indices.edit()[k] = 76; });
    changed(kCellFails, [&](auto& c) { c.commitments[k] = c.commitments[1]; });
    changed(kCellFails, [&](auto& c) { c.proofs[k] = c.proofs[1]; });
    changed(kCellIndexOutOfRange, [&](auto& c) { c.indices.edit()[k] = 128; });
    changed(kCellIndexOutOfRange, [&](auto& c) { c.indices.edit()[k] += uint64_t{1} << 32; });
    changed(kCellBadLength, [&](auto& c) { c.cells[k].edit().pop_back(); });
    changed(kCellBadLength, [&](auto& c) { c.cells[k].edit().push_back(0); });
    changed(kCellOutOfRange,
            [&](auto& c) { bls12_381().r.to_big_endian(element(c.cells[k], 63)); });
    changed(kCommitmentBadLength, [&](auto& c) { c.commitments[k] = {}; });
    changed(kCellProofBadLength, [&](auto& c) { c.proofs[k] = {}; });
    changed(kCommitmentNotInSubgroup, [&](auto& c) { add_torsion(c.commitments[k]); });
    changed(kCellProofNotInSubgroup, [&](auto& c) { add_torsion(c.proofs[k]); });
  }
  trial.add_changed(column, {kCellProofNotInSubgroup, 2}, [](auto& c) {
    add_to_element(c.cells[0], 0, 1);
    add_torsion(c.proofs[2]);
  });
  trial.add_changed(column, {kCellCountMismatch}, [](auto& c) { c.commitments.pop_back(); });
  trial.add_changed(column, {kCellCountMismatch}, [](auto& c) { c.commitments.emplace_back(); });
  trial.add_changed(column, {kCellCountMismatch}, [](auto& c) { c.indices.edit().push_back(0); });
  trial.add_changed(column, {kCellCountMismatch}, [](auto& c) { c.proofs.pop_back(); });
  trial.add_changed(column, {kCellCountMismatch}, [](auto& c) { c.proofs.emplace_back(); });
  trial.add_changed(column, {kCellCountMismatch}, [](auto& c) { c.cells.clear(); });
  trial.add(column, {kValid});
  trial.run();
}

TEST(Cells, ErrorsThatCancelWithinARecordAreCaught) {
  const auto one = made<CellsClaim>(kKzgCells, {.blobs = 1}, 5);
  CellsClaim twice = {{one.commitments[0], one.commitments[0]},
                      {5, 5},
                      {one.cells[0], one.cells[0]},
                      {one.proofs[0], one.proofs[0]}};
  add_to_element(twice.cells[0], 0, 1);
  add_to_element(twice.cells[1], 0, -1);
  Trial trial;
  trial.add(twice, {kCellFails, 0});
  trial.run();
  trial.add_samples({kKzgCells}, 4, 0);
  trial.run();
}

// The proofs are enough for a screen, and the commitments are not.
TEST(Cells, AnOutsiderIsFoundAmongManyPoints) {
  for (const bool in_proof : {false, true}) {
    Trial trial;
    trial.add_samples({kKzgCells}, 24, 0);
    trial.add_changed(made<CellsClaim>(kKzgCells, {}, 30),
                      {in_proof ? kCellProofNotInSubgroup : kCommitmentNotInSubgroup, 4},
                      [&](auto& c) { add_torsion((in_proof ? c.proofs : c.commitments)[4]); });
    trial.run(best_kernel(), /*each=*/false);
  }
}

std::vector<CellsClaim> columns(size_t count, size_t blobs) {
  std::vector<CellsClaim> all;
  for (const Sample& sample : sample_claims(best_kernel(), kKzgCells, {.blobs = blobs}, 0, count))
    all.push_back(std::get<CellsClaim>(sample.claim));
  return all;
}

TEST(Cells, TheSearchNamesTheFirstBadCellOfEachRecord) {
  const std::vector<CellsClaim> good = columns(7, 13);
  reference::Random random;
  for (const size_t bad_cells : {1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 5, 9, 60}) {
    std::vector<CellsClaim> claims = good;
    std::vector<Outcome> expected(claims.size(), {kValid});
    for (size_t i = 0; i < bad_cells; ++i) {
      const size_t record = random.index(claims.size());
      const auto cell = static_cast<uint32_t>(random.index(13));
      add_to_element(claims[record].cells[cell], i, 1);
      expected[record] = {kCellFails, std::min(cell, expected[record].position.value_or(cell))};
    }
    Trial trial;
    for (size_t i = 0; i < claims.size(); ++i) trial.add(claims[i], expected[i]);
    trial.run(best_kernel(), /*each=*/false);
  }
}

int64_t work_of(const std::vector<CellsClaim>& claims, bool each = false) {
  const Backend& backend = backend_for(best_kernel(), bls12_381());
  const ParallelFor no_helpers;
  Outcome ignored;
  std::vector<Case<CellsClaim>> cases;
  cases.reserve(claims.size());
  for (const CellsClaim& claim : claims) cases.push_back({&claim, &ignored});
  CurveBatch batch = {backend, no_helpers};
  Reducer reducer(batch);
  KzgCells().reduce(cases, reducer);
  if (each) return work_for_each(batch.equations);
  const auto weights = draw_weights(system_entropy, batch.equations.size()).value();
  return check_combined(backend, batch.equations, weights, kShortBlock, no_helpers).work;
}

TEST(Cells, ARecordOfBadCellsTakesNoMoreWorkThanItsFirst) {
  std::vector<CellsClaim> claims = columns(1, 192);
  const int64_t clean = work_of(claims);
  add_to_element(claims[0].cells[0], 0, 1);
  const int64_t first_bad = work_of(claims);
  for (HeldBytes& cell : claims[0].cells) add_to_element(cell, 1, 1);
  EXPECT_EQ(work_of(claims), first_bad);
  EXPECT_LT(first_bad, 10 * clean);
}

TEST(Cells, BadOnesCostUnderTwiceTheirOwnChecksAndLeaveNoDebt) {
  const std::vector<CellsClaim> good = columns(128, 1);
  std::vector<CellsClaim> bad = good;
  for (CellsClaim& claim : bad) add_to_element(claim.cells[0], 0, 1);
  EXPECT_GT(work_of(bad), work_of(bad, /*each=*/true));
  EXPECT_LT(work_of(bad), 2 * work_of(bad, /*each=*/true));

  int draws = 0;
  Verifier verifier(best_kernel(), {.entropy = [&](std::span<std::byte> bytes) {
                      ++draws;
                      return system_entropy(bytes);
                    }});
  outcomes_of_any(verifier, {bad.begin(), bad.end()});
  draws = 0;
  outcomes_of_any(verifier, {good.begin(), good.begin() + 20});
  EXPECT_EQ(draws, 1);
}

class KzgKernelTest : public KernelTest {};

TEST_P(KzgKernelTest, BlobsAndCellsShareABatch) {
  Trial trial;
  trial.add_samples({kKzgBlob}, 2, 0.5);
  trial.add_samples({kKzg}, 1, 0);
  auto column = made<CellsClaim>(kKzgCells, {.blobs = 2}, 100);
  trial.add(column, {kValid});
  trial.add_changed(column, {kCellFails, 1}, [](auto& c) { add_to_element(c.cells[1], 7, 1); });
  trial.run(kernel(), /*each=*/false);
}

INSTANTIATE_TEST_SUITE_P(Kernels, KzgKernelTest,
                         ::testing::ValuesIn(kernels_in_named_modes().begin(),
                                             kernels_in_named_modes().end()),
                         kernel_name);

}  // namespace
}  // namespace pairlane::testing
