// Multi-scalar products, their parts, and packed sums, against textbook arithmetic.
#include <gtest/gtest.h>

#include <map>

#include "engine/batch/buckets.h"
#include "groups/plain_elements.h"
#include "groups/point_codec.h"
#include "tests/engine/reference.h"
#include "tests/kernels.h"

namespace pairlane::testing {
namespace {

using reference::Points;
using reference::Random;

mpz_class lambda_of(const Curve& curve) {
  return modulo(-to_mpz(curve.p) * to_mpz(curve.p), to_mpz(curve.r));
}

mpz_class value_of(const HalfScalar& half) {
  Integer magnitude;
  std::ranges::copy(half.magnitude, magnitude.words.begin());
  return to_mpz(magnitude) * (half.negative ? -1 : 1);
}

std::vector<mpz_class> awkward_scalars(const Curve& curve) {
  const mpz_class r = to_mpz(curve.r);
  const mpz_class lambda = lambda_of(curve);
  std::vector<mpz_class> scalars = {0, 1, r - 1, r, r / 2, lambda, lambda + 1, r - lambda, sqrt(r)};
  for (const int bits : {32, 64, 127, 256, 640}) scalars.emplace_back((mpz_class(1) << bits) - 1);
  scalars.emplace_back(mpz_class(1) << 256);
  return scalars;
}

TEST(Splitter, HalvesAreShortAndAddUpOnEveryCurve) {
  Random random;
  for (const Curve* curve : built_in_curves()) {
    const mpz_class r = to_mpz(curve->r);
    const mpz_class lambda = lambda_of(*curve);
    EXPECT_EQ(to_mpz(curve->splitter.lambda()), lambda);
    std::vector<mpz_class> scalars = awkward_scalars(*curve);
    for (int i = 0; i < 640; ++i) {
      scalars.push_back(random.below(mpz_class(2) << i));
      scalars.push_back(random.below(r));
    }
    for (const mpz_class& k : scalars) {
      const auto [low, high] = curve->splitter.split(to_integer(k));
      ASSERT_EQ((value_of(low) + value_of(high) * lambda - k) % r, 0) << curve->name << " " << k;
      ASSERT_LE(std::max<mpz_class>(abs(value_of(low)), abs(value_of(high))), sqrt(r));
    }
  }
}

// Its points are known multiples of the generator, so a list's sum takes one reference product.
template <size_t Degree>
class ProductChecks {
 public:
  using P = Point<Degree>;
  using Native = NativePoint<Degree>;

  explicit ProductChecks(const Backend& backend)
      : curve_(backend.curve()), backend_(backend), points_(curve_) {
    for (const mpz_class& log : logs_) {
      const P point = multiple(log);
      // Every other one is in the backend's own form.
      const auto own = backend_.run(op::OnCurve<Degree>{}, {&point, 1})[0];
      pool_.push_back(pool_.size() % 2 == 0 ? own.value_or(point) : point);
    }
  }

  void multiplies_by_awkward_scalars() {
    const std::vector<mpz_class> scalars = awkward_scalars(curve_);
    for (const mpz_class& k : scalars) {
      add_term(1, k);
      close_list();
    }
    expect_sums();
  }

  void sums_lists_of_every_method() {
    const std::vector<mpz_class> awkward = awkward_scalars(curve_);
    for (const size_t length : {1, 0, 2, 15, 1, 16, 70}) {
      for (size_t i = 0; i < length; ++i) {
        const mpz_class k =
            i % 5 == 1 ? awkward[random_.index(awkward.size())] : random_.below(to_mpz(curve_.r));
        add_term(random_.index(pool_.size()), k);
      }
      close_list();
    }
    // All its buckets meet equal or opposite points at every step.
    for (size_t i = 0; i < 24; ++i) add_term(i % 3 == 2 ? 2 : 1, to_mpz(curve_.r) / 3);
    close_list();
    for (size_t i = 0; i < 20; ++i) add_term(1 + i % 2, 12345);
    close_list();
    for (size_t i = 0; i < 20; ++i) add_term(i % 2, i % 2 == 0 ? 7 : 0);
    close_list();
    expect_sums();
  }

  void sums_weights() {
    const std::array<uint64_t, 6> edges = {
        0, 1, uint64_t{1} << 32, ~uint64_t{0}, 0xffffffff, 0x8000000080000000};
    for (const size_t length : {1, 3, 23, 256}) {
      for (size_t i = 0; i < length; ++i) {
        Weight weight = Weight::from_bits(i % 3 == 1 ? edges[random_.index(6)] : random_.word());
        weight.negative = random_.index(2) == 1;
        add_split(random_.index(pool_.size()), weight);
      }
      close_list();
    }
    expect_sums();
  }

  // More lists, and a longer one, than a round holds. The tasks run in reverse.
  void sums_several_rounds() {
    for (size_t list = 0; list < 131; ++list) {
      for (size_t i = 0; i < (list == 5 ? 140'000 : 16); ++i)
        add_split(1 + (i + list) % 6, Weight{static_cast<uint32_t>(i % 251), 3});
      close_list();
    }
    expect_sums([](size_t count, const auto& part) {
      while (count > 0) part(--count);
    });
  }

  void takes_bit_planes_of_any_points() {
    std::vector<Native> pool = {P{}, multiple(5), points_.random_point(random_)};
    for (const unsigned prime : {3, 11, 13, 10069}) {
      if (points_.cofactor() % prime == 0) pool.push_back(points_.point_of_order(prime, random_));
    }
    const auto x_of = [&](const P& point) { return reference::from_residues(curve_, point.x); };
    const reference::Element omega = x_of(multiple(lambda_of(curve_))) / x_of(multiple(1));

    for (const int length : {12, 256}) {
      std::vector<Multiple<Degree>> terms;
      for (int i = 0; i < length; ++i) {
        Weight weight = Weight::from_bits(random_.word());
        weight.negative = random_.index(2) == 1;
        terms.push_back({&pool[random_.index(pool.size())], weight});
      }
      std::vector<P> expected(Weight::kHalfBits);
      for (const Native& native : pool) {
        const P point = native.plain();
        const P turned = {reference::to_residues<Degree>(omega * x_of(point)), point.y};
        for (int bit = 0; bit < Weight::kHalfBits; ++bit) {
          const auto [low, high] = times_in_plane(native, terms, bit);
          expected[bit] = points_.add(expected[bit], points_.add(points_.multiply(point, low),
                                                                 points_.multiply(turned, high)));
        }
      }
      const std::array lists = {std::span<const Multiple<Degree>>(terms)};
      EXPECT_EQ(plain(bit_planes<Degree>(backend_, lists).at(0)), expected);
    }
  }

  void sums_packed_points() {
    std::vector<std::vector<uint64_t>> packed;
    for (const Native& native : pool_) {
      const P point = native.plain();
      std::vector<uint64_t>& words = packed.emplace_back();
      for (const auto& coordinate : {point.x, point.y}) {
        for (const Integer& n : coordinate)
          words.insert(words.end(), &n.words[0], &n.words[kWordsInPackedResidue]);
      }
    }
    // Only the last are enough for affine additions.
    for (const auto& lengths : {std::vector{1, 1}, {0, 2}, {3, 0, 9}, {1, 0, 2, 1300, 13, 0, 1}}) {
      Lists<const uint64_t*> lists;
      std::vector<P> expected;
      for (const int length : lengths) {
        mpz_class log = 0;
        for (int i = 0; i < length; ++i) {
          const size_t chosen = random_.index(pool_.size());
          lists.add(packed[chosen].data());
          log += logs_[chosen];
        }
        lists.close();
        expected.push_back(multiple(log));
      }
      EXPECT_EQ(plain(backend_.run(op::PackedSum<Degree>{}, lists.views())), expected);
    }
  }

 private:
  [[nodiscard]] P multiple(const mpz_class& k) const {
    return points_.multiply(generator<Degree>(curve_), k % to_mpz(curve_.r));
  }

  void add_term(size_t point, const mpz_class& k) {
    lists_.add({&pool_[point], curve_.splitter.split(to_integer(k))});
    log_ += logs_[point] * k;
  }

  void add_split(size_t point, const SplitScalar& k) {
    lists_.add({&pool_[point], k});
    log_ += logs_[point] * (value_of(k.low) + value_of(k.high) * logs_[4]);
  }

  void close_list() {
    lists_.close();
    auto [known, is_new] = known_.try_emplace(std::exchange(log_, 0));
    if (is_new) known->second = multiple(known->first);
    expected_.push_back(known->second);
  }

  void expect_sums(const ParallelFor& parallel_for = nullptr) {
    EXPECT_EQ(plain(backend_.run(op::MultiScalar<Degree>{}, lists_.views(), parallel_for)),
              std::exchange(expected_, {}));
    lists_.clear();
  }

  // By the low halves of the scalars, and by the high ones.
  static std::pair<int, int> times_in_plane(const Native& point, const auto& terms, int bit) {
    const auto digit = [bit](const HalfScalar& half) {
      return static_cast<int>(half.magnitude[0] >> bit & 1) * (half.negative ? -1 : 1);
    };
    std::pair<int, int> times;
    for (const auto& [chosen, scalar] : terms) {
      if (chosen != &point) continue;
      times.first += digit(scalar.low);
      times.second += digit(scalar.high);
    }
    return times;
  }

  const Curve& curve_;
  const Backend& backend_;
  Points<Degree> points_;
  Random random_;
  std::vector<mpz_class> logs_ = {0, 1, -1, 2, lambda_of(curve_), random_.word(), random_.word()};
  std::vector<Native> pool_;
  Lists<Multiple<Degree>> lists_;
  mpz_class log_ = 0;
  std::map<mpz_class, P> known_;
  std::vector<P> expected_;
};

void in_both_groups(const Backend& backend, const auto& check) {
  ProductChecks<1> g1(backend);
  ProductChecks<2> g2(backend);
  check(g1);
  check(g2);
}

class ProductTest : public BackendTest {};

TEST_P(ProductTest, MultipliesByAwkwardScalars) {
  in_both_groups(backend(), [](auto& group) { group.multiplies_by_awkward_scalars(); });
}

TEST_P(ProductTest, SumsListsOfEveryMethod) {
  in_both_groups(backend(), [](auto& group) { group.sums_lists_of_every_method(); });
  in_both_groups(backend(), [](auto& group) { group.sums_weights(); });
}

TEST_P(ProductTest, TakesBitPlanesOfAnyPoints) {
  in_both_groups(backend(), [](auto& group) { group.takes_bit_planes_of_any_points(); });
}

INSTANTIATE_TEST_SUITE_P(Kernels, ProductTest, kernels_and_curves(), backend_name);

class PackedSumTest : public KernelTest {};

TEST_P(PackedSumTest, MeetsEqualOppositeAndInfinitePoints) {
  in_both_groups(backend_for(kernel(), bls12_381()),
                 [](auto& group) { group.sums_packed_points(); });
}

INSTANTIATE_TEST_SUITE_P(Kernels, PackedSumTest, ::testing::ValuesIn(kernels_and_model()),
                         kernel_name);

TEST(Products, TakeSeveralRounds) {
  ProductChecks<1>(backend_for(best_kernel(), bn254())).sums_several_rounds();
}

TEST(Products, ExistOnTheLargestCurve) {
  in_both_groups(backend_for(best_kernel(), *find_curve("bn638")),
                 [](auto& group) { group.sums_lists_of_every_method(); });
}

}  // namespace
}  // namespace pairlane::testing
