// Batches of openings, blobs and cells on a kernel of the fuzzer's choice. Every point commits to a
// known polynomial, so an equation holds exactly if those polynomials satisfy it. Errors are small,
// and so can cancel within a record or across a batch.
#include "base/digest.h"
#include "schemes/kzg/setup.h"
#include "schemes/precompiles/call.h"
#include "tests/fuzz/cell_domain.h"
#include "tests/fuzz/chosen_points.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/verifiers.h"

namespace pairlane::fuzz {
namespace {

// The coefficients by exponent.
using Sparse = std::map<size_t, mpz_class>;

// X^n - h, which is zero at the points that are opened.
struct Divisor {
  size_t n;
  mpz_class h;
};

Sparse quotient(Sparse f, const Divisor& divisor) {
  Sparse q;
  while (!f.empty() && f.rbegin()->first >= divisor.n) {
    const auto top = f.extract(std::prev(f.end()));
    q[top.key() - divisor.n] = top.mapped();
    f[top.key() - divisor.n] += top.mapped() * divisor.h;
  }
  return q;
}

// What the proof shows the commitment to be at the divisor's points, if it shows anything.
std::optional<Sparse> proven(Sparse commitment, const Sparse& proof, const Divisor& divisor) {
  for (const auto& [exponent, coefficient] : proof) {
    commitment[exponent + divisor.n] -= coefficient;
    commitment[exponent] += coefficient * divisor.h;
  }
  std::erase_if(commitment, [](const auto& term) { return term.second % bls12_order() == 0; });
  if (!commitment.empty() && commitment.rbegin()->first >= divisor.n) return std::nullopt;
  return commitment;
}

mpz_class evaluated(const Sparse& f, const mpz_class& z) {
  mpz_class value = 0;
  for (const auto& [exponent, coefficient] : f) value += coefficient * scalar_power(z, exponent);
  return modulo(value, bls12_order());
}

// As a blob or a cell holds them.
Bytes values_on_domain(const Sparse& f, size_t first_point, size_t count) {
  Bytes bytes;
  mpz_class value;
  for (size_t i = first_point; i < first_point + count; ++i) {
    value = 0;
    for (const auto& [exponent, coefficient] : f) {
      mpz_addmul(value.get_mpz_t(), coefficient.get_mpz_t(), domain_point(i, exponent).get_mpz_t());
    }
    mpz_mod(value.get_mpz_t(), value.get_mpz_t(), bls12_order().get_mpz_t());
    append_big_endian(bytes, value, Scalar::kBytes);
  }
  return bytes;
}

// The degree is at most 64.
G1Point commit(const Sparse& f) {
  // From the mainnet setup. No verifier needs it.
  static const G1Point kTau64 = {
      {Integer::from_literal("09ef67304dc297ab5af778cf8afa849eeac27db4b6978963"
                             "e97b95ef7a8d3264d0d07775f728c298a2b6daed2ecf5053")},
      {Integer::from_literal("10c5da3d2372834b8577523aa1d4e3794c434e4899b46bc1"
                             "81a93d6cb50e58682bddda28afc97e93c99e2d522d3af67a")}};
  static std::map<size_t, Multiples<1>> powers;
  G1Point sum;
  for (const auto& [exponent, coefficient] : f) {
    if (!powers.contains(exponent)) {
      powers.try_emplace(exponent, bls12_381(),
                         exponent == CellDomain::kCellSize ? kTau64 : power_of_tau_in_g1(exponent));
    }
    sum = PointSource<1>::of(bls12_381()).add(sum, powers.at(exponent).times(coefficient));
  }
  return sum;
}

Outcome first_failure(std::initializer_list<Outcome> checks) {
  const auto* failure = std::ranges::find_if_not(checks, &Outcome::valid);
  return failure == checks.end() ? Outcome{Reason::kValid} : *failure;
}

Reason unless(bool kept, Reason reason) { return kept ? Reason::kValid : reason; }

class KzgBatch {
 public:
  explicit KzgBatch(Choices& choices) : choices_(choices), step_(choices.below(2)) {
    const size_t records = choices.byte() >= 0xf8 ? 20 : 1 + choices.below(10);
    const size_t usual = choices.below(8);
    for (size_t i = 0; i < records; ++i) {
      const size_t kind = (usual + choices.byte()) % 8;
      if (kind == 7 && blobs_ < kMostBlobs) {
        add_blob();
      } else if (kind < 4) {
        add_cells();
      } else {
        add_opening();
      }
    }
  }

  void check(const Kernel& kernel) const {
    require(outcomes_of(claims_, kernel, /*each=*/false) == expected_,
            "a batch has the outcomes that its polynomials imply");
    require(outcomes_of(claims_, best_kernel(), /*each=*/true) == expected_,
            "a record alone has the outcome that its polynomials imply");

    std::vector<PrecompileCall> calls;
    calls.reserve(inputs_.size());
    for (const Bytes& input : inputs_) calls.push_back({Precompile::kPointEvaluation, input});
    Verifier verifier = repeatable_verifier(best_kernel(), /*each=*/false);
    require(call_precompiles(verifier, calls) == results_,
            "a point evaluation has the outcome of its opening");
  }

 private:
  static constexpr size_t kMostBlobs = 5;  // More than a thread takes at a time.
  static constexpr size_t kPointBytes = 48;

  struct SentPoint {
    Sparse polynomial;
    Bytes bytes = {};
    PointFault fault = PointFault::kNone;
  };

  struct SentValues {
    Bytes bytes;
    bool is_intact = true;
    std::optional<uint32_t> out_of_range = std::nullopt;
  };

  // After the input's end, they are all the same, or all differ.
  Sparse choose_polynomial(std::initializer_list<size_t> exponents) {
    serial_ += step_;
    Sparse f;
    for (const size_t exponent : exponents) {
      const int kind = choices_.byte();
      f[exponent] = kind >= 0xf8 ? choose_below(choices_, bls12_381().r)
                                 : mpz_class((kind + 3) % 5 - 2) + serial_;
    }
    return f;
  }

  int choose_error() { return choices_.one_of({1, -1, 2, -2}); }

  SentPoint send_point(Sparse f) {
    const auto& source = PointSource<1>::of(bls12_381());
    const size_t harm = choices_.below(64);
    if (harm >= 56) f[harm == 56 ? 1 : 0] += choose_error();
    G1Point point = commit(f);
    SentPoint sent = {std::move(f)};
    if (harm == 55) {
      // It has order 3, so no pairing sees it.
      point = source.add(point, source.multiply({{}, {Integer{{2}}}}, choose_error()));
      sent.fault = PointFault::kNotInSubgroup;
    }
    if (harm == 54) {
      while (source.has_point_at(point.x)) point.x[0] = to_integer(to_mpz(point.x[0]) + 1);
      sent.fault = PointFault::kNotOnCurve;
    }
    if (harm == 53) {
      point.x[0] = to_integer(to_mpz(bls12_381().p) + choices_.byte());
      sent.fault = PointFault::kOutOfRange;
    }
    sent.bytes = compress(bls12_381(), point);
    if (harm == 52) {
      sent.bytes[0] ^= 0x80;
      sent.fault = PointFault::kBadEncoding;
    }
    if (harm == 51) {
      sent.bytes.resize(choices_.one_of({0, 47, 49, 96}));
      sent.fault = PointFault::kBadLength;
    }
    return sent;
  }

  // Mostly the right one.
  mpz_class send_scalar(const mpz_class& right) {
    const size_t harm = choices_.below(32);
    if (harm == 28) return right + bls12_order();
    return harm > 28 ? modulo(right + choose_error(), bls12_order()) : right;
  }

  SentValues send_values(const Sparse& f, size_t first_point, size_t count) {
    SentValues sent = {values_on_domain(f, first_point, count)};
    const size_t harm = choices_.below(32);
    if (harm < 28) return sent;
    sent.is_intact = false;
    if (harm == 28) {
      sent.bytes.resize(sent.bytes.size() + choices_.one_of({-32, -1, 1, 32}));
      return sent;
    }
    const size_t index = choices_.number(2) % count;
    const auto element = std::span(sent.bytes).subspan(index * Scalar::kBytes, Scalar::kBytes);
    mpz_class value = from_big_endian(element);
    if (harm == 29) sent.out_of_range = index;
    value = harm == 29 ? bls12_order() + value : modulo(value + choose_error(), bls12_order());
    to_integer(value).to_big_endian(element);
    return sent;
  }

  static bool opens(const SentPoint& commitment, const SentPoint& proof, const mpz_class& z,
                    const mpz_class& y) {
    const std::optional<Sparse> value = proven(commitment.polynomial, proof.polynomial, {1, z});
    return value && evaluated(*value, z) == y;
  }

  void add_opening() {
    const Sparse f = choose_polynomial({0, 1, 2});
    const mpz_class point = choose_below(choices_, bls12_381().r);
    const SentPoint commitment = send_point(f);
    const SentPoint proof = send_point(quotient(f, {1, point}));
    const mpz_class z = send_scalar(point);
    const mpz_class y = send_scalar(evaluated(f, point));
    const KzgClaim claim = {commitment.bytes, proof.bytes, to_integer(z), to_integer(y)};
    claims_.emplace_back(claim);
    expected_.push_back(
        first_failure({{reason_for(commitment.fault, kCommitmentBadLength)},
                       {unless(z < bls12_order(), kZOutOfRange)},
                       {unless(y < bls12_order(), kYOutOfRange)},
                       {reason_for(proof.fault, Reason::kProofBadLength)},
                       {unless(opens(commitment, proof, z, y), Reason::kEquationFails)}}));
    if (choices_.flag() && commitment.bytes.size() == kPointBytes)
      add_call(claim, expected_.back());
  }

  void add_call(const KzgClaim& claim, const Outcome& of_opening) {
    Bytes input = copy_of(sha256({claim.commitment}));
    input[0] = 1;
    const size_t spoiled = choices_.byte() - size_t{0xe0};
    const bool has_right_hash = spoiled >= input.size();
    if (!has_right_hash) input[spoiled] ^= 1;
    for (const Integer& word : {claim.z, claim.y})
      append_big_endian(input, to_mpz(word), Scalar::kBytes);
    input.insert(input.end(), claim.commitment.begin(), claim.commitment.end());
    input.insert(input.end(), claim.proof.begin(), claim.proof.end());
    inputs_.push_back(std::move(input));

    PrecompileResult& result = results_.emplace_back();
    result.outcome =
        first_failure({{unless(claim.proof.size() == kPointBytes, Reason::kInputBadLength)},
                       {unless(has_right_hash, kVersionedHashMismatch)},
                       of_opening});
    if (!result.outcome.valid()) return;
    append_big_endian(result.output, kBlobElements, Scalar::kBytes);
    append_big_endian(result.output, bls12_order(), Scalar::kBytes);
  }

  // A wrong element changes the blob's value, unless the hash is another point of the domain.
  void add_blob() {
    ++blobs_;
    const Sparse f = choose_polynomial({0, 1, 2});
    const SentPoint commitment = send_point(f);
    const SentValues blob = send_values(f, 0, kBlobElements);
    Bytes prefix = copy_of(bytes_of("FSBLOBVERIFY_V1_"));
    append_big_endian(prefix, kBlobElements, 16);
    const mpz_class z =
        from_big_endian(sha256({prefix, blob.bytes, commitment.bytes})) % bls12_order();
    const SentPoint proof = send_point(quotient(f, {1, z}));
    const bool holds = blob.is_intact && opens(commitment, proof, z, evaluated(f, z));
    claims_.emplace_back(BlobClaim{blob.bytes, commitment.bytes, proof.bytes});
    expected_.push_back(
        first_failure({{reason_for(commitment.fault, kCommitmentBadLength)},
                       {unless(blob.bytes.size() == CellDomain::kBlobBytes, kBlobBadLength)},
                       {unless(!blob.out_of_range, kBlobOutOfRange), blob.out_of_range},
                       {reason_for(proof.fault, Reason::kProofBadLength)},
                       {unless(holds, Reason::kEquationFails)}}));
  }

  // Returns its outcome, as if it were the record's only cell.
  Outcome add_cell(CellsClaim& claim) {
    constexpr size_t kSize = CellDomain::kCellSize;
    const auto divisor_at = [](size_t index) {
      return Divisor{kSize, domain_point(index * kSize, kSize)};
    };
    const Sparse f = choose_polynomial({0, (choices_.byte() + size_t{1}) % kSize, kSize});
    const size_t own_index = (choices_.byte() + serial_) % CellDomain::kCells;
    const SentPoint commitment = send_point(f);
    const SentPoint proof = send_point(quotient(f, divisor_at(own_index)));
    const SentValues cell = send_values(f, own_index * kSize, kSize);
    uint64_t index = own_index;
    if (const size_t harm = choices_.byte(); harm >= 0xf0) {
      index ^= uint64_t{1} << (harm % 2 == 0 ? choices_.below(7) : choices_.below(64));
    }
    const auto position = static_cast<uint32_t>(claim.cells.size());
    claim.commitments.emplace_back(commitment.bytes);
    claim.indices.edit().push_back(index);
    claim.cells.emplace_back(cell.bytes);
    claim.proofs.emplace_back(proof.bytes);

    const std::optional<Sparse> shown =
        proven(commitment.polynomial, proof.polynomial, divisor_at(index));
    const bool holds =
        shown && values_on_domain(*shown, index % CellDomain::kCells * kSize, kSize) == cell.bytes;
    return first_failure(
        {{reason_for(commitment.fault, kCommitmentBadLength), position},
         {unless(index < CellDomain::kCells, kCellIndexOutOfRange), position},
         {unless(cell.bytes.size() == CellDomain::kCellBytes, kCellBadLength), position},
         {unless(!cell.out_of_range, kCellOutOfRange), position},
         {reason_for(proof.fault, kCellProofBadLength), position},
         {unless(holds, kCellFails), position}});
  }

  // A malformed cell is named before any whose proof fails.
  void add_cells() {
    const size_t kind = choices_.byte();
    // Once in a batch, they have enough points for a screen.
    const bool is_long = kind == 0xff && !std::exchange(has_long_record_, true);
    CellsClaim claim;
    Outcome outcome = {Reason::kValid};
    for (size_t left = is_long ? kFewestToScreen / 2 : (kind + 1) % 4; left > 0; --left) {
      const Outcome own = add_cell(claim);
      if (own.verdict() > outcome.verdict()) outcome = own;
    }
    if (const size_t harm = choices_.byte(); harm >= 0xfc) {
      if (harm == 0xfc) claim.commitments.emplace_back();
      if (harm == 0xfd) claim.indices.edit().push_back(0);
      if (harm == 0xfe) claim.cells.emplace_back();
      if (harm == 0xff) claim.proofs.emplace_back();
      outcome = {kCellCountMismatch};
    }
    claims_.emplace_back(std::move(claim));
    expected_.push_back(outcome);
  }

  Choices& choices_;
  size_t step_;
  size_t serial_ = 0;
  size_t blobs_ = 0;
  bool has_long_record_ = false;
  std::vector<Claim> claims_;
  std::vector<Outcome> expected_;
  std::vector<Bytes> inputs_;  // Of the point evaluation precompile.
  std::vector<PrecompileResult> results_;
};

}  // namespace

void fuzz_kzg(ByteView input) {
  static const std::vector<const Kernel*> kKernels = native_kernels();
  Choices choices(input);
  const Kernel& kernel = *choices.among(kKernels);
  if (offers(kernel, bls12_381())) KzgBatch(choices).check(kernel);
}

}  // namespace pairlane::fuzz
