// Record n is column n mod 128 of some blobs, which change after every 128 records.
//
// A blob's polynomial is (X + a)^63 + c X^128, so that all its cells' proofs differ, and no
// coefficient that a verifier works on is zero. Its quotient by X^64 - h is c (X^64 + h).
#include "schemes/kzg/sample.h"
#include "groups/point_codec.h"
#include "schemes/kzg/setup.h"
#include "schemes/kzg_cells/scheme.h"

namespace pairlane {
namespace {

constexpr size_t kSize = CellDomain::kCellSize;

constexpr OptionOf<uint64_t> kBlobsOption(
    {"blobs", "N", "For kzg-cells: cells in each column (default: 6)"},
    {[](const Value& given) { return to_number(given.text, 1, 4096); }});

// Two more points of the mainnet setup.
G1Point tau_64_in_g1() {
  return {{Integer::from_literal("09ef67304dc297ab5af778cf8afa849eeac27db4b6978963"
                                 "e97b95ef7a8d3264d0d07775f728c298a2b6daed2ecf5053")},
          {Integer::from_literal("10c5da3d2372834b8577523aa1d4e3794c434e4899b46bc1"
                                 "81a93d6cb50e58682bddda28afc97e93c99e2d522d3af67a")}};
}

G1Point tau_128_in_g1() {
  return {{Integer::from_literal("03dcae2568a0c518793c0f6e38b42f9ceb50673d100b556a"
                                 "17ec8bd9faeec84afe50b8d72422c6b2356959667bb8e2de")},
          {Integer::from_literal("0a1b8534ca7cb81f43950f89833300baaee650cb6b7ad740"
                                 "86a8f517657381cbb641a38419b3c206f2a9d1a74ea19e03")}};
}

class SampleBlobs {
 public:
  SampleBlobs(const Backend& backend, uint64_t seed)
      : backend_(backend),
        logs_(backend, seed),
        points_(sampling::cell_points(CellDomain::kCells)) {
    for (size_t k = 0; k < kSize; ++k) powers_.emplace_back(power_of_tau_in_g1(k));
  }

  [[nodiscard]] Bytes commitment(uint64_t blob) const {
    std::vector<Multiple<1>> terms = {term(tau_128_, c(blob))};
    mpz_class coefficient = 1;
    for (size_t k = kSize; k-- > 0; coefficient = coefficient * a(blob) * k / (kSize - k))
      terms.push_back(term(powers_[k], coefficient));
    const auto sums =
        backend_.run(op::MultiScalar<1>{}, std::array{std::span(std::as_const(terms))});
    return compress(backend_.curve(), sums[0].plain());
  }

  [[nodiscard]] Bytes cell(uint64_t blob, size_t index, int error) const {
    const mpz_class rest = c(blob) * h(index) * h(index) + error;
    const mpz_class shift = a(blob);
    return sampling::values_at(
        std::span(points_).subspan(index * kSize, kSize),
        [&](const mpz_class& x) -> mpz_class { return logs_.power(x + shift, kSize - 1) + rest; });
  }

  void add_proof(Lists<Multiple<1>>& proofs, uint64_t blob, size_t index) const {
    proofs.add(term(tau_64_, c(blob)));
    proofs.add(term(powers_[0], c(blob) * h(index)));
    proofs.close();
  }

 private:
  [[nodiscard]] mpz_class a(uint64_t blob) const { return to_mpz(logs_.scalar(2 * blob)); }
  [[nodiscard]] mpz_class c(uint64_t blob) const { return to_mpz(logs_.scalar(2 * blob + 1)); }
  [[nodiscard]] mpz_class h(size_t index) const {
    return logs_.power(points_[index * kSize], kSize);
  }

  [[nodiscard]] Multiple<1> term(const NativeG1& point, const mpz_class& scalar) const {
    return {&point, backend_.curve().splitter.split(logs_.reduced(scalar))};
  }

  const Backend& backend_;
  sampling::Logarithms logs_;
  std::vector<mpz_class> points_;
  std::vector<NativeG1> powers_;
  NativeG1 tau_64_ = tau_64_in_g1();
  NativeG1 tau_128_ = tau_128_in_g1();
};

}  // namespace

SchemeOptions KzgCells::sample_options() {
  static constexpr auto kAll = std::to_array<const SchemeOption*>({&kBlobsOption});
  return kAll;
}

// In an invalid record n, cell n mod N is wrong.
std::vector<CellsClaim> KzgCells::sample(const Sampling& range) {
  const Backend& backend = backend_for(range.kernel, bls12_381());
  const SampleBlobs blobs(backend, range.seed);
  const size_t rows = range.settings.get_or(kBlobsOption, 6);
  std::vector<CellsClaim> all(range.count);
  for (size_t i = 0; i < range.count; ++i) {
    const uint64_t record = range.first + i;
    const size_t index = record % CellDomain::kCells;
    Lists<Multiple<1>> proofs;
    for (size_t k = 0; k < rows; ++k) {
      const uint64_t blob = record / CellDomain::kCells * rows + k;
      const bool known = i > 0 && index > 0;
      all[i].commitments.push_back(known ? all[i - 1].commitments[k] : blobs.commitment(blob));
      all[i].cells.emplace_back(
          blobs.cell(blob, index, range.is_invalid(i) && k == record % rows ? 1 : 0));
      blobs.add_proof(proofs, blob, index);
    }
    all[i].indices = std::vector<uint64_t>(rows, index);
    for (const NativeG1& proof : backend.run(op::MultiScalar<1>{}, proofs.views()))
      all[i].proofs.emplace_back(compress(backend.curve(), proof.plain()));
  }
  return all;
}

}  // namespace pairlane
