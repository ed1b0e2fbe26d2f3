// The maps to curves, on a kernel of the fuzzer's choice, against RFC 9380 on GMP's integers.
#include "tests/engine/reference_maps.h"
#include "tests/fuzz/chosen_points.h"
#include "tests/fuzz/targets.h"

namespace pairlane::fuzz {
namespace {

template <size_t Degree>
class MapCheck {
 public:
  using P = Point<Degree>;
  using Number = reference::Element;

  MapCheck(Choices& choices, const Backend& backend)
      : choices_(choices),
        curve_(backend.curve()),
        backend_(backend),
        source_(PointSource<Degree>::of(curve_)),
        last_(curve_, 1) {}

  void run() {
    const size_t kind = choices_.below(curve_.family == CurveFamily::kBls12 ? 4 : 2);
    const bool single = kind == 1;
    const bool together = kind == 2 && backend_.width() > 1;
    std::vector<FieldHash<Degree>> hashes(1 + choices_.below(together ? backend_.width() / 2 : 10));
    std::vector<P> expected;
    for (FieldHash<Degree>& hash : hashes) {
      const Number first = choose_element();
      const Number second = choose_element();
      hash = {unreduced(first), unreduced(second)};
      expected.push_back(source_.add(mapped(first), single ? P{} : mapped(second)));
    }
    const auto found = together ? lifted_together(hashes)
                                : backend_.run(op::MapToCurve<Degree>{.single = single}, hashes);
    require(plain(found) == expected, "maps agree with GMP");
    if (kind != 3) return;

    const size_t checked = choices_.below(found.size());
    require(backend_.run(op::ClearCofactor<Degree>{}, found).at(checked).plain() ==
                source_.multiply(expected[checked], reference::effective_cofactor<Degree>()),
            "clearing the cofactor agrees with GMP");
  }

 private:
  [[nodiscard]] P mapped(const Number& u) const {
    if constexpr (Degree == 1) {
      if (curve_.family == CurveFamily::kBn) return reference::svdw(u);
    }
    return reference::sswu<Degree>(u);
  }

  // No fuzzer would find the inputs at which a denominator vanishes, or two whose points have one
  // x.
  Number choose_element() {
    const Number z = curve_.family == CurveFamily::kBn
                         ? Number(curve_, 4)
                         : reference::from_residues(curve_, reference::sswu_constants<Degree>().z);
    const size_t kind = choices_.below(16);
    if (kind == 0) last_ = last_ + Number(curve_, 1, Degree - 1);
    if (kind == 2) last_ = -1 * last_;
    if (kind == 3) last_ = inverse(z * last_);
    if (kind == 4) last_ = square_root(-1 * inverse(z), Degree).value_or(last_);
    if (kind == 5) last_ = Number(curve_, reference::into_the_isogenys_kernel().re);
    if (kind >= 6) {
      const mpz_class real = choose_residue(choices_, curve_);
      last_ = Number(curve_, real, Degree == 2 ? choose_residue(choices_, curve_) : 0);
    }
    return last_;
  }

  // As hash_to_field leaves it.
  Residues<Degree> unreduced(const Number& u) {
    const mpz_class p = to_mpz(curve_.p);
    const mpz_class limit = mpz_class(1) << (curve_.family == CurveFamily::kBn ? 384 : 512);
    Residues<Degree> residues = reference::to_residues<Degree>(u);
    for (Integer& residue : residues) {
      if (!choices_.flag()) continue;
      const mpz_class room = (limit - 1 - to_mpz(residue)) / p + 1;
      residue = to_integer(to_mpz(residue) + p * choose_below(choices_, to_integer(room)));
    }
    return residues;
  }

  template <size_t Of>
  static bool is_odd(const Curve& /*curve*/, const Residues<Of>& y) {
    return (y[0] == Integer{} ? y.back() : y[0]).bit(0);
  }

  template <size_t Of>
  std::vector<typename op::RecoverY<Of>::Item> choose_abscissas() {
    std::vector<typename op::RecoverY<Of>::Item> items(choices_.below(backend_.width() / 2 + 1));
    for (auto& [x, sign] : items) {
      for (Integer& residue : x) residue = to_integer(choose_residue(choices_, curve_));
      sign = choices_.flag();
    }
    return items;
  }

  template <size_t Of>
  void require_roots(const auto& items, const auto& found) const {
    ResultsOf<op::RecoverY<Of>> expected;
    for (const auto& [x, sign] : items) {
      const auto y = square_root(PointSource<Of>::of(curve_).y_squared(x), Of);
      expected.emplace_back();
      if (!y) continue;
      const Number signed_y = reference::with_sign_of(Number(curve_, sign ? 1 : 0), *y);
      expected.back() = Point<Of>{x, reference::to_residues<Of>(signed_y)};
    }
    require(found == expected, "the roots beside a map agree with GMP");
  }

  std::vector<NativePoint<Degree>> lifted_together(std::span<const FieldHash<Degree>> hashes) {
    using Lift = op::LiftTogether<Degree>;
    const auto g1 = choose_abscissas<1>();
    const auto g2 = choose_abscissas<2>();
    const std::array item = {typename Lift::Item{g1, g2, hashes}};
    const auto found = backend_.run(Lift{{is_odd<1>}, {is_odd<2>}}, item).at(0);
    require_roots<1>(g1, found.g1);
    require_roots<2>(g2, found.g2);
    return found.hashes;
  }

  Choices& choices_;
  const Curve& curve_;
  const Backend& backend_;
  const PointSource<Degree>& source_;
  Number last_;
};

}  // namespace

void fuzz_maps(ByteView input) {
  static const std::vector<const Kernel*> kKernels = native_kernels();
  Choices choices(input);
  const Kernel& kernel = *choices.among(kKernels);
  const size_t group = choices.below(3);
  const Curve& curve = group == 2 ? bn254() : bls12_381();
  if (!offers(kernel, curve)) return;
  if (group == 1) {
    MapCheck<2>(choices, backend_for(kernel, curve)).run();
  } else {
    MapCheck<1>(choices, backend_for(kernel, curve)).run();
  }
}

}  // namespace pairlane::fuzz
