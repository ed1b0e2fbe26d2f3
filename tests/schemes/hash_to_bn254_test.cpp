// The hash to BN254 against textbook arithmetic.
#include <gtest/gtest.h>

#include "groups/hash_to_bn254.h"
#include "tests/engine/reference_maps.h"
#include "tests/kernels.h"

namespace pairlane::testing {
namespace {

TEST(Digests, KeccakIsEthereumsAndNotSha3) {
  EXPECT_EQ(Integer::from_big_endian(keccak256({})),
            Integer::from_hex("c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470"));
}

class MapToBn254 : public KernelTest {};

TEST_P(MapToBn254, FollowsTheStandard) {
  const mpz_class p = to_mpz(bn254().p);
  const mpz_class limit = mpz_class(1) << 384;
  // At u = 1/2 and -1/2 the map divides by zero.
  std::vector<mpz_class> inputs = {0, 1, p - 1, p, (p + 1) / 2, (p - 1) / 2, limit - 1};
  reference::Random random;
  for (int i = 0; i < 20; ++i) inputs.push_back(random.below(limit));
  std::vector<FieldHash<1>> hashes;
  std::vector<G1Point> expected;
  for (const mpz_class& u : inputs) {
    hashes.push_back({{{to_integer(u)}}});
    expected.push_back(reference::svdw({bn254(), u}));
  }
  const Backend& backend = backend_for(kernel(), bn254());
  EXPECT_EQ(plain(backend.run(op::MapToCurve<1>{.single = true}, hashes)), expected);
}

INSTANTIATE_TEST_SUITE_P(Kernels, MapToBn254, ::testing::ValuesIn(kernels_and_model()),
                         kernel_name);

}  // namespace
}  // namespace pairlane::testing
