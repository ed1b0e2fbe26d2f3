#include "schemes/hash_to_bn254.h"

#include <array>

#include "engine/big_integer.h"

namespace pairlane {
namespace {

constexpr size_t kBytesPerResidue = 48;  // The suite's L.

// The letters are those of RFC 9380, appendix F.1.
class SvdwMap {
 public:
  [[nodiscard]] G1Point operator()(const Integer& unreduced) const {
    const mpz_class u = reduced(to_mpz(unreduced));
    const mpz_class t = reduced(c1_ * u * u);
    const mpz_class a = 1 + t;
    const mpz_class b = 1 - t;
    const mpz_class d = inverse(a * b);
    const mpz_class w = reduced(c3_ * u * b * d);

    mpz_class x = reduced(c2_ - w);
    if (!is_square(g(x))) x = reduced(c2_ + w);
    if (!is_square(g(x))) {
      const mpz_class e = reduced(a * a * d);
      x = reduced(1 + c4_ * e * e);
    }
    return {{to_integer(x)}, {to_integer(square_root(g(x), /*odd=*/u % 2 == 1))}};
  }

 private:
  [[nodiscard]] mpz_class reduced(mpz_class n) const {
    mpz_mod(n.get_mpz_t(), n.get_mpz_t(), p_.get_mpz_t());
    return n;
  }

  // Of zero, zero.
  [[nodiscard]] mpz_class inverse(mpz_class n) const {
    if (mpz_invert(n.get_mpz_t(), n.get_mpz_t(), p_.get_mpz_t()) == 0) n = 0;
    return n;
  }

  [[nodiscard]] mpz_class g(const mpz_class& x) const { return reduced(x * x * x + bn254().b); }

  [[nodiscard]] bool is_square(const mpz_class& n) const {
    return mpz_jacobi(n.get_mpz_t(), p_.get_mpz_t()) >= 0;
  }

  [[nodiscard]] mpz_class square_root(mpz_class n, bool odd) const {
    mpz_powm(n.get_mpz_t(), n.get_mpz_t(), root_exponent_.get_mpz_t(), p_.get_mpz_t());
    return (n % 2 == 1) == odd ? n : reduced(-n);
  }

  mpz_class p_ = to_mpz(bn254().p);
  mpz_class root_exponent_ = (p_ + 1) / 4;
  mpz_class c1_ = g(1);
  mpz_class c2_ = inverse(-2);
  mpz_class c3_ = square_root(reduced(-3 * c1_), /*odd=*/false);
  mpz_class c4_ = reduced(-4 * c1_ * inverse(3));
};

}  // namespace

G1Point map_to_bn254(const Integer& u) { return SvdwMap()(u); }

std::vector<G1Point> hash_to_bn254(const Backend& backend, std::span<const HashInput> inputs,
                                   const ParallelFor& parallel_for) {
  std::vector<G1Point> points(inputs.size());
  for_each_slice(parallel_for, inputs.size(), kPointsPerSlice, [&](size_t first, size_t count) {
    const SvdwMap map;
    Lists<G1Point> halves;
    for (const HashInput& input : inputs.subspan(first, count)) {
      std::array<uint8_t, 2 * kBytesPerResidue> bytes;
      expand_message_xmd(input, bytes, kKeccak256);
      halves.add(map(Integer::from_big_endian(std::span(bytes).first(kBytesPerResidue))));
      halves.add(map(Integer::from_big_endian(std::span(bytes).last(kBytesPerResidue))));
      halves.close();
    }
    // The cofactor is 1.
    std::ranges::copy(backend.group<1>().sums(halves.views()), &points[first]);
  });
  return points;
}

}  // namespace pairlane
