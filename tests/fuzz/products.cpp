// Multi-scalar products by Straus's method and by buckets, on a kernel of the fuzzer's choice. A
// few points and scalars stand in many places, so that equal and opposite ones meet. The points'
// logarithms are known, so a list's sum takes GMP one product.
#include "engine/batch/buckets.h"
#include "tests/fuzz/chosen_points.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/verifiers.h"

namespace pairlane::fuzz {
namespace {

template <size_t Degree>
class ProductCheck {
 public:
  using P = Point<Degree>;

  ProductCheck(Choices& choices, const Backend& backend)
      : choices_(choices),
        curve_(backend.curve()),
        backend_(backend),
        source_(PointSource<Degree>::of(curve_)) {}

  // The logarithms are a + b lambda, so one point may also be the image of another.
  void check_sums() {
    std::vector<mpz_class> logs(1 + choices_.below(4));
    for (mpz_class& log : logs) {
      log = choices_.between(-3, 3);
      P point = source_.multiple(log);
      const int turns = choices_.one_of({0, 0, 1, -1});
      point = source_.add(point, turned(source_.multiple(turns)));
      log += turns * lambda_of(curve_);
      add_point(point);
    }
    choose_lists();
    std::vector<P> expected;
    for (const auto list : lists_.views()) {
      mpz_class log = 0;
      for (const auto& [point, scalar] : list) {
        log += logs[point - points_.data()] * value_of(curve_, scalar);
      }
      expected.push_back(source_.multiple(log));
    }
    // The operation itself takes buckets only for long lists.
    const auto found = choices_.flag()
                           ? sum_by_buckets<Degree>(backend_, lists_.views(), in_reverse)
                           : backend_.run(op::MultiScalar<Degree>{}, lists_.views(), in_reverse);
    require(plain(found) == expected, "multi-scalar products agree with GMP");
  }

  // The screen for subgroups takes these of any points of the curve.
  void check_planes() {
    for (size_t left = 1 + choices_.below(4); left > 0; --left) {
      add_point(source_.choose(choices_).point);
    }
    const size_t first_bit = choices_.byte();
    choose_lists();
    const auto planes = bit_planes<Degree>(backend_, lists_.views(), in_reverse);
    require(planes.size() == lists_.size(), "each list has its planes");
    for (size_t i = 0; i < planes.size(); ++i) {
      // The one after the last must be empty.
      const size_t bit = (first_bit + i) % (planes[i].size() + 1);
      const P found = bit < planes[i].size() ? planes[i][bit].plain() : P{};
      require(found == plane_of(lists_[i], static_cast<int>(bit)), "bit planes agree with GMP");
    }
  }

 private:
  // Enough for buckets in the widest register.
  static constexpr size_t kMostTerms = 100;

  // Plain, or in the backend's own form.
  void add_point(const P& point) {
    points_.emplace_back(point);
    if (!choices_.flag()) return;
    points_.back() = backend_.run(op::OnCurve<Degree>{}, {&point, 1})[0].value_or(point);
  }

  // By the automorphism that multiplies the subgroup by lambda.
  [[nodiscard]] P turned(const P& point) const {
    static std::map<const Curve*, reference::Element> omegas;
    const auto x_of = [&](const P& any) { return reference::from_residues(curve_, any.x); };
    auto [omega, is_new] = omegas.try_emplace(&curve_);
    if (is_new)
      omega->second = x_of(source_.multiple(lambda_of(curve_))) / x_of(source_.multiple(1));
    return {reference::to_residues<Degree>(omega->second * x_of(point)), point.y};
  }

  SplitScalar choose_scalar() {
    const size_t kind = choices_.below(4);
    if (kind == 0) return choose_weight(choices_);
    if (kind == 1) {
      return {HalfScalar::of(choices_.between(-9, 9)), HalfScalar::of(choices_.between(-9, 9))};
    }
    const Integer limit = kind == 2 ? curve_.r : to_integer(mpz_class(1) << 256);
    return curve_.splitter.split(to_integer(choose_below(choices_, limit)));
  }

  void choose_lists() {
    std::vector<SplitScalar> scalars(1 + choices_.below(4));
    for (SplitScalar& scalar : scalars) scalar = choose_scalar();
    const uint64_t drift = choices_.byte();  // So a short input can fill many buckets.
    size_t terms = 0;
    for (size_t lists = 1 + choices_.below(9); lists > 0; --lists) {
      const size_t length = choices_.flag() ? choices_.below(kMostTerms) : choices_.below(4);
      for (size_t i = 0; i < length && terms < kMostTerms; ++i, ++terms) {
        const size_t chosen = choices_.byte() + i;
        SplitScalar scalar = scalars[chosen / points_.size() % scalars.size()];
        scalar.low.magnitude[0] ^= terms * drift;
        lists_.add({&points_[chosen % points_.size()], scalar});
      }
      lists_.close();
    }
  }

  [[nodiscard]] P plane_of(std::span<const Multiple<Degree>> list, int bit) const {
    const auto digit = [bit](const HalfScalar& half) {
      return static_cast<int>(half.magnitude.at(bit / 64) >> bit % 64 & 1) *
             (half.negative ? -1 : 1);
    };
    P sum;
    for (const NativePoint<Degree>& native : points_) {
      int low = 0;
      int high = 0;
      for (const auto& [point, scalar] : list) {
        if (point != &native) continue;
        low += digit(scalar.low);
        high += digit(scalar.high);
      }
      sum = source_.add(sum, source_.multiply(native.plain(), low));
      sum = source_.add(sum, source_.multiply(turned(native.plain()), high));
    }
    return sum;
  }

  Choices& choices_;
  const Curve& curve_;
  const Backend& backend_;
  const PointSource<Degree>& source_;
  std::vector<NativePoint<Degree>> points_;
  Lists<Multiple<Degree>> lists_;
};

template <size_t Degree>
void check_products(Choices& choices, const Backend& backend) {
  ProductCheck<Degree> check(choices, backend);
  if (choices.below(4) == 3) {
    check.check_planes();
  } else {
    check.check_sums();
  }
}

}  // namespace

void fuzz_products(ByteView input) {
  static const std::vector<const Kernel*> kKernels = native_kernels();
  Choices choices(input);
  const Kernel& kernel = *choices.among(kKernels);
  const Curve& curve = *find_curve(choices.one_of({"bls12-381", "bls12-381", "bn254", "bn158"}));
  if (!offers(kernel, curve)) return;
  const auto check = choices.flag() ? &check_products<2> : &check_products<1>;
  check(choices, backend_for(kernel, curve));
}

}  // namespace pairlane::fuzz
