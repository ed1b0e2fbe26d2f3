// Each machine, and the planning behind it, against GMP.
#include <gtest/gtest.h>

#include <functional>

#include "dispatch/table.h"
#include "engine/field/rounding.h"
#include "engine/horizontal/rns_bases.h"
#include "engine/horizontal/runner.h"
#include "tests/engine/reference.h"
#include "tests/kernels.h"

namespace pairlane::testing {
namespace {

using namespace horizontal;  // NOLINT(google-build-using-namespace)

struct Kind {
  const char* name;
  const char* kernel;  // That must run here.
  Layout layout;
  std::unique_ptr<const Machine> (*make)(Layout, const Curve&);
};

const std::vector<Kind> kLimbKinds = {
    {"model", "scalar", Layout::kLimbs, make_machine<fields::Avx512Model>},
#ifdef __x86_64__
    {"sse2", "sse2", Layout::kLimbs, make_machine<fields::Sse2>},
    {"avx2", "avx2", Layout::kLimbs, make_machine<fields::Avx2>},
    {"avx512f", "avx512f", Layout::kLimbs, make_machine<fields::Avx512f>},
    {"avx512", "avx512", Layout::kLimbs, make_machine<fields::Avx512>},
#elif defined(__aarch64__)
    {"neon", "neon", Layout::kLimbs, make_machine<fields::Neon>},
#endif
};

const std::vector<Kind> kResidueKinds = {
    {"scalar", "scalar", Layout::kResidues, make_machine<fields::Scalar>},
#ifdef __x86_64__
    {"avx512", "avx512", Layout::kResidues, make_machine<fields::Avx512>},
#endif
};

// A node, and the residue that it should come to.
struct Expected {
  NodeId node;
  mpz_class value;
};

class MachineTest : public ::testing::TestWithParam<std::tuple<Kind, const char*>> {
 protected:
  using Formula = std::function<std::vector<Expected>(Graph&, const std::vector<Expected>&)>;

  void SetUp() override {
    const auto& [kind, curve_name] = GetParam();
    if (!find_kernel(kind.kernel)->runs_here()) GTEST_SKIP();
    const Curve& curve = *find_curve(curve_name);
    runner_ = std::make_unique<Runner>(curve.p, kind.make(kind.layout, curve));
    p_ = to_mpz(curve.p);
  }

  [[nodiscard]] mpz_class mod_p(const mpz_class& value) const { return (value % p_ + p_) % p_; }

  // The number that spells the integer, whatever residue that stands for.
  [[nodiscard]] Slot spelling(const mpz_class& integer) const {
    Slot slot{};
    runner_->machine().load(slot, to_integer(integer));
    return slot;
  }

  // In place: without optimisation, g++ 12 misaligns a returned slot that is then assigned.
  void randomise(Slot& slot) { runner_->machine().load(slot, to_integer(random_.below(p_))); }

  [[nodiscard]] std::vector<mpz_class> edges() const {
    return {0, 1, 2, 255, p_ / 2, p_ / 2 + 1, p_ - 2, p_ - 1};
  }

  // Returns the outputs.
  std::vector<Slot> check(std::vector<Slot> inputs, const Formula& formula) const {
    std::vector<Expected> expected;
    std::unique_ptr<const Program> program;
    {
      Recorder recorder(*runner_);
      std::vector<Slot> symbols(inputs.size());
      recorder.add_argument(symbols);
      std::vector<Expected> given;
      given.reserve(inputs.size());
      for (size_t i = 0; i < inputs.size(); ++i) {
        given.push_back({recorder.read(symbols[i]), to_mpz(runner_->residue_of(inputs[i]))});
      }
      expected = formula(recorder.graph(), given);
      recorder.add_outputs(symbols);
      symbols.resize(expected.size());
      for (size_t i = 0; i < expected.size(); ++i) Recorder::write(symbols[i], expected[i].node);
      recorder.add_outputs(symbols);
      program = recorder.compile();
    }
    std::vector<Slot> outputs(expected.size());
    program->run(std::array{inputs.data(), outputs.data()}.data(), 1);
    for (size_t i = 0; i < outputs.size(); ++i) {
      EXPECT_EQ(to_mpz(runner_->residue_of(outputs[i])), mod_p(expected[i].value))
          << "output " << i;
      EXPECT_EQ(runner_->machine().is_zero(outputs[i]), mod_p(expected[i].value) == 0);
    }
    return outputs;
  }

  // A product with each output also shows that both of its bases, or all its limbs, are right.
  void check_twice(const std::vector<Slot>& inputs, const Formula& formula) const {
    check(check(inputs, formula), [](Graph& graph, std::vector<Expected> values) {
      for (auto& [node, value] : values) {
        node = graph.product(node, node);
        value *= value;
      }
      return values;
    });
  }

  // Both signs of the sum of the inputs' squares, as often as the machine's limit allows.
  static std::vector<Expected> heaviest_sums(Graph& graph, const std::vector<Expected>& inputs) {
    const int64_t most = std::min(graph.limits().wide, graph.limits().products);
    Expected sum = {graph.small_constant(0), 0};
    Expected plain = sum;
    for (size_t i = 0; i < inputs.size(); ++i) {
      const auto& [node, value] = inputs[i];
      const int64_t share = most / std::ssize(inputs) - (i == 0 ? 1 : 0);
      sum = {graph.sum(1, sum.node, share, graph.product(node, node)),
             sum.value + share * value * value};
      plain = {graph.sum(1, plain.node, 1, graph.product(node, node)), plain.value + value * value};
    }
    const auto negated = [&](const Expected& x) {
      return Expected{graph.sum(-1, x.node, 0, x.node), -x.value};
    };
    return {sum, negated(sum), plain, negated(plain)};
  }

  DefaultRounding rounding_;
  std::unique_ptr<Runner> runner_;
  mpz_class p_;
  reference::Random random_;
};

TEST_P(MachineTest, SpellsAddsAndMultipliesEdgeValues) {
  std::vector<Slot> inputs;
  for (const mpz_class& edge : edges()) {
    EXPECT_EQ(to_mpz(runner_->machine().store(spelling(edge))), edge);
    inputs.push_back(spelling(edge));
    inputs.push_back(spelling(mod_p(edge * to_mpz(runner_->machine().radix()))));
  }
  for (size_t first = 0; first < inputs.size(); ++first) {
    check_twice(inputs, [&](Graph& graph, const std::vector<Expected>& values) {
      const auto& [a, x] = values[first];
      std::vector<Expected> results;
      for (const auto& [b, y] : values) {
        results.push_back({graph.product(a, b), x * y});
        results.push_back({graph.sum(1, a, -1, b), x - y});
      }
      return results;
    });
  }
}

TEST_P(MachineTest, ReducesTheLargestLazySums) {
  for (const mpz_class& edge : edges())
    check_twice(std::vector(kMostProductsInSum, spelling(edge)), heaviest_sums);
  for (const mpz_class& edge : edges()) {
    check_twice(
        {spelling(edge), spelling(p_ - 1)}, [](Graph& graph, const std::vector<Expected>& in) {
          const int64_t half = graph.limits().factor / 2;
          std::vector<Expected> factors;
          for (const int64_t k : {half, -half}) {
            for (const int64_t j : {half, -half}) {
              factors.push_back(
                  {graph.sum(j, in[0].node, k, in[1].node), j * in[0].value + k * in[1].value});
            }
          }
          return heaviest_sums(graph, factors);
        });
  }
}

// Coefficients of any size make the graph reduce early, as an odd tower would.
TEST_P(MachineTest, RunsRandomFormulas) {
  for (int round = 0; round < 60; ++round) {
    std::vector<Slot> inputs(1 + random_.index(20));
    for (Slot& input : inputs) randomise(input);
    const auto coefficient = [&] {
      const int64_t range = int64_t{2} << random_.index(round % 3 == 0 ? 28 : 3);
      return static_cast<int64_t>(random_.index(2 * range + 1)) - range;
    };
    check_twice(inputs, [&](Graph& graph, std::vector<Expected> pool) {
      for (int i = 0; i < 60; ++i) {
        const auto [a, x] = random_.index(2) == 0 ? pool.back() : pool[random_.index(pool.size())];
        const auto [b, y] = pool[random_.index(pool.size())];
        const int64_t j = coefficient();
        const int64_t k = coefficient();
        const size_t choice = random_.index(8);
        if (choice < 4) {
          pool.push_back({graph.sum(j, a, k, b), mod_p(j * x + k * y)});
        } else if (choice < 6) {
          pool.push_back({graph.product(a, b), mod_p(x * y)});
        } else {
          pool.push_back(choice == 6 ? Expected{graph.reduce(a), x}
                                     : Expected{graph.small_constant(j), j});
        }
      }
      return std::vector(pool.end() - 12, pool.end());
    });
  }
}

TEST_P(MachineTest, ReducesASumOfManyDifferentProducts) {
  std::vector<Slot> inputs(3 * kMostProductsInSum);
  for (Slot& input : inputs) randomise(input);
  check_twice(inputs, heaviest_sums);
}

class RnsTest : public MachineTest {};

TEST_P(RnsTest, TakesTheLargestStoredNumbers) {
  for (const mpz_class& edge : edges()) {
    const Slot largest = spelling(kStoredInP * p_ - edge);
    EXPECT_EQ(runner_->machine().is_zero(largest), edge == 0);
    check_twice(std::vector(kMostProductsInSum, largest), heaviest_sums);
  }
}

TEST_P(RnsTest, TakesTheLargestResidueInEachChannel) {
  const RnsBases bases(runner_->p());
  for (size_t base = 0; base < 2; ++base) {
    for (size_t i = 0; i < bases.channels; ++i) {
      const mpz_class modulus =
          (mpz_class(1) << kChannelBits) - (base == 0 ? kGapsOfB : kGapsOfC)[i];
      mpz_class integer = (base == 0 ? bases.digits_to_b : bases.digits_to_c)[0][i];
      mpz_invert(integer.get_mpz_t(), integer.get_mpz_t(), modulus.get_mpz_t());
      Slot number = spelling(integer * (kResidueBound - 1) % modulus);
      number.words[base * kChannels + i] = kResidueBound - 1;
      for (const Slot& sum : check(std::vector(kMostProductsInSum, number), heaviest_sums)) {
        EXPECT_LT(std::ranges::max(sum.words), kResidueBound);
      }
      check_twice(std::vector(kMostProductsInSum, number), heaviest_sums);
    }
  }
}

TEST(RnsBases, HaveDistinctPrimeModuli) {
  mpz_class product = 1;
  for (const Channels& gaps : {kGapsOfB, kGapsOfC}) {
    for (const uint64_t gap : gaps) {
      const mpz_class modulus = (mpz_class(1) << kChannelBits) - gap;
      EXPECT_NE(mpz_probab_prime_p(modulus.get_mpz_t(), 20), 0);
      EXPECT_EQ(gcd(modulus, product), 1);
      product *= modulus;
    }
  }
  for (const uint64_t gap : kGapsOfB) EXPECT_EQ(gap % 4, 1);
}

auto on_curves(const std::vector<Kind>& kinds) {
  const char* const longest = kinds[0].layout == Layout::kResidues ? "bn382" : "bn254";
  return ::testing::Combine(::testing::ValuesIn(kinds),
                            ::testing::Values("bls12-381", "bn254n", "bn258", longest));
}

std::string case_name(const ::testing::TestParamInfo<MachineTest::ParamType>& info) {
  return std::get<0>(info.param).name + ("_" + test_name(std::get<1>(info.param)));
}

INSTANTIATE_TEST_SUITE_P(Limbs, MachineTest, on_curves(kLimbKinds), case_name);
INSTANTIATE_TEST_SUITE_P(Residues, MachineTest, on_curves(kResidueKinds), case_name);
INSTANTIATE_TEST_SUITE_P(Residues, RnsTest, on_curves(kResidueKinds), case_name);

}  // namespace
}  // namespace pairlane::testing
