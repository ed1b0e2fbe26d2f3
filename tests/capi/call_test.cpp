// The precompiles' function. Their rules are tested with schemes/precompiles/call.h.
#include "tests/capi/decoded_harness.h"

namespace pairlane {
namespace {

TEST(Calls, GiveOutputsOfEverySizeAndBadInputFailsOnlyItsOwn) {
  const auto g1 = first_multiples<1>(bn254(), 2);
  const auto g2 = first_multiples<2>(bls12_381(), 2);
  const auto twice = [](Bytes bytes) {
    const Bytes copy = bytes;
    bytes.insert(bytes.end(), copy.begin(), copy.end());
    return bytes;
  };
  const Bytes g1_twice = twice(encode_affine(g1[0], kEip197Layout));
  const Bytes g2_twice = twice(encode_affine(g2[0], kEip2537Layout));
  const std::vector<std::pair<pairlane_call, Bytes>> cases = {
      {{PAIRLANE_PRECOMPILE_BN254_ADD, 0, bytes_of(g1_twice)}, encode_affine(g1[1], kEip197Layout)},
      {{PAIRLANE_PRECOMPILE_BLS12_G1_MSM, 0, bytes_of(g1_twice)}, {}},
      {{PAIRLANE_PRECOMPILE_BN254_PAIRING, 0, {}}, big_endian(1, 32)},
      {{PAIRLANE_PRECOMPILE_POINT_EVALUATION, 0, {}}, {}},
      {{PAIRLANE_PRECOMPILE_BLS12_G2_ADD, 0, bytes_of(g2_twice)},
       encode_affine(g2[1], kEip2537Layout)}};

  std::vector<pairlane_call> calls(1100);  // More than a batch.
  for (size_t i = 0; i < calls.size(); ++i) calls[i] = cases[i % cases.size()].first;
  std::vector<pairlane_result> results(calls.size());
  std::vector<pairlane_call_output> outputs(calls.size(), {7, {}});
  const auto call = [&] {
    return pairlane_call_precompiles(new_verifier().get(), results.data(), outputs.data(),
                                     calls.data(), calls.size());
  };
  check(call());
  for (size_t i = 0; i < calls.size(); ++i) {
    const Bytes& expected = cases[i % cases.size()].second;
    ASSERT_EQ(results[i].verdict, expected.empty() ? PAIRLANE_MALFORMED : PAIRLANE_VALID) << i;
    ASSERT_EQ(Bytes(outputs[i].data, outputs[i].data + outputs[i].size), expected) << i;
  }

  calls.back().reserved = 1;
  EXPECT_EQ(call(), PAIRLANE_ERROR_UNSUPPORTED);
  calls.back().reserved = 0;
  calls.back().precompile = 256;
  EXPECT_EQ(call(), PAIRLANE_ERROR_UNSUPPORTED);
  EXPECT_EQ(results[0].verdict, PAIRLANE_UNPROCESSED);
}

}  // namespace
}  // namespace pairlane
