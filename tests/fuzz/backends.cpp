// The batch operations of every kernel in every mode, and of the model of AVX-512, on points of the
// fuzzer's choice: against GMP, or where that would be slow, against the scalar kernel.
#include "dispatch/model_kernel.h"
#include "engine/batch/backend.h"
#include "tests/fuzz/arithmetic.h"
#include "tests/fuzz/chosen_points.h"
#include "tests/fuzz/targets.h"

namespace pairlane::fuzz {
namespace {

constexpr size_t kMostItems = 10;  // More than the widest register holds.

const Backend& scalar_backend(const Curve& curve) {
  return backend_for(*find_kernel("scalar"), curve);
}

template <size_t Degree>
Residues<Degree> choose_residues(Choices& choices, const Curve& curve) {
  Residues<Degree> residues;
  for (Integer& residue : residues) residue = to_integer(choose_residue(choices, curve));
  return residues;
}

template <size_t Degree>
class GroupCheck {
 public:
  using P = Point<Degree>;
  using Natives = std::vector<NativePoint<Degree>>;

  GroupCheck(Choices& choices, const Backend& backend)
      : choices_(choices),
        curve_(backend.curve()),
        backend_(backend),
        source_(PointSource<Degree>::of(curve_)) {}

  void run() {
    const size_t kind = choices_.below(curve_.family == CurveFamily::kBls12 ? 5 : 3);
    if (kind == 0) check_membership();
    if (kind == 1) check_sums();
    if (kind == 2) check_weighted_sums();
    if (kind == 3) check_roots();
    if (kind == 4) check_maps();
  }

 private:
  size_t choose_count() { return 1 + choices_.below(kMostItems); }
  // The methods change with the length.
  size_t choose_length() { return choices_.flag() ? choices_.byte() : choices_.below(4); }

  void check_membership() {
    std::vector<P> points;
    std::vector<bool> members;
    for (size_t count = choose_count(); count > 0; --count) {
      const auto [point, in_subgroup, log] = source_.choose(choices_);
      if (point.is_infinity()) continue;
      points.push_back(point);
      members.push_back(in_subgroup);
    }
    require(
        backend_.run(op::InSubgroup<Degree>{}, Natives(points.begin(), points.end())) == members,
        "exactly the members are in the subgroup");

    std::vector<bool> on_curve;
    for (P& point : points) {
      if (choices_.flag())
        point.y[choices_.below(Degree)] = choose_residues<1>(choices_, curve_)[0];
      on_curve.push_back(source_.contains(point));
    }
    const auto is_found = [](const auto& found, bool expected) {
      return found.has_value() == expected;
    };
    require(std::ranges::equal(backend_.run(op::OnCurve<Degree>{}, points), on_curve, is_found),
            "exactly the solutions are on the curve");
  }

  void check_sums() {
    std::vector<P> pool(1 + choices_.below(4));
    for (P& point : pool) point = source_.choose(choices_).point;
    for (size_t i = pool.size(); i-- > 0;) pool.push_back(source_.multiply(pool[i], -1));

    Lists<NativePoint<Degree>> lists;
    std::vector<P> expected(choose_count());
    for (P& sum : expected) {
      std::vector<size_t> times(pool.size());
      for (size_t left = choose_length(); left > 0; --left) {
        const size_t chosen = (choices_.byte() + left) % pool.size();
        lists.add(pool[chosen]);
        ++times[chosen];
      }
      lists.close();
      for (size_t i = 0; i < pool.size(); ++i) {
        sum = source_.add(sum, source_.multiply(pool[i], times[i]));
      }
    }
    require(plain(backend_.run(op::Sum<Degree>{}, lists.views())) == expected,
            "sums agree with GMP");
  }

  void check_weighted_sums() {
    const mpz_class r = to_mpz(curve_.r);
    const mpz_class lambda = -to_mpz(curve_.p) * to_mpz(curve_.p) % r;
    std::vector<mpz_class> logs(1 + choices_.below(4));
    Natives pool;
    for (mpz_class& log : logs) {
      log = choices_.between(-8, 8);
      pool.emplace_back(source_.multiple(log));
    }

    Lists<Multiple<Degree>> lists;
    std::vector<mpz_class> sums(choose_count());
    uint64_t bits = 0;
    for (mpz_class& sum : sums) {
      for (size_t left = choose_length(); left > 0; --left) {
        const size_t chosen = (choices_.byte() + left) % pool.size();
        // A long list needs no long input.
        bits = choices_.flag() ? choices_.number(8) : bits * 0x9e3779b97f4a7c15;
        const Weight weight = Weight::from_bits(bits);
        lists.add({&pool[chosen], weight});
        sum += logs[chosen] * (weight.low + weight.high * lambda);
      }
      lists.close();
    }
    const Natives found = backend_.run(op::MultiScalar<Degree>{}, lists.views());
    require(found == scalar_backend(curve_).run(op::MultiScalar<Degree>{}, lists.views()),
            "weighted sums agree with the scalar kernel");
    const size_t checked = choices_.below(sums.size());
    require(found[checked] == source_.multiple(sums[checked] % r), "weighted sums agree with GMP");
  }

  void check_roots() {
    const auto any_sign = [](const Curve& /*curve*/, const Residues<Degree>& y) {
      return y[0].bit(0);
    };
    std::vector<typename op::RecoverY<Degree>::Item> items(choose_count());
    for (auto& item : items) item.x = choose_residues<Degree>(choices_, curve_);
    const auto found = backend_.run(op::RecoverY<Degree>{any_sign}, items);
    for (size_t i = 0; i < items.size(); ++i) {
      const auto& point = found[i];
      require(point ? source_.contains({items[i].x, point->plain().y})
                    : !source_.has_point_at(items[i].x),
              "y is found exactly where there is one");
    }
  }

  void check_maps() {
    std::vector<FieldHash<Degree>> hashes(choose_count());
    for (FieldHash<Degree>& hash : hashes) {
      for (Residues<Degree>& half : hash) {
        for (Integer& number : half) {
          const mpz_class excess = from_big_endian(choices_.bytes(choices_.below(17)));
          number = to_integer(choose_residue(choices_, curve_) + excess * to_mpz(curve_.p));
        }
      }
    }
    const Backend& scalar = scalar_backend(curve_);
    const Natives mapped = backend_.run(op::MapToCurve<Degree>{}, hashes);
    const Natives cleared = backend_.run(op::ClearCofactor<Degree>{}, mapped);
    require(mapped == scalar.run(op::MapToCurve<Degree>{}, hashes) &&
                cleared == scalar.run(op::ClearCofactor<Degree>{}, mapped),
            "hashes agree with the scalar kernel");
    const std::vector<P> found = plain(cleared);
    const P& checked = choices_.among(found);
    require(checked.is_infinity() || (source_.contains(checked) && source_.in_subgroup(checked)),
            "a hash lies in the subgroup");
  }

  Choices& choices_;
  const Curve& curve_;
  const Backend& backend_;
  const PointSource<Degree>& source_;
};

template <size_t Degree>
void check_group(Choices& choices, const Backend& backend) {
  GroupCheck<Degree>(choices, backend).run();
}

// A product of e(a g1, b g2) is a power of e(g1, g2), which tests/engine has known answers for.
void check_pairings(Choices& choices, const Backend& backend) {
  const Curve& curve = backend.curve();
  const Exponent exponent = choices.one_of({Exponent::kFast, Exponent::kExact});
  const Coordinates coordinates = choices.one_of(
      {Coordinates::kAuto, Coordinates::kProjective, Coordinates::kJacobian, Coordinates::kAffine});
  const PointPair generators = {curve.g1, curve.g2};
  std::vector<Gt> base = miller_values(scalar_backend(curve), {&generators, 1});
  base = scalar_backend(curve).run(op::FinalExponentiation{exponent}, base);

  Lists<NativePair> lists;
  std::vector<Gt> expected(1 + choices.below(kMostItems));
  for (Gt& value : expected) {
    int log = 0;
    for (size_t left = choices.below(6); left > 0; --left) {
      const int a = choices.between(-4, 4);
      const int b = choices.between(-4, 4);
      lists.add({PointSource<1>::of(curve).multiple(a), PointSource<2>::of(curve).multiple(b)});
      log += a * b;
    }
    lists.close();
    reference::Sextic power = reference::power(reference::from_gt(curve, base[0]), std::abs(log));
    // In GT the inverse is the conjugate, which takes w to -w.
    for (size_t i = 1; i < power.size() && log < 0; i += 2) power[i] = -1 * power[i];
    value = to_gt(power);
  }
  std::vector<Gt> found = backend.run(op::MillerProduct{coordinates}, lists.views());
  found = backend.run(op::FinalExponentiation{exponent}, found);
  require(found == expected, "the pairing is bilinear");
}

// Sparse values lie in subfields, and so reach the special cases of the final exponentiation.
void check_target_field(Choices& choices, const Backend& backend) {
  const Curve& curve = backend.curve();
  std::vector<Gt> values(1 + choices.below(kMostItems));
  reference::Sextic product = reference::sextic_one(curve);
  for (Gt& value : values) {
    for (size_t left = choices.below(13); left > 0; --left) {
      Integer& residue = value[choices.below(value.size())];
      residue = to_integer(choose_residue(choices, curve));
    }
    if (value == Gt{}) value = kGtOne;
    product = product * reference::from_gt(curve, value);
  }
  require(backend.run(op::Product{}, std::array{std::span<const Gt>(values)}) ==
              std::vector{to_gt(product)},
          "products agree with GMP");

  const Exponent exponent = choices.one_of({Exponent::kFast, Exponent::kExact});
  const op::FinalExponentiation raise = {exponent};
  require(backend.run(raise, values) == scalar_backend(curve).run(raise, values),
          "final exponentiations agree with the scalar kernel");
}

std::vector<const Kernel*> kernels_and_models() {
  std::vector<const Kernel*> kernels = native_kernels();
  kernels.insert(kernels.begin(), {&avx512::model_kernel(), &avx512::horizontal_model_kernel()});
  return kernels;
}

}  // namespace

void fuzz_backends(ByteView input) {
  static const std::vector<const Kernel*> kKernels = kernels_and_models();
  Choices choices(input);
  if (choices.below(16) == 0) {
    check_eta_pairing(choices);
    return;
  }
  const Kernel& kernel = *choices.among(kKernels);
  const Curve& curve = *find_curve(choices.one_of({"bls12-381", "bn254", "bn254n", "bn158"}));
  if (!offers(kernel, curve)) return;
  const auto check =
      choices.one_of({check_group<1>, check_group<2>, check_pairings, check_target_field});
  check(choices, backend_for(kernel, curve));
}

}  // namespace pairlane::fuzz
