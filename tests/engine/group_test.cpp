// The batch operations on G1 and G2 against textbook arithmetic.
#include <gtest/gtest.h>

#include <utility>

#include "groups/plain_elements.h"
#include "groups/point_codec.h"
#include "tests/engine/reference_maps.h"
#include "tests/kernels.h"

namespace pairlane::testing {
namespace {

using reference::Element;
using reference::from_residues;
using reference::Points;
using reference::Random;
using reference::to_residues;

template <size_t Degree>
class GroupChecks {
 public:
  using P = Point<Degree>;
  using Native = NativePoint<Degree>;

  explicit GroupChecks(const Backend& backend)
      : curve_(backend.curve()), backend_(backend), lanes_(backend.lanes()), points_(curve_) {}

  void tells_points_on_the_curve() {
    P off = member();
    off.y[0].words[0] ^= 1;
    std::vector<P> strangers = {off, P{}};
    if (Degree == 2) {
      // These leave the real part of y^2 right, and then its imaginary part.
      P& conjugate = strangers.emplace_back(member());
      conjugate.y.back() = curve_.p - conjugate.y.back();
      std::ranges::reverse(strangers.emplace_back(member()).y);
    }
    expect_in_every_lane(strangers, [&](const std::vector<P>& batch) {
      std::vector<bool> kept;
      for (const auto& found : backend_.run(op::OnCurve<Degree>{}, batch)) {
        EXPECT_TRUE(!found || found->plain() == batch[kept.size()]);
        kept.push_back(found.has_value());
      }
      return kept;
    });
  }

  void tells_members_of_the_subgroup() {
    std::vector<P> strangers = small_order_points();
    for (size_t i = strangers.size(); i-- > 0;)
      strangers.push_back(points_.add(strangers[i], member()));
    if (points_.cofactor() != 1) {
      strangers.push_back(points_.random_point(random_));
      strangers.push_back(points_.multiply(strangers.back(), to_mpz(curve_.r)));
    }
    expect_in_every_lane(strangers, [&](const auto& batch) {
      return backend_.run(op::InSubgroup<Degree>{}, in_mixed_forms(batch));
    });
    EXPECT_TRUE(backend_.run(op::InSubgroup<Degree>{}, in_mixed_forms({multiple(1)}))[0]);
  }

  void sums_lists_with_equal_opposite_and_infinite_points() {
    std::vector<P> pool = small_order_points();
    pool.insert(pool.end(), {P{}, member(), member(), points_.random_point(random_)});
    for (size_t i = pool.size(); i-- > 0;) pool.push_back(negated(curve_, pool[i]));

    const std::vector<Native> natives = in_mixed_forms(pool);
    Lists<Native> lists;
    std::vector<P> expected;
    for (size_t i = 0; i < 150; ++i) {
      P sum;
      for (size_t k = i == 7 ? 300 : i % 5; k > 0; --k) {
        const size_t chosen = random_.index(pool.size());
        lists.add(natives[chosen]);
        sum = points_.add(sum, pool[chosen]);
      }
      lists.close();
      expected.push_back(sum);
    }
    EXPECT_EQ(plain(backend_.run(op::Sum<Degree>{}, lists.views())), expected);
  }

  void recovers_y() {
    std::vector<Residues<Degree>> given(3 * lanes_ + 9);
    for (auto& x : given) x = to_residues<Degree>(random_.element(curve_, Degree));
    given[0] = {};
    if (Degree == 2) {
      // Where x^3 + b is real, its root is real or imaginary: the half sum's special case.
      for (size_t i = 1; i < 9; ++i) given[i] = to_residues<Degree>(x_with_real_y_squared());
    }
    const auto is_odd = [](const Curve& /*curve*/, const Residues<Degree>& y) {
      return (y[0] == Integer{} ? y.back() : y[0]).bit(0);
    };
    std::vector<typename op::RecoverY<Degree>::Item> items;
    items.reserve(given.size());
    for (const auto& x : given) items.push_back({x, random_.index(2) == 1});
    const auto found = backend_.run(op::RecoverY<Degree>{is_odd}, items);
    for (size_t i = 0; i < given.size(); ++i) {
      const Element x = from_residues(curve_, given[i]);
      ASSERT_EQ(found[i].has_value(), square_root(x * x * x + points_.b(), Degree).has_value())
          << i;
      if (!found[i]) continue;
      const P point = found[i]->plain();
      const Element y = from_residues(curve_, point.y);
      EXPECT_EQ(point.x, given[i]);
      EXPECT_EQ(y * y, x * x * x + points_.b()) << i;
      EXPECT_EQ(is_odd(curve_, point.y), items[i].sign) << i;
    }
  }

  void maps_to_the_group() {
    const Element u = random_.element(curve_, Degree);
    const Element zero(curve_, 0);
    const auto of = to_residues<Degree>;
    std::vector<FieldHash<Degree>> hashes = {{of(zero), of(u)},
                                             {of(u), of(u)},
                                             {of(u), of(zero - u)},
                                             {of({curve_, 0, Degree - 1}), of({curve_, 1})}};
    // The other input at which the map's denominator vanishes.
    const Element z = from_residues(curve_, reference::sswu_constants<Degree>().z);
    if (const auto pole = square_root(zero - inverse(z), Degree))
      hashes.push_back({of(*pole), of(u)});
    if constexpr (Degree == 1) {
      const Residues<1> lost = of(reference::into_the_isogenys_kernel());
      ASSERT_TRUE(sswu(lost).is_infinity());
      hashes.push_back({lost, of(u)});
      hashes.push_back({lost, lost});
    }
    for (int i = 0; i < 5; ++i) {
      for (auto& half : hashes.emplace_back()) {
        const mpz_class limit = mpz_class(1) << 512;
        for (Integer& n : half) n = to_integer(i == 0 ? limit - 1 : random_.below(limit));
      }
    }

    std::vector<P> sums;
    std::vector<P> expected;
    for (const auto& [first, second] : hashes) {
      sums.push_back(points_.add(sswu(first), sswu(second)));
      expected.push_back(points_.multiply(sums.back(), reference::effective_cofactor<Degree>()));
    }
    EXPECT_EQ(plain(backend_.run(op::MapToCurve<Degree>{}, hashes)), sums);
    std::vector<P> firsts;
    for (const auto& hash : hashes) firsts.push_back(sswu(hash[0]));
    EXPECT_EQ(plain(backend_.run(op::MapToCurve<Degree>{.single = true}, hashes)), firsts);
    // So few have both their maps in one register.
    for (size_t i = 0; i + lanes_ / 2 <= hashes.size(); ++i) {
      const auto few = std::span(hashes).subspan(i, lanes_ / 2);
      EXPECT_TRUE(std::ranges::equal(plain(backend_.run(op::MapToCurve<Degree>{}, few)),
                                     std::span(sums).subspan(i, few.size())));
    }
    for (size_t shift = 0; shift < lanes_; ++shift) {
      const auto mapped = backend_.run(op::MapToCurve<Degree>{}, hashes);
      EXPECT_EQ(plain(backend_.run(op::ClearCofactor<Degree>{}, mapped)), expected);
      std::ranges::rotate(hashes, hashes.begin() + 1);
      std::ranges::rotate(expected, expected.begin() + 1);
    }
    if (lanes_ > 1) check_lifting_together(hashes);
  }

 private:
  // With each list at each length, and with points that exist beside points that do not.
  void check_lifting_together(std::span<const FieldHash<Degree>> hashes) {
    const op::LiftTogether<Degree> lift = {
        {[](const Curve&, const Residues<1>& y) { return y[0].bit(0); }},
        {[](const Curve&, const Residues<2>& y) { return y[0].bit(0); }}};
    const size_t lengths = lanes_ / 2 + 1;
    size_t missing = 0;
    for (size_t i = 0; i < lengths * lengths + hashes.size(); ++i) {
      std::vector<op::RecoverY<1>::Item> g1(i % lengths);
      std::vector<op::RecoverY<2>::Item> g2(i / lengths % lengths);
      const auto number = [&] { return to_integer(random_.below(to_mpz(curve_.p))); };
      for (auto& item : g1) item = {{number()}, number().bit(0)};
      for (auto& item : g2) item = {{number(), number()}, number().bit(0)};
      auto some = hashes.subspan(i % hashes.size());
      some = some.first(std::min(some.size(), (i + i / lengths + 1) % lengths));

      const std::array item = {typename op::LiftTogether<Degree>::Item{g1, g2, some}};
      const auto found = backend_.run(lift, item).at(0);
      EXPECT_EQ(found.g1, backend_.run(lift.g1, g1));
      EXPECT_EQ(found.g2, backend_.run(lift.g2, g2));
      EXPECT_EQ(found.hashes, backend_.run(op::MapToCurve<Degree>{}, some));
      missing += std::ranges::count_if(found.g1, [](const auto& point) { return !point; });
    }
    EXPECT_GT(missing, 0);
  }

  [[nodiscard]] P multiple(const mpz_class& k) const {
    return points_.multiply(generator<Degree>(curve_), k % to_mpz(curve_.r));
  }
  P member() { return multiple(random_.below(1 << 20) + 1); }

  // Each is plain, or in this backend's form, or in another's.
  std::vector<Native> in_mixed_forms(const std::vector<P>& points) {
    const std::array makers = {&backend_, &backend_, &backend_for(*find_kernel("scalar"), curve_)};
    std::vector<Native> natives(points.begin(), points.end());
    for (size_t i = 0; i < points.size(); ++i) {
      const size_t maker = random_.index(makers.size() + 1);
      if (maker == makers.size()) continue;
      natives[i] = makers[maker]->run(op::OnCurve<Degree>{}, {&points[i], 1})[0].value_or(P{});
    }
    return natives;
  }

  std::vector<P> small_order_points() {
    std::vector<P> found;
    for (const unsigned prime : {3, 11, 13, 23, 2713, 10069, 10177}) {
      if (points_.cofactor() % prime == 0) found.push_back(points_.point_of_order(prime, random_));
    }
    return found;
  }

  // Each stranger fails the test wherever it stands, and the members beside it pass.
  void expect_in_every_lane(const std::vector<P>& strangers, const auto& test) {
    std::vector<P> members(lanes_ + 1);
    for (P& point : members) point = member();
    for (const P& stranger : strangers) {
      for (size_t place = 0; place < members.size(); ++place) {
        std::vector<P> batch = members;
        std::vector<bool> expected(batch.size(), true);
        batch[place] = stranger;
        expected[place] = false;
        EXPECT_EQ(test(batch), expected);
      }
    }
  }

  Element x_with_real_y_squared() {
    for (;;) {
      const Element im = random_.element(curve_, 1);
      const Element b_im(curve_, points_.b().im);
      if (const auto re = square_root((im * im * im - b_im) / (3 * im), 1))
        return {curve_, re->re, im.re};
    }
  }

  [[nodiscard]] P sswu(const Residues<Degree>& u) const {
    return reference::sswu<Degree>(from_residues(curve_, u));
  }

  const Curve& curve_;
  const Backend& backend_;
  size_t lanes_;
  Points<Degree> points_;
  Random random_;
};

class GroupTest : public BackendTest {
 protected:
  static void in_both_groups(const auto& check) {
    GroupChecks<1> g1(backend());
    GroupChecks<2> g2(backend());
    check(g1);
    check(g2);
  }
};

TEST_P(GroupTest, TellsPointsOnTheCurve) {
  in_both_groups([](auto& group) { group.tells_points_on_the_curve(); });
}

TEST_P(GroupTest, TellsMembersOfTheSubgroup) {
  in_both_groups([](auto& group) { group.tells_members_of_the_subgroup(); });
}

#ifdef __x86_64__
// While they are in use, the caller's SSE code runs several times slower on some CPUs.
TEST_P(GroupTest, LeavesTheUpperHalvesOfTheRegistersClear) {
  const auto in_use = [] {
    unsigned states = 0;
    asm volatile("xgetbv" : "=a"(states) : "c"(1) : "edx");
    return (states & 4) != 0;
  };
  // All of these CPUs can tell.
  if (!__builtin_cpu_supports("avx512f") || in_use()) GTEST_SKIP() << "this CPU cannot tell";
  const std::vector<NativeG1> points(2 * lanes(), curve().g1);
  const std::vector<bool> members = backend().run(op::InSubgroup<1>{}, points);
  EXPECT_FALSE(in_use());
}
#endif

TEST_P(GroupTest, SumsListsWithEqualOppositeAndInfinitePoints) {
  in_both_groups([](auto& group) { group.sums_lists_with_equal_opposite_and_infinite_points(); });
}

INSTANTIATE_TEST_SUITE_P(Kernels, GroupTest, kernels_and_curves(), backend_name);

class Bls12GroupTest : public KernelTest {
 protected:
  static const Backend& backend() { return backend_for(kernel(), bls12_381()); }
};

TEST_P(Bls12GroupTest, RecoversY) {
  GroupChecks<1>(backend()).recovers_y();
  GroupChecks<2>(backend()).recovers_y();
}

TEST_P(Bls12GroupTest, MapsEverySpecialInputInEveryLane) {
  GroupChecks<1>(backend()).maps_to_the_group();
  GroupChecks<2>(backend()).maps_to_the_group();
}

INSTANTIATE_TEST_SUITE_P(Kernels, Bls12GroupTest, ::testing::ValuesIn(kernels_and_model()),
                         kernel_name);

TEST(Subgroups, TheLongTestForG2AgreesWithTheShort) {
  ASSERT_TRUE(bn254().short_g2_test);
  static Curve curve = bn254();  // It stays bound.
  curve.short_g2_test = false;
  GroupChecks<2>(*best_kernel().bind(curve)).tells_members_of_the_subgroup();
}

}  // namespace
}  // namespace pairlane::testing
