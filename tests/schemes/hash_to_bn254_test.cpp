// The hash to BN254 against textbook arithmetic.
#include <gtest/gtest.h>

#include "groups/hash_to_bn254.h"
#include "tests/engine/reference.h"
#include "tests/kernels.h"

namespace pairlane::testing {
namespace {

TEST(Digests, KeccakIsEthereumsAndNotSha3) {
  EXPECT_EQ(Integer::from_big_endian(keccak256({})),
            Integer::from_hex("c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470"));
}

// RFC 9380, section 6.6.1, with Z = 1.
G1Point textbook_map(const mpz_class& input) {
  using reference::Element;
  const auto number = [](const mpz_class& n) { return Element(bn254(), n); };
  const auto root_at = [&](const Element& x) { return square_root(x * x * x + number(3), 1); };
  const Element u = number(input);
  const Element a = number(1) + 4 * u * u;
  const Element b = number(1) - 4 * u * u;
  Element c3 = square_root(number(-12), 1).value();
  if (c3.re % 2 == 1) c3 = -1 * c3;
  const Element w = u * b * inverse(a * b) * c3;
  const Element e = a * a * inverse(a * b);
  const Element minus_half = inverse(number(-2));
  for (const Element& x :
       {minus_half - w, minus_half + w, number(1) - number(16) / number(3) * e * e}) {
    if (const auto y = root_at(x))
      return {{to_integer(x.re)}, {to_integer((y->re % 2 == u.re % 2 ? *y : -1 * *y).re)}};
  }
  return {};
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
    expected.push_back(textbook_map(u));
  }
  const Backend& backend = backend_for(kernel(), bn254());
  EXPECT_EQ(plain(backend.run(op::MapToCurve<1>{.single = true}, hashes)), expected);
}

INSTANTIATE_TEST_SUITE_P(Kernels, MapToBn254, ::testing::ValuesIn(kernels_and_model()),
                         kernel_name);

}  // namespace
}  // namespace pairlane::testing
