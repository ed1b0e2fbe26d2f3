#include "schemes/kzg/sample.h"
#include "schemes/kzg_blob/scheme.h"

namespace pairlane {

// A verifier does the same work on a line as on any other blob.
std::vector<BlobClaim> KzgBlobs::sample(const Sampling& range) {
  const sampling::Logarithms logs(backend_for(range.kernel, bls12_381()), range.seed);
  const std::vector<mpz_class> domain =
      sampling::cell_points(CellDomain::kBlobBytes / CellDomain::kCellBytes);
  std::vector<Integer> intercepts(range.count);
  for (size_t i = 0; i < range.count; ++i) intercepts[i] = logs.scalar(range.first + i);
  const auto lines = sampling::commit_to_lines(range, intercepts);

  std::vector<BlobClaim> all(range.count);
  for (size_t i = 0; i < range.count; ++i) {
    const mpz_class intercept = to_mpz(intercepts[i]) + (range.is_invalid(i) ? 1 : 0);
    const mpz_class slope = logs.of(range.first + i);
    const auto line = [&](const mpz_class& x) -> mpz_class { return intercept + slope * x; };
    all[i] = {sampling::values_at(domain, line), lines[i].commitment, lines[i].proof};
  }
  return all;
}

}  // namespace pairlane
