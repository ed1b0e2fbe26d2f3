// The eta curves through the C API.
#include "tests/capi/harness.h"
#include "tests/scratch_folder.h"

namespace pairlane {
namespace {

struct EtaCurve {
  explicit EtaCurve(const char* name) {
    check(pairlane_curve_find(&handle, name));
    g.resize(pairlane_curve_g1_size(handle));
    Bytes g2(pairlane_curve_g2_size(handle));
    check(pairlane_curve_generators(handle, g.data(), g.size(), g2.data(), g2.size()));
    EXPECT_EQ(g, g2);
  }

  const pairlane_curve* handle = nullptr;
  Bytes g;
};

// As the vectors write it.
std::string hex_integer(ByteView bytes) {
  std::string digits;
  for (const uint8_t byte : bytes) {
    for (const int digit : {byte >> 4, byte & 15}) digits += "0123456789abcdef"[digit];
  }
  return "\"0x" + digits.substr(digits.find_first_not_of('0')) + '"';
}

TEST(EtaCurves, AreListedApartAndPairOnAVerifierAndOnAScheduler) {
  ASSERT_EQ(pairlane_eta_curve_count(), 3);
  EXPECT_STREQ(pairlane_eta_curve_name(3), "");
  for (size_t i = 0; i < pairlane_eta_curve_count(); ++i) {
    const std::string name = pairlane_eta_curve_name(i);
    const EtaCurve curve(name.c_str());
    const Bytes infinity(curve.g.size());
    const Bytes too_high(curve.g.size(), 0xff);
    const Bytes too_short(curve.g.size() - 1);
    const std::vector<pairlane_pair> pairs = {{bytes_of(curve.g), bytes_of(curve.g)},
                                              {bytes_of(curve.g), bytes_of(infinity)},
                                              {bytes_of(too_high), bytes_of(curve.g)},
                                              {bytes_of(curve.g), bytes_of(too_short)}};
    const size_t size = pairlane_curve_gt_size(curve.handle);
    Bytes gt(pairs.size() * size, 0xaa);
    std::vector<pairlane_result> results(pairs.size());
    check(pairlane_compute_pairings(new_verifier().get(), results.data(), gt.data(), gt.size(),
                                    curve.handle, pairs.data(), pairs.size()));
    EXPECT_EQ(reasons(results), (Names{"valid", "valid", "g1_out_of_range", "g2_bad_length"}));

    const size_t coefficient_size = curve.g.size() / 2;
    std::string value;
    for (size_t at = 0; at < size; at += coefficient_size) {
      value += (at == 0 ? "[" : ",") + hex_integer(std::span(gt).subspan(at, coefficient_size));
    }
    const std::string known = read_file(PAIRLANE_SOURCE_DIR "/tests/vectors/" + name + ".jsonl");
    EXPECT_LT(known.find("\"gt\":" + value + ']'), known.find('\n')) << name;
    Bytes one_and_zeros(3 * size);
    one_and_zeros[coefficient_size - 1] = 1;
    EXPECT_EQ(Bytes(gt.begin() + size, gt.end()), one_and_zeros) << name;

    pairlane_request* made = nullptr;
    check(pairlane_submit_pairings(new_scheduler(1).get(), &made, curve.handle, pairs.data(),
                                   pairs.size(), nullptr));
    const Handle<pairlane_request> request(made, pairlane_request_free);
    const pairlane_report& report = await(request.get());
    EXPECT_EQ(Bytes(report.gt, report.gt + report.gt_size), gt) << name;
  }
}

TEST(EtaCurves, CheckProducts) {
  const EtaCurve curve("eta2-1223");
  Bytes opposite = curve.g;  // (x, y + 1)
  opposite.back() ^= 1;
  Bytes off_curve = curve.g;
  off_curve.back() ^= 2;
  const std::vector<pairlane_pair> pairs = {{bytes_of(curve.g), bytes_of(curve.g)},
                                            {bytes_of(opposite), bytes_of(curve.g)},
                                            {bytes_of(curve.g), bytes_of(opposite)},
                                            {bytes_of(curve.g), bytes_of(off_curve)}};
  const std::vector<pairlane_product> products = {
      {pairs.data(), 3}, {pairs.data(), 4}, {nullptr, 0}, {pairs.data(), 2}, {&pairs[1], 1}};
  std::vector<pairlane_result> results(products.size());
  check(pairlane_check_products(new_verifier().get(), results.data(), curve.handle, products.data(),
                                products.size()));
  EXPECT_EQ(reasons(results),
            (Names{"equation_fails", "g2_not_on_curve", "valid", "valid", "equation_fails"}));
  EXPECT_EQ(results[1].position, 3);

  check(pairlane_check_products(new_verifier(PAIRLANE_VERIFIER_EXACT_PAIRINGS).get(),
                                results.data(), curve.handle, products.data(), products.size()));
  EXPECT_EQ(reasons(results), Names(products.size(), "unsupported"));
}

}  // namespace
}  // namespace pairlane
