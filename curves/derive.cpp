#include "curves/derive.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "curves/bn.h"
#include "curves/conditions.h"
#include "curves/error.h"
#include "curves/verify.h"

namespace pairlane::curves {
namespace {

using Small = std::array<int, 2>;  // An element of Fp2, by its small coefficients.

// A choice in Definition 1 of Pereira et al. Since b is the norm of xi, a curve with r points has a
// sound tower and a D-type twist (their Lemma 2 and Theorem 1), and each has an evident point.
struct FriendlyForm {
  Small xi;
  Small curve_point;                 // x and y.
  std::array<Small, 2> twist_point;  // Likewise.

  [[nodiscard]] int b() const { return xi[0] * xi[0] + xi[1] * xi[1]; }
};

// b = c^4 + d^6
FriendlyForm first_form(int c, int d) {
  return {{c * c, d * d * d}, {-d * d, c * c}, {{{0, -d}, {c, 0}}}};
}

// b = c^6 + 4d^4
FriendlyForm second_form(int c, int d) {
  return {{c * c * c, 2 * d * d}, {-c * c, 2 * d * d}, {{{-c, 0}, {d, -d}}}};
}

// First come the paper's own choices, for which a product with xi takes only shifts and additions,
// in the one order that gives both its Table 1 and its Example 3. The others follow by b.
std::vector<FriendlyForm> friendly_forms() {
  std::vector<FriendlyForm> others;
  for (int c = 1; c * c < kMaxXiSize; ++c) {
    for (int d = 1; d * d < kMaxXiSize; ++d) {
      for (const FriendlyForm& form : {first_form(c, d), second_form(c, d)}) {
        if (xi_size(-1, form.xi) <= kMaxXiSize) others.push_back(form);
      }
    }
  }
  std::ranges::sort(others, {}, [](const FriendlyForm& form) {
    return std::tuple(form.b(), form.xi, form.curve_point);
  });
  std::vector forms = {first_form(1, 1),  first_form(2, 1), first_form(4, 1),
                       second_form(1, 1), first_form(8, 1), first_form(16, 1)};
  forms.insert(forms.end(), others.begin(), others.end());
  return forms;
}

std::string name_for(const CurveDefinition& curve, const BnPrimes& primes) {
  for (const Curve* built_in : built_in_curves()) {
    if (same_groups(*built_in, curve)) return built_in->name;
  }
  // The low digits of a sparse u tell nothing apart. Its residue modulo a 32-bit prime does.
  constexpr unsigned long kTagModulus = 2654435761;
  const mpz_class tag = mpz_fdiv_ui(parameter_of(curve).get_mpz_t(), kTagModulus);
  const std::string digits = tag.get_str(16);
  return "bn" + std::to_string(bit_length(primes.p)) + "-" + std::string(8 - digits.size(), '0') +
         digits;
}

CurveDefinition completed(CurveDefinition curve, const BnPrimes& primes) {
  curve.name = name_for(curve, primes);
  verify(curve);
  return curve;
}

int smallest_beta(const mpz_class& p) {
  for (int beta = -1; beta >= kMinBeta; --beta) {
    if (!is_square_mod(beta, p)) return beta;
  }
  throw CurveError("beta must be from " + std::to_string(kMinBeta) +
                   " to -1, and all of those are squares in Fp");
}

Small smallest_xi(const Field& field, int beta) {
  for (int size = 1; size <= kMaxXiSize; ++size) {
    for (int im = 1; -beta * im <= size; ++im) {
      const int re = size + beta * im;
      const Element xi = field.element(re, im);
      if (!field.is_square(xi) && !field.is_cube(xi)) return {re, im};
    }
  }
  throw CurveError("every xi within the limits is a square or a cube in Fp2");
}

// The number of points depends only on b's class modulo sixth powers, so one b in six is right.
int smallest_b(const Field& field, const BnPrimes& primes) {
  int b = 1;
  while (!gives_order(field, primes, b)) ++b;
  return b;
}

}  // namespace

std::optional<CurveDefinition> derive_friendly(const mpz_class& u) {
  const BnPrimes primes(u);
  if (primes.p % 4 != 3) return std::nullopt;
  const Field field(primes.p, -1);
  const auto element = [&](Small a) { return field.element(a[0], a[1]); };
  for (const FriendlyForm& form : friendly_forms()) {
    if (!gives_order(field, primes, form.b())) continue;
    const EllipticCurve twist(field, twist_coefficient(field, form.b(), form.xi, Twist::kD));
    const Affine g1 = {field.element(form.curve_point[0]), field.element(form.curve_point[1])};
    const Affine on_twist = {element(form.twist_point[0]), element(form.twist_point[1])};
    CurveDefinition curve;
    set_parameter(curve, u);
    curve.b = form.b();
    curve.xi = form.xi;
    curve.g1 = to_point<1>(g1);
    curve.g2 = to_point<2>(twist.multiply(on_twist, primes.twist_cofactor()));
    return completed(std::move(curve), primes);
  }
  return std::nullopt;
}

void choose_twist_and_generators(CurveDefinition& curve) {
  const BnPrimes primes(parameter_of(curve));
  const Field field(primes.p, curve.beta);
  curve.g1 = to_point<1>(EllipticCurve(field, field.element(curve.b)).first_point(1));
  for (const Twist type : {Twist::kD, Twist::kM}) {
    const EllipticCurve twist(field, twist_coefficient(field, curve.b, curve.xi, type));
    if (const CurvePoint g2 = twist_generator(twist, primes)) {
      curve.twist = type;
      curve.g2 = to_point<2>(g2);
      break;
    }
  }
}

CurveDefinition derive(const mpz_class& u) {
  if (std::optional<CurveDefinition> friendly = derive_friendly(u)) return std::move(*friendly);

  const BnPrimes primes(u);
  CurveDefinition curve;
  set_parameter(curve, u);
  curve.beta = smallest_beta(primes.p);
  const Field field(primes.p, curve.beta);
  curve.xi = smallest_xi(field, curve.beta);
  curve.b = smallest_b(field, primes);
  choose_twist_and_generators(curve);
  return completed(std::move(curve), primes);
}

}  // namespace pairlane::curves
