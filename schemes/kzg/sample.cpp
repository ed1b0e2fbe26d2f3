#include "groups/point_codec.h"
#include "schemes/kzg/scheme.h"
#include "schemes/logarithms.h"

namespace pairlane {
namespace {

// The second point in G1 of the mainnet setup. With it, anyone can commit to a line.
G1Point tau_g1() {
  return {{Integer::from_literal("0d3eb50121139aa34db1d545093ac9374ab7bca2c0f3bf28"
                                 "e27c8dcd8fc7cb42d25926fc0c97b336e9f0fb35e5a04c81")},
          {Integer::from_literal("17de623f59a3043952d2f637a935fae14b6dee8b255e5263"
                                 "04963d58ab6f1a827c7de623d34d394f8a3d0f57d6e972b9")}};
}

}  // namespace

// The line through (z, y) with slope s has the commitment (y - sz) g1 + s [tau]g1, and the proof
// s g1.
std::vector<KzgClaim> Kzg::sample(const Sampling& range) {
  const Backend& backend = backend_for(range.kernel, bls12_381());
  const Curve& curve = backend.curve();
  const NativeG1 g1 = curve.g1;
  const NativeG1 tau = tau_g1();
  const sampling::Logarithms logs(backend, range.seed);
  std::vector<KzgClaim> all(range.count);
  Lists<Multiple<1>> lines;
  for (size_t i = 0; i < range.count; ++i) {
    const uint64_t record = range.first + i;
    all[i].z = logs.scalar(2 * record);
    all[i].y = logs.scalar(2 * record + 1);
    const mpz_class intercept = to_mpz(all[i].y) - logs.of(record) * to_mpz(all[i].z);
    lines.add({&g1, curve.splitter.split(logs.reduced(intercept + (range.is_invalid(i) ? 1 : 0)))});
    lines.add({&tau, sampling::secret(range.seed, record)});
    lines.close();
  }
  const auto commitments = backend.run(op::MultiScalar<1>{}, lines.views());
  const auto slopes = sampling::public_points<1>(backend, range.seed, range.first, range.count);
  for (size_t i = 0; i < range.count; ++i) {
    all[i].commitment = compress(curve, commitments[i].plain());
    all[i].proof = compress(curve, slopes[i]);
  }
  return all;
}

}  // namespace pairlane
