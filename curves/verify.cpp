#include "curves/verify.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <string>

#include "curves/bn.h"
#include "curves/conditions.h"
#include "curves/error.h"

namespace pairlane::curves {
namespace {

void require_that(bool condition, const std::string& complaint) {
  if (!condition) throw CurveError(complaint);
}

// Names go into records, messages and file names as they are.
void verify_name(std::string_view name) {
  constexpr size_t kLongestName = 64;
  constexpr std::string_view kNameCharacters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
  require_that(!name.empty() && name.size() <= kLongestName &&
                   name.find_first_not_of(kNameCharacters) == std::string_view::npos,
               "the name must be 1 to " + std::to_string(kLongestName) +
                   " ASCII letters, digits, dots, underscores and hyphens");
}

void verify_tower(const CurveDefinition& curve, const mpz_class& p) {
  require_that(curve.beta >= kMinBeta && curve.beta < 0,
               "beta must be from " + std::to_string(kMinBeta) + " to -1");
  require_that(xi_size(curve.beta, curve.xi) <= kMaxXiSize,
               "|xi[0]| + |beta xi[1]| must be at most " + std::to_string(kMaxXiSize));
  require_that(!is_square_mod(curve.beta, p), "the tower is reducible: beta is a square in Fp");
  const Field field(p, curve.beta);
  const Element xi = field.element(curve.xi[0], curve.xi[1]);
  require_that(!field.is_square(xi), "the tower is reducible: xi is a square in Fp2");
  require_that(!field.is_cube(xi), "the tower is reducible: xi is a cube in Fp2");
}

void verify_generator(const std::string& name, const Affine& point, const EllipticCurve& curve,
                      const BnPrimes& primes) {
  require_that(std::max({point.x.re, point.x.im, point.y.re, point.y.im}) < primes.p,
               "the generator " + name + " has a coordinate at or above p");
  require_that(curve.contains(point), "the generator " + name + " is not on its curve");
  require_that(!curve.multiply(point, primes.r),
               "the generator " + name + " does not have order r");
}

bool same_definition(const CurveDefinition& a, const CurveDefinition& b) {
  return a.name == b.name && same_groups(a, b) && a.g1 == b.g1 && a.g2 == b.g2;
}

// A list that only grows, and takes no lock that a forked child could find held.
struct KeptCurve {
  Curve curve;
  const KeptCurve* next;
};

std::atomic<const KeptCurve*> kept_curves = nullptr;

}  // namespace

void set_parameter(CurveDefinition& definition, const mpz_class& u) {
  const BnPrimes checked(u);
  definition.u_magnitude = to_integer(abs(u));
  definition.u_negative = u < 0;
}

void verify(const CurveDefinition& definition) {
  verify_name(definition.name);
  require_that(definition.family == CurveFamily::kBn, "the family must be bn");
  const BnPrimes primes(parameter_of(definition));
  verify_tower(definition, primes.p);

  const Field field(primes.p, definition.beta);
  require_that(gives_order(field, primes, definition.b),
               "b is wrong: y^2 = x^3 + b does not have r points");
  const EllipticCurve twist(
      field, twist_coefficient(field, definition.b, definition.xi, definition.twist));
  require_that(
      twist_generator(twist, primes).has_value(),
      std::string("the order of the twist is no multiple of r: with this xi, the twist is ") +
          (definition.twist == Twist::kD ? "M" : "D"));

  verify_generator("g1", to_affine(definition.g1), {field, field.element(definition.b)}, primes);
  verify_generator("g2", to_affine(definition.g2), twist, primes);

  const Curve* namesake = find_curve(definition.name);
  require_that(
      namesake == nullptr || same_groups(*namesake, definition),
      "the name " + definition.name + " belongs to a built-in curve with other parameters");
}

const Curve& verified_curve(const CurveDefinition& definition) {
  const Curve* built_in = find_curve(definition.name);
  if (built_in != nullptr && same_definition(*built_in, definition)) return *built_in;

  std::unique_ptr<KeptCurve> made;
  for (const KeptCurve* head = kept_curves.load();;) {
    for (const KeptCurve* kept = head; kept != nullptr; kept = kept->next) {
      if (same_definition(kept->curve, definition)) return kept->curve;
    }
    if (!made) {
      verify(definition);
      made = std::make_unique<KeptCurve>(KeptCurve{Curve(definition), head});
    }
    made->next = head;
    if (kept_curves.compare_exchange_strong(head, made.get())) return made.release()->curve;
  }
}

bool same_groups(const CurveDefinition& a, const CurveDefinition& b) {
  return a.family == b.family && parameter_of(a) == parameter_of(b) && a.b == b.b &&
         a.beta == b.beta && a.xi == b.xi && a.twist == b.twist;
}

}  // namespace pairlane::curves
