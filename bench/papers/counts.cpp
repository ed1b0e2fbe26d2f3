#include "bench/papers/counts.h"

#include <stdexcept>
#include <utility>

#include "bench/workloads/workload.h"

namespace pairlane::bench {
namespace {

using scalar::FieldCounts;

// As Azarderakhsh et al. print a Miller loop: operations in Fp2, and products in Fp.
struct Printed {
  uint64_t inversions;
  uint64_t products;
  uint64_t squares;
  uint64_t reductions;
  uint64_t fp_products;

  // At the prices of their Table 6 and Section 6.3.
  [[nodiscard]] constexpr FieldCounts in_fp() const {
    return {4 * inversions + 3 * products + 2 * squares + fp_products,
            3 * inversions + 2 * reductions};
  }
};

// Table 5's first row gives Table 6's.
static_assert(Printed{0, 1904, 394, 1371, 284}.in_fp().products == 6784);

Row count_row(const char* paper, const char* curve, const std::string& part,
              const FieldCounts& printed, const FieldCounts& ours) {
  const auto ratio = [](uint64_t a, uint64_t b) { return static_cast<double>(a) / b; };
  return {paper,
          curve,
          part,
          whole(ours.products),
          whole(printed.products),
          change(ratio(ours.products, printed.products)),
          whole(ours.reductions),
          whole(printed.reductions),
          change(ratio(ours.reductions, printed.reductions))};
}

}  // namespace

PairingCounts count_pairing(const Curve& curve, Coordinates coordinates, Exponent exponent) {
  const Kernel& kernel = in_mode(*find_kernel("scalar"), Mode::kVertical);
  scalar::bind_counting = true;
  const std::unique_ptr<Backend> counting = kernel.bind(curve);
  scalar::bind_counting = false;

  const std::array pair = {PointPair{curve.g1, curve.g2}};
  PairingCounts counts;
  scalar::field_counts = {};
  std::vector<Gt> value = miller_values(*counting, pair, coordinates);
  counts.miller_loop = std::exchange(scalar::field_counts, {});
  value = counting->run(op::FinalExponentiation{exponent}, value);
  counts.final_exponentiation = scalar::field_counts;

  const Backend& witness = backend_for(witness_for(kernel), curve);
  const std::vector<Gt> expected =
      witness.run(op::FinalExponentiation{exponent}, miller_values(witness, pair));
  if (value != expected) throw std::runtime_error("wrong result while counting on " + curve.name);
  return counts;
}

Table paper_counts() {
  Table table = {"operation-counts",
                 "Operations in Fp for one pairing: the papers' counts, and pairlane's",
                 {"Paper", "Curve", "Part", "Products", "Printed", "Off by", "Reductions",
                  "Printed reductions", "Reductions off by"}};
  const auto miller = [&](const char* paper, const char* curve, Coordinates coordinates,
                          const char* system, const FieldCounts& printed) {
    table.rows.push_back(
        count_row(paper, curve, std::string("Miller loop, ") + system, printed,
                  count_pairing(*find_curve(curve), coordinates, Exponent::kFast).miller_loop));
  };
  const auto final_power = [&](const char* paper, const char* curve, Exponent exponent,
                               const FieldCounts& printed) {
    table.rows.push_back(count_row(
        paper, curve, exponent == Exponent::kExact ? "Final power, exact" : "Final power", printed,
        count_pairing(*find_curve(curve), Coordinates::kProjective, exponent)
            .final_exponentiation));
  };
  const auto azarderakhsh = [&](const char* curve, Printed projective, Printed affine) {
    miller("Azarderakhsh", curve, Coordinates::kProjective, "projective", projective.in_fp());
    miller("Azarderakhsh", curve, Coordinates::kAffine, "affine", affine.in_fp());
  };
  azarderakhsh("bn254n", {0, 1904, 394, 1371, 284}, {70, 1658, 134, 942, 540});
  final_power("Azarderakhsh", "bn254n", Exponent::kFast, {3516, 1898});
  azarderakhsh("bn446", {0, 3262, 682, 2345, 472}, {118, 2872, 230, 1610, 920});
  azarderakhsh("bn638", {0, 4708, 980, 3557, 676}, {169, 4143, 330, 2324, 1340});
  miller("Pereira", "bn254n", Coordinates::kProjective, "projective", {6186, 2338});
  final_power("Pereira", "bn254n", Exponent::kExact, {3618, 1804});
  miller("Beuchat", "bn254b", Coordinates::kJacobian, "Jacobian", {6992, 5040});
  final_power("Beuchat", "bn254b", Exponent::kExact, {4647, 4244});

  table.notes = {
      "pairlane's are counted in the scalar kernel while the real engine runs, with the "
      "conversions to and from Montgomery form, and without the work inside an inversion in Fp. A "
      "square counts as a product. On bn254b, whose beta is not -1, a square in Fp2 takes three "
      "products, where the paper takes two.",
      "The printed counts are from Azarderakhsh et al.'s Tables 5 and 6, at three products for a "
      "product in Fp2, two for a square and four for an inversion. Like their Table 6, these leave "
      "out the reductions of products in Fp. The rest are from Pereira et al.'s Table 2, which "
      "also restates Beuchat et al.'s. Pereira et al. give no times."};
  return table;
}

}  // namespace pairlane::bench
