// Expressions, arithmetic, derivation and search.
#include "curves/derive.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <thread>

#include "curves/bn.h"
#include "curves/conditions.h"
#include "curves/expression.h"
#include "curves/provenance.h"
#include "curves/search.h"
#include "curves/verify.h"
#include "tests/curves/refusal.h"

namespace pairlane::curves {
namespace {

mpz_class number(std::string_view text) { return parse_expression(text).value(); }

TEST(Expression, ReadsNumbersAsPeopleWriteThem) {
  const mpz_class u("-4080000000000001", 16);
  for (const char* text :
       {"-(2^62+2^55+1)", " - ( 2^62 + 2^55 + 1 )\n", "-2**62-2**55-1", "-0x4080000000000001",
        "-04647714815446351873", "\u2212(2^{62} + 2^{55} + 1)"}) {
    EXPECT_EQ(parse_expression(text), u) << text;
  }
}

TEST(Expression, RefusesAllElse) {
  for (const char* text : {"", "-", "0x", "1f", "1 2", "1.0", "2^", "2^-1", "2^(-1)", "2^3^2", "(1",
                           "1)", "(1}", "1+", "--1", "2*3", "2^99999999999999999999"}) {
    EXPECT_EQ(parse_expression(text), std::nullopt) << text;
  }
  EXPECT_EQ(parse_expression(std::string(1 << 20, '(')), std::nullopt);
  EXPECT_EQ(parse_expression(std::string(33, '(') + '1' + std::string(33, ')')), std::nullopt);
}

TEST(Expression, WritesWhatItReads) {
  EXPECT_EQ(to_expression(number("-(2^46+2^23+2^22+1)")), "-(2^46+2^24-2^22+1)");
  EXPECT_EQ(to_expression(number("0x44e992b44a6909f1")), "4965661367192848881");
  for (int n = -300; n <= 300; ++n) {
    EXPECT_EQ(parse_expression(to_expression(n)), n);
    EXPECT_EQ(parse_expression(to_signed_hex(n)), n);
  }
}

// With p = 3 mod 4, 5 mod 8 and 1 mod 8.
TEST(Field, FindsTheSquaresAndCubesOfToyFields) {
  for (const auto& [p, beta] : {std::pair{19, -1}, std::pair{13, -2}, std::pair{73, -5}}) {
    const Field field(p, beta);
    int squares = 0;
    int cubes = 0;
    for (int i = 0; i < p * p; ++i) {
      const Element a = field.element(i / p, i % p);
      squares += field.is_square(a) ? 1 : 0;
      cubes += field.is_cube(a) ? 1 : 0;
      EXPECT_TRUE(field.is_cube(field.power(a, 3)));
      const Element root = field.square_root(field.multiply(a, a)).value();
      EXPECT_TRUE(root == a || field.add(root, a) == Element{});
      EXPECT_LT(2 * root.re, p);
    }
    EXPECT_EQ(squares, 1 + (p * p - 1) / 2);
    EXPECT_EQ(cubes, 1 + (p * p - 1) / 3);
  }
}

bool in_pereiras_table(const Curve& curve) {
  return provenance_of(curve).source.starts_with("Pereira et al., Table 1");
}

TEST(Derive, ReproducesEveryFriendlyCurveDownToItsGenerators) {
  int friendly = 0;
  for (const Curve* curve : built_in_curves()) {
    if (curve->family != CurveFamily::kBn) continue;
    const Curve& derived = verified_curve(derive(parameter_of(*curve)));
    EXPECT_EQ(derived.p, curve->p) << curve->name;
    EXPECT_EQ(derived.r, curve->r) << curve->name;
    if (in_pereiras_table(*curve) || curve->name == "bn254p" || curve->name == "bn258") {
      EXPECT_EQ(&derived, curve) << curve->name;
      ++friendly;
    }
  }
  EXPECT_EQ(friendly, 18);
}

TEST(Derive, FindsBeuchatsTowerByTheGeneralRoute) {
  const Curve& beuchat = *find_curve("bn254b");
  EXPECT_FALSE(derive_friendly(parameter_of(beuchat)));
  const CurveDefinition derived = derive(parameter_of(beuchat));
  EXPECT_TRUE(same_groups(derived, beuchat));
  EXPECT_EQ(derived.g1, beuchat.g1);
  EXPECT_EQ(derived.name, "bn254b");
}

TEST(Derive, CompletesEveryPrimePairInARange) {
  std::set<int> betas;
  std::set<Twist> twists;
  std::set<std::string> names;
  size_t count = 0;
  for (mpz_class u = number("2^31"); count < 40; ++u) {
    if (!is_prime(bn_modulus(u)) || !is_prime(bn_order(u))) continue;
    const CurveDefinition curve = derive(u);
    EXPECT_EQ(refusal([&] { verify(curve); }), "");
    betas.insert(curve.beta);
    twists.insert(curve.twist);
    names.insert(curve.name);
    ++count;
  }
  EXPECT_GE(betas.size(), 3);
  EXPECT_EQ(twists.size(), 2);
  EXPECT_EQ(names.size(), count);
}

TEST(Derive, NamesTheConditionThatUFails) {
  const auto message = [](const mpz_class& u) { return refusal([&] { derive(u); }); };
  EXPECT_TRUE(mentions(message(1), "too small: p has 7 bits"));
  EXPECT_TRUE(mentions(message(number("2^158+2^156+1")), "too large: p has 639 bits"));
  EXPECT_TRUE(mentions(message(number("2^5000")), "too large"));
  mpz_class u = number("2^62");
  EXPECT_TRUE(mentions(message(u), "p = 36u^4 + 36u^3 + 24u^2 + 6u + 1 is not prime"));
  while (!is_prime(bn_modulus(u)) || is_prime(bn_order(u))) ++u;
  EXPECT_TRUE(mentions(message(u), "r = 36u^4 + 36u^3 + 18u^2 + 6u + 1 is not prime"));
}

TEST(VerifiedCurve, IsTheSameForEqualDefinitionsOnAnyThread) {
  CurveDefinition definition = derive(number("-(2^38+2^28+1)"));
  definition.name = "shared";
  std::array<const Curve*, 4> curves{};
  {
    std::vector<std::jthread> threads;
    for (const Curve*& curve : curves) {
      threads.emplace_back([&] { curve = &verified_curve(definition); });
    }
  }
  for (const Curve* curve : curves) EXPECT_EQ(curve, &verified_curve(definition));
  definition.name = "other";
  EXPECT_NE(&verified_curve(definition), curves[0]);
}

TEST(Provenance, IsKnownForTheBuiltInCurvesAlone) {
  for (const Curve* curve : built_in_curves()) {
    EXPECT_NE(provenance_of(*curve).source, "") << curve->name;
  }
  CurveDefinition renamed = derive(number("-(2^38+2^28+1)"));
  renamed.name = "mine";
  const Provenance provenance = provenance_of(verified_curve(renamed));
  EXPECT_EQ(provenance.claimed_security, "");
  EXPECT_EQ(provenance.estimated_security, "under 80");
}

// The rows between 446 and 638 bits would take seconds each, and show nothing more.
TEST(Search, RediscoversPereirasTable) {
  for (const Curve* curve : built_in_curves()) {
    const int bits = curve->p.bit_length();
    if (!in_pereiras_table(*curve) || (bits > 446 && bits < 638)) continue;
    const auto found = search(bits, naf_weight(parameter_of(*curve)));
    EXPECT_EQ(std::ranges::count(found, curve->name, &CurveDefinition::name), 1) << curve->name;
    EXPECT_TRUE(std::ranges::is_sorted(found, {}, loop_naf_weight));
  }
}

// The odd numbers below 2^34 that are sums of `terms` powers of two, with any signs.
std::set<int64_t> odd_sums(int terms) {
  if (terms == 1) return {1, -1};
  std::set<int64_t> sums;
  for (const int64_t rest : odd_sums(terms - 1)) {
    for (int64_t power = 2; power < int64_t{1} << 34; power *= 2) {
      sums.insert({rest + power, rest - power});
    }
  }
  return sums;
}

TEST(Search, TriesEveryCandidateOnceAndMissesNoCurve) {
  constexpr int kWeight = 4;
  const std::set<int64_t> sums = odd_sums(kWeight);
  for (int bits = kMinBits; bits < kMinBits + 4; ++bits) {
    uint64_t candidates = 0;
    std::multiset<mpz_class> expected;
    for (const mpz_class u : sums) {
      if (naf_weight(u) != kWeight || bit_length(bn_modulus(u)) != bits) continue;
      ++candidates;
      if (is_prime(bn_modulus(u)) && is_prime(bn_order(u))) expected.insert(u);
    }
    SearchProgress last;
    std::multiset<mpz_class> found;
    for (const CurveDefinition& curve :
         search(bits, kWeight, {.on_progress = [&](const SearchProgress& at) { last = at; }})) {
      found.insert(parameter_of(curve));
    }
    EXPECT_EQ(found, expected) << bits;
    EXPECT_EQ(last.candidates, candidates);
    EXPECT_EQ(last.tried, candidates);
    EXPECT_EQ(last.found, expected.size());
  }
}

TEST(Search, RefusesSizesThatTheEngineWould) {
  EXPECT_THROW(search(kMinBits - 1, 3), std::invalid_argument);
  EXPECT_THROW(search(kMaxBits + 1, 3), std::invalid_argument);
  EXPECT_THROW(search(254, 0), std::invalid_argument);
}

}  // namespace
}  // namespace pairlane::curves
