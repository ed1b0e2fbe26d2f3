#include "schemes/kzg/sample.h"

#include "groups/point_codec.h"
#include "schemes/kzg/scheme.h"
#include "schemes/kzg/setup.h"

namespace pairlane {

// In bit-reversed order, the second half of a range of roots is the first times one more root.
std::vector<mpz_class> sampling::cell_points(size_t cells) {
  const mpz_class r = to_mpz(bls12_381().r);
  std::vector<mpz_class> points = {1};
  while (points.size() < cells * CellDomain::kCellSize) {
    const size_t half = points.size();
    const mpz_class root = power_mod(7, (r - 1) / (2 * half), r);
    for (size_t i = 0; i < half; ++i) points.emplace_back(points[i] * root % r);
  }
  return points;
}

Bytes sampling::values_at(std::span<const mpz_class> points,
                          const std::function<mpz_class(const mpz_class&)>& polynomial) {
  const mpz_class r = to_mpz(bls12_381().r);
  Bytes bytes(points.size() * Scalar::kBytes);
  for (size_t i = 0; i < points.size(); ++i) {
    to_integer(modulo(polynomial(points[i]), r))
        .to_big_endian(std::span(bytes).subspan(i * Scalar::kBytes, Scalar::kBytes));
  }
  return bytes;
}

// The line a + sX has the commitment a g1 + s [tau]g1, and the proof s g1.
std::vector<sampling::CommittedLine> sampling::commit_to_lines(
    const Sampling& range, std::span<const Integer> intercepts) {
  const Curve& curve = bls12_381();
  const Backend& backend = backend_for(range.kernel, curve);
  const NativeG1 g1 = curve.g1;
  const NativeG1 tau = power_of_tau_in_g1(1);
  Lists<Multiple<1>> terms;
  for (size_t i = 0; i < range.count; ++i) {
    terms.add({&g1, curve.splitter.split(intercepts[i])});
    terms.add({&tau, secret(range.seed, range.first + i)});
    terms.close();
  }
  const auto commitments = backend.run(op::MultiScalar<1>{}, terms.views());
  const auto slopes = public_points<1>(backend, range.seed, range.first, range.count);
  std::vector<CommittedLine> lines(range.count);
  for (size_t i = 0; i < range.count; ++i)
    lines[i] = {compress(curve, commitments[i].plain()), compress(curve, slopes[i])};
  return lines;
}

// The line through (z, y) with slope s has the intercept y - sz.
std::vector<KzgClaim> Kzg::sample(const Sampling& range) {
  const sampling::Logarithms logs(backend_for(range.kernel, bls12_381()), range.seed);
  std::vector<KzgClaim> all(range.count);
  std::vector<Integer> intercepts(range.count);
  for (size_t i = 0; i < range.count; ++i) {
    const uint64_t record = range.first + i;
    all[i].z = logs.scalar(2 * record);
    all[i].y = logs.scalar(2 * record + 1);
    const mpz_class intercept = to_mpz(all[i].y) - logs.of(record) * to_mpz(all[i].z);
    intercepts[i] = logs.reduced(intercept + (range.is_invalid(i) ? 1 : 0));
  }
  const auto lines = sampling::commit_to_lines(range, intercepts);
  for (size_t i = 0; i < range.count; ++i) {
    all[i].commitment = lines[i].commitment;
    all[i].proof = lines[i].proof;
  }
  return all;
}

}  // namespace pairlane
