// The precompiles from bytes to bytes, against textbook arithmetic.
#include "schemes/precompiles/call.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "groups/hash_to_curve.h"
#include "groups/plain_elements.h"
#include "tests/engine/reference.h"
#include "tests/kernels.h"
#include "tests/schemes/claims.h"

namespace pairlane::testing::calls {
namespace {

using enum Precompile;
using enum Reason;

Bytes operator+(Bytes a, const Bytes& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Bytes word(const mpz_class& n, size_t size = 32) {
  Bytes bytes(size);
  to_integer(n).to_big_endian(bytes);
  return bytes;
}

Bytes cut(Bytes bytes, size_t size) {
  bytes.resize(size);
  return bytes;
}

std::string text_of(const PrecompileResult& result) {
  return message_of(result.outcome) + ": " + hex_digits(result.output);
}

// Calls, and what each should give.
class Script {
 public:
  void returns(Precompile precompile, Bytes input, Bytes output) {
    entries_.push_back({precompile, std::move(input), {{kValid}, std::move(output)}});
  }
  void fails(Precompile precompile, Bytes input, Outcome outcome) {
    entries_.push_back({precompile, std::move(input), {outcome}});
  }

  void check_together(Verifier& verifier, size_t copies = 1) const {
    std::vector<const Entry*> order;
    for (size_t i = 0; i < copies * entries_.size(); ++i) order.push_back(&entries_[i / copies]);
    std::ranges::shuffle(order, std::mt19937(1));
    check(verifier, order);
  }

  // Together on every kernel, and then each alone.
  void check() const {
    for (const Kernel* kernel : all_kernels()) {
      if (!kernel->runs_here()) continue;
      Verifier verifier(*kernel);
      check_together(verifier);
    }
    Verifier verifier(best_kernel(), {.each = true});
    for (const Entry& entry : entries_) check(verifier, {&entry});
  }

 private:
  struct Entry {
    Precompile precompile;
    Bytes input;
    PrecompileResult result;
  };

  void check(Verifier& verifier, const std::vector<const Entry*>& order) const {
    std::vector<PrecompileCall> calls;
    calls.reserve(order.size());
    for (const Entry* entry : order) calls.push_back({entry->precompile, entry->input});
    const std::vector<PrecompileResult> results = call_precompiles(verifier, calls);
    ASSERT_EQ(results.size(), calls.size());
    for (size_t i = 0; i < calls.size(); ++i) {
      ASSERT_EQ(text_of(results[i]), text_of(order[i]->result))
          << "call " << order[i] - entries_.data() << ", of " << name(calls[i].precompile)
          << ", on " << verifier.kernel().name;
    }
  }

  std::vector<Entry> entries_;
};

// One group as its precompiles spell it.
template <size_t Degree>
struct Spelling {
  const Curve& curve;
  AffineLayout layout = &curve == &bn254() ? kEip197Layout : kEip2537Layout;
  reference::Points<Degree> points{curve};
  mpz_class r = to_mpz(curve.r);
  Bytes infinity = Bytes(layout.size(Degree));

  [[nodiscard]] Bytes of(const Point<Degree>& point) const { return encode_affine(point, layout); }
  // Of the generator.
  [[nodiscard]] Bytes multiple(const mpz_class& k) const {
    return of(points.multiply(generator<Degree>(curve), (k % r + r) % r));
  }
  [[nodiscard]] Bytes off_curve() const {
    Bytes bytes = multiple(1);
    bytes.back() ^= 1;
    return bytes;
  }
  // The generator, if its coordinates were reduced.
  [[nodiscard]] Bytes beyond_p() const {
    Point<Degree> point = generator<Degree>(curve);
    point.y.back() = to_integer(to_mpz(point.y.back()) + to_mpz(curve.p));
    return of(point);
  }
  [[nodiscard]] Bytes outsider() const {
    reference::Random random;
    return of(points.random_point(random));
  }
  [[nodiscard]] static Outcome fault(PointFault fault, uint32_t position) {
    return {reason_for(fault, Degree == 1 ? kG1BadLength : kG2BadLength), position};
  }
};

template <size_t Degree>
void add_additions(Script& script, Precompile add, const Spelling<Degree>& group) {
  const Bytes p = group.multiple(5);
  script.returns(add, p + group.multiple(7), group.multiple(12));
  script.returns(add, p + p, group.multiple(10));
  script.returns(add, p + group.multiple(-5), group.infinity);
  script.returns(add, p + group.infinity, p);
  script.returns(add, group.infinity + p, p);
  script.returns(add, group.infinity + group.infinity, group.infinity);
  script.fails(add, p + group.off_curve(), group.fault(PointFault::kNotOnCurve, 1));
  script.fails(add, group.beyond_p() + group.off_curve(), group.fault(PointFault::kOutOfRange, 0));
}

template <size_t Degree>
void add_multiplications(Script& script, Precompile multiply, const Spelling<Degree>& group) {
  const Bytes p = group.multiple(5);
  reference::Random random;
  for (const mpz_class& k :
       std::vector<mpz_class>{0, 1, group.r - 1, group.r, group.r + 1, (mpz_class(1) << 256) - 1,
                              random.below(group.r)}) {
    script.returns(multiply, p + word(k), group.multiple(5 * k));
  }
  script.returns(multiply, group.infinity + word(7), group.infinity);
  script.fails(multiply, group.off_curve() + word(0), group.fault(PointFault::kNotOnCurve, 0));
  script.fails(multiply, group.beyond_p() + word(1), group.fault(PointFault::kOutOfRange, 0));
}

template <size_t Degree>
void add_eip2537_group(Script& script, Precompile add, Precompile msm) {
  const Spelling<Degree> group = {bls12_381()};
  add_additions(script, add, group);
  add_multiplications(script, msm, group);

  reference::Random random;
  const auto outsider = group.points.random_point(random);
  const auto small = group.points.point_of_order(Degree == 1 ? 3 : 13, random);
  for (const auto& other : {generator<Degree>(group.curve), outsider, small}) {
    for (const auto& point : {outsider, small}) {
      script.returns(add, group.of(point) + group.of(other),
                     group.of(group.points.add(point, other)));
    }
  }
  const Bytes p = group.multiple(1);
  const Bytes term = p + word(3);
  script.returns(msm, term + term + group.multiple(-2) + word(3), group.infinity);
  script.fails(msm, term + group.of(small) + word(0), group.fault(PointFault::kNotInSubgroup, 1));
  // The bytes that pad a residue count.
  Bytes padded = p;
  padded[0] = 1;
  script.fails(add, p + padded, group.fault(PointFault::kOutOfRange, 1));
  for (const Bytes& input : {Bytes(), p, cut(term, term.size() - 1), p + p + Bytes(1), p + p + p}) {
    script.fails(add, input, {kInputBadLength});
    script.fails(msm, input, {kInputBadLength});
  }
}

// Long enough for a screen and for buckets. Term i is (i + 1) times the generator.
template <size_t Degree>
void add_long_product(Script& script, Precompile msm) {
  const Spelling<Degree> group = {bls12_381()};
  reference::Random random;
  Point<Degree> point;
  Bytes input;
  mpz_class logarithm = 0;
  constexpr uint32_t kTerms = 2 * kFewestToScreen;
  for (uint32_t i = 0; i < kTerms; ++i) {
    point = group.points.add(point, generator<Degree>(group.curve));
    const mpz_class scalar = random.below(mpz_class(1) << 256);
    input = std::move(input) + group.of(point) + word(scalar);
    logarithm += scalar * (i + 1);
  }
  script.returns(msm, input, group.multiple(logarithm));
  script.fails(msm, input + group.outsider() + word(1),
               group.fault(PointFault::kNotInSubgroup, kTerms));
}

// Clearing the cofactor is a homomorphism, so a hash is the sum of its two elements' maps.
template <size_t Degree>
void check_maps(Precompile map) {
  const Spelling<Degree> group = {bls12_381()};
  const mpz_class p = to_mpz(group.curve.p);
  Verifier verifier(best_kernel());
  Script script;
  for (const std::string_view message : {"", "a", "abc", "abcd", "abcde"}) {
    const std::array inputs = {HashInput{.message = message, .dst = "a tag"}};
    std::array<Bytes, 2> elements;
    for (size_t i = 0; i < 2 * Degree; ++i) {
      const Integer residue = hash_to_field<Degree>(inputs)[0][i / Degree][i % Degree];
      elements[i / Degree] = elements[i / Degree] + word(to_mpz(residue) % p, 64);
    }
    const std::array call = {PrecompileCall{map, elements[0]}};
    const Bytes first = call_precompiles(verifier, call).at(0).output;
    ASSERT_EQ(first.size(), group.infinity.size());
    const auto hash = hash_to_curve<Degree>(backend_for(best_kernel(), group.curve), inputs).at(0);
    const auto minus_first = negated(group.curve, affine_point<Degree>(first, group.layout));
    script.returns(map, elements[0], first);
    script.returns(map, elements[1], group.of(group.points.add(hash.plain(), minus_first)));
  }
  const Bytes others((Degree - 1) * 64);
  script.fails(map, word(p, 64) + others, {kResidueOutOfRange, 0});
  script.fails(map, others + word(mpz_class(1) << 511, 64), {kResidueOutOfRange, Degree - 1});
  for (const size_t size : {size_t{0}, Degree * 48, Degree * 64 + 1, Degree * 128}) {
    script.fails(map, Bytes(size), {kInputBadLength});
  }
  script.check();
}

TEST(Calls, NamesAndNumbersMatch) {
  EXPECT_EQ(precompile_names(),
            "bn254-add, bn254-mul, bn254-pairing, point-evaluation, bls12-g1-add, bls12-g1-msm, "
            "bls12-g2-add, bls12-g2-msm, bls12-pairing, bls12-map-fp-to-g1, bls12-map-fp2-to-g2");
  for (size_t i = 0; i < kPrecompileCount; ++i) {
    EXPECT_EQ(find_precompile(name(static_cast<Precompile>(i))), static_cast<Precompile>(i));
  }
  EXPECT_EQ(name(static_cast<Precompile>(kPrecompileCount)), "unknown");
  EXPECT_EQ(find_precompile("bn254"), std::nullopt);
}

TEST(Calls, Eip196PadsAndCutsItsInput) {
  const Spelling<1> group = {bn254()};
  Script script;
  add_additions(script, kBn254Add, group);
  add_multiplications(script, kBn254Mul, group);
  const Bytes p = group.multiple(1);
  script.returns(kBn254Add, {}, group.infinity);
  script.returns(kBn254Mul, {}, group.infinity);
  script.returns(kBn254Add, p, p);
  script.returns(kBn254Mul, p, group.infinity);
  script.returns(kBn254Mul, p + Bytes{3}, group.multiple(mpz_class(3) << 248));
  script.returns(kBn254Add, p + p + group.off_curve(), group.multiple(2));
  script.returns(kBn254Mul, p + word(3) + group.off_curve() + word(1), group.multiple(3));
  script.fails(kBn254Add, cut(p, 63), {kG1NotOnCurve, 0});
  script.check();
}

TEST(Calls, Eip2537AddsOnTheWholeCurveAndMultipliesInTheSubgroup) {
  Script script;
  add_eip2537_group<1>(script, kBls12G1Add, kBls12G1Msm);
  add_eip2537_group<2>(script, kBls12G2Add, kBls12G2Msm);
  script.check();
}

TEST(Calls, OneOutsiderFailsALongProductAndNoOther) {
  Script script;
  add_long_product<1>(script, kBls12G1Msm);
  add_long_product<2>(script, kBls12G2Msm);
  Verifier verifier(best_kernel());
  script.check_together(verifier);
}

TEST(Calls, TwoMapsSumToAHash) {
  check_maps<1>(kBls12MapFpToG1);
  check_maps<2>(kBls12MapFp2ToG2);
}

TEST(Calls, AFalsePairingCheckReturnsZero) {
  Script script;
  for (const Precompile check : {kBn254Pairing, kBls12Pairing}) {
    const Spelling<1> g1 = {check == kBn254Pairing ? bn254() : bls12_381()};
    const Spelling<2> g2 = {g1.curve};
    const Bytes pair = g1.multiple(6) + g2.multiple(5);
    script.returns(check, pair + g1.multiple(-10) + g2.multiple(3), word(1));
    script.returns(check, pair + g1.multiple(-10) + g2.multiple(4), word(0));
    script.returns(check, g1.infinity + g2.multiple(1), word(1));
    script.fails(check, pair + g1.infinity + g2.outsider(), {kG2NotInSubgroup, 1});
    script.fails(check, pair + Bytes(1), {kInputBadLength});
  }
  script.returns(kBn254Pairing, {}, word(1));
  script.fails(kBls12Pairing, {}, {kInputBadLength});
  script.check();
}

TEST(Calls, AFalsePointEvaluationFails) {
  const mpz_class r = to_mpz(bls12_381().r);
  const auto input_of = [](const KzgClaim& opening) {
    Bytes hash = copy_of(pairlane::sha256({opening.commitment}));
    hash[0] = 1;
    return hash + word(to_mpz(opening.z)) + word(to_mpz(opening.y)) + copy_of(opening.commitment) +
           copy_of(opening.proof);
  };
  Script script;
  for (const Sample& sample : sample_claims(best_kernel(), kKzg, SampleOptions{}, 0, 3)) {
    KzgClaim opening = std::get<KzgClaim>(sample.claim);
    const Bytes input = input_of(opening);
    script.returns(kPointEvaluation, input, word(4096) + word(r));
    for (const size_t size : {0, 191, 193}) {
      script.fails(kPointEvaluation, cut(input, size), {kInputBadLength});
    }
    for (const size_t at : {0, 31}) {
      Bytes renamed = input;
      renamed[at] ^= 3;
      script.fails(kPointEvaluation, renamed, {kVersionedHashMismatch});
    }
    opening.y.words[0] ^= 1;
    script.fails(kPointEvaluation, input_of(opening), {kEquationFails});
    opening.z = to_integer(to_mpz(opening.z) + r);
    script.fails(kPointEvaluation, input_of(opening), {kZOutOfRange});
  }
  script.check();
}

TEST(Calls, ALargeBatchIsCutAndShared) {
  Script script;
  add_additions(script, kBn254Add, Spelling<1>{bn254()});
  script.fails(kBls12Pairing, {}, {kInputBadLength});
  for (int i = 0; i < 7; ++i) script.returns(kBn254Pairing, {}, word(1));
  size_t parts = 0;
  Verifier verifier(best_kernel(), {.parallel_for = [&](size_t count, const auto& part) {
                      parts += count;
                      while (count > 0) part(--count);
                    }});
  script.check_together(verifier, 600);
  EXPECT_GT(parts, 8);
  EXPECT_TRUE(call_precompiles(verifier, {}).empty());
}

TEST(Calls, CostsFollowTheWorkAndNotTheSurplus) {
  const Bytes input(160 * 288 * 4);
  const auto cost = [&](Precompile precompile) {
    return estimated_cost(PrecompileCall{precompile, input});
  };
  EXPECT_EQ(cost(kBn254Mul), 1);
  EXPECT_EQ(cost(kPointEvaluation), 1);
  EXPECT_GT(cost(kBls12G1Msm), 20);
  EXPECT_GT(cost(kBls12G2Msm), 20);
  EXPECT_EQ(cost(kBls12Pairing), estimated_cost(PrecompileClaim{kEip2537, input}));
  EXPECT_EQ(estimated_cost(PrecompileCall{kBls12G1Msm, {}}), 1);
}

}  // namespace
}  // namespace pairlane::testing::calls
