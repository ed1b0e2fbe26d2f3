#include "schemes/kzg/sample.h"
#include "groups/point_codec.h"
#include "schemes/kzg/setup.h"
#include "schemes/kzg_blob/scheme.h"

namespace pairlane {

// The line a + sX has the commitment a g1 + s [tau]g1, and at every point the proof s g1. A
// verifier does the same work on it as on any other blob.
std::vector<BlobClaim> KzgBlobs::sample(const Sampling& range) {
  const Backend& backend = backend_for(range.kernel, bls12_381());
  const Curve& curve = backend.curve();
  const sampling::Logarithms logs(backend, range.seed);
  const std::vector<mpz_class> domain = sampling::cell_points(CellDomain::kCellSize);
  const NativeG1 g1 = curve.g1;
  const NativeG1 tau = power_of_tau_in_g1(1);
  std::vector<BlobClaim> all(range.count);
  Lists<Multiple<1>> lines;
  for (size_t i = 0; i < range.count; ++i) {
    const uint64_t record = range.first + i;
    const mpz_class intercept = to_mpz(logs.scalar(record)) + (range.is_invalid(i) ? 1 : 0);
    const mpz_class slope = logs.of(record);
    all[i].blob = sampling::values_at(
        domain, [&](const mpz_class& x) -> mpz_class { return intercept + slope * x; });
    lines.add({&g1, curve.splitter.split(logs.scalar(record))});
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
