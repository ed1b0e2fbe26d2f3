// Expressions and curve files: as any text, and as text that is built to have a known meaning. A
// curve that is accepted must then pair on the engine.
#include <array>

#include "curves/bn.h"
#include "curves/conditions.h"
#include "curves/curve_file.h"
#include "curves/derive.h"
#include "curves/error.h"
#include "curves/expression.h"
#include "curves/verify.h"
#include "engine/batch/backend.h"
#include "fields/text.h"
#include "tests/fuzz/chosen_points.h"
#include "tests/fuzz/targets.h"

namespace pairlane::fuzz {
namespace {

using curves::parse_expression;

void check_any_expression(std::string_view text) {
  const std::optional<mpz_class> value = parse_expression(text);
  if (!value) return;
  require(text.find_first_not_of("0123456789abcdefABCDEFxX+-^*(){} \t\r\n\u2212") ==
              std::string_view::npos,
          "an expression has no stray character");
  require(std::ranges::count(text, '(') == std::ranges::count(text, ')') &&
              std::ranges::count(text, '{') == std::ranges::count(text, '}'),
          "an expression's brackets are closed");
  if (curves::bit_length(*value) > 2 * curves::kMaxBits) return;
  require(parse_expression(curves::to_expression(*value)) == value &&
              parse_expression(curves::to_signed_hex(*value)) == value,
          "reading a number undoes writing it");
}

// Writes an expression, and knows its value. Both stay well within the parser's limits.
class ExpressionWriter {
 public:
  explicit ExpressionWriter(Choices& choices) : choices_(choices) {}

  [[nodiscard]] const std::string& text() const { return text_; }

  mpz_class sum(int depth) {
    const size_t terms = 1 + choices_.below(3);
    mpz_class value = 0;
    for (size_t i = 0; i < terms; ++i) {
      const bool subtracts = choices_.flag();
      if (subtracts) write({"-", "\u2212"});
      if (!subtracts) write({"+", i == 0 ? "" : "+"});
      value += (subtracts ? -1 : 1) * power(depth);
    }
    return value;
  }

 private:
  mpz_class power(int depth) {
    mpz_class base = atom(depth);
    if (!choices_.flag()) return base;
    write({"^", "**"});
    const size_t exponent = choices_.below(6);
    text_ += std::to_string(exponent);
    mpz_class value = 1;
    for (size_t i = 0; i < exponent; ++i) value *= base;
    return value;
  }

  mpz_class atom(int depth) {
    if (depth > 0 && choices_.flag()) {
      const bool round = choices_.flag();
      write({round ? "(" : "{"});
      mpz_class value = sum(depth - 1);
      write({round ? ")" : "}"});
      return value;
    }
    const bool in_hex = choices_.flag();
    write({in_hex ? "0x" : "", in_hex ? "0X0" : "0"});
    mpz_class value = from_big_endian(choices_.bytes(choices_.below(10)));
    text_ += value.get_str(in_hex ? choices_.one_of({16, -16}) : 10);
    return value;
  }

  void write(std::initializer_list<const char*> spellings) {
    text_ += choices_.one_of({"", " ", "\n\t"});
    text_ += choices_.one_of(spellings);
  }

  Choices& choices_;
  std::string text_;
};

void check_known_expression(Choices& choices) {
  ExpressionWriter writer(choices);
  const mpz_class value = writer.sum(2);
  require(parse_expression(writer.text()) == value, "an expression has its value");
}

// Null if it is refused.
const Curve* curve_in(std::string_view file) {
  records::MemorySource source(file);
  try {
    return &curves::read_curve_file(source);
  } catch (const curves::CurveError& error) {
    require(printable(error.what()) == error.what(), "an error is safe to print");
    return nullptr;
  }
}

template <size_t Degree>
Point<Degree> checked_double(const Backend& backend, const Point<Degree>& generator) {
  const Curve& curve = backend.curve();
  const reference::Points<Degree> points(curve);
  const reference::Element x = reference::from_residues(curve, generator.x);
  const reference::Element y = reference::from_residues(curve, generator.y);
  require(std::max(std::ranges::max(generator.x), std::ranges::max(generator.y)) < curve.p &&
              y * y == x * x * x + points.b() &&
              points.multiply(generator, to_mpz(curve.r)).is_infinity(),
          "a generator has order r");
  require(backend.run(op::OnCurve<Degree>{}, {&generator, 1})[0] &&
              backend.run(op::InSubgroup<Degree>{}, std::array{NativePoint<Degree>(generator)})[0],
          "the engine takes a generator");
  return points.add(generator, generator);
}

void check_accepted(const Curve& curve, const Kernel& kernel) {
  require(curves::is_prime(to_mpz(curve.p)) && curves::is_prime(to_mpz(curve.r)),
          "p and r are prime");
  require(curve_in(as_json_line(curves::curve_file_members(curve))) == &curve,
          "reading a curve undoes writing it");

  const std::unique_ptr<Backend> backend = kernel.bind(curve);
  if (!backend) return;  // The curve lacks this mode.
  Lists<NativePair> pairs;
  for (const PointPair& pair : {PointPair{curve.g1, curve.g2},
                                {checked_double(*backend, curve.g1), curve.g2},
                                {curve.g1, checked_double(*backend, curve.g2)}}) {
    pairs.add({pair.g1, pair.g2});
    pairs.close();
  }
  std::vector<Gt> values = backend->run(op::MillerProduct{}, pairs.views());
  values = backend->run(op::FinalExponentiation{}, values);
  const Gt square = to_gt(power(reference::from_gt(curve, values[0]), 2));
  require(values[0] != kGtOne && values[1] == square && values[2] == square,
          "the pairing is bilinear, and not degenerate");
}

// The first u from here that gives a curve.
mpz_class next_parameter(mpz_class u) {
  const auto seems_prime = [](const mpz_class& n) { return mpz_probab_prime_p(n.get_mpz_t(), 1); };
  while (seems_prime(bn_modulus(u)) == 0 || seems_prime(bn_order(u)) == 0) ++u;
  return u;
}

// Towers and coefficients that `curve derive` would never choose, up to the limits and beyond.
void check_odd_curve(Choices& choices, const Kernel& kernel) {
  static const std::array<mpz_class, 4> kParameters = {
      next_parameter(mpz_class(1) << 31), next_parameter(-(mpz_class(7) << 32)),
      next_parameter(mpz_class(3) << 44), next_parameter(-(mpz_class(9) << 59))};
  CurveDefinition curve;
  curve.name = "odd";
  curves::set_parameter(curve, choices.among(kParameters));
  const curves::BnPrimes primes(curves::parameter_of(curve));

  curve.beta = choices.between(kMinBeta, -1);
  while (curves::is_square_mod(curve.beta, primes.p)) --curve.beta;
  const curves::Field field(primes.p, curve.beta);
  curve.xi[0] = static_cast<int16_t>(choices.number(2)) % kMaxXiSize;
  curve.xi[1] = 2 * choices.between(-64, 63) + 1;
  const auto xi = [&] { return field.element(curve.xi[0], curve.xi[1]); };
  while (field.is_square(xi()) || field.is_cube(xi())) ++curve.xi[0];
  const bool within_limits = curve.beta >= kMinBeta && xi_size(curve.beta, curve.xi) <= kMaxXiSize;

  curve.b = static_cast<int32_t>(choices.number(4));
  const int step = curve.b > 0 ? -1 : 1;
  while (!gives_order(field, primes, curve.b)) curve.b += step;
  curves::choose_twist_and_generators(curve);

  const Curve* read = curve_in(as_indented_json(curves::curve_file_members(Curve(curve))));
  require((read != nullptr) == within_limits, "a sound curve is accepted within the limits");
  if (read != nullptr) check_accepted(*read, kernel);
}

}  // namespace

void fuzz_curves(ByteView input) {
  static const std::vector<const Kernel*> kKernels = native_kernels();
  Choices choices(input);
  const size_t kind = choices.below(4);
  const Kernel& kernel = *choices.among(kKernels);
  if (kind == 0) check_any_expression(choices.rest_as_text());
  if (kind == 1) check_known_expression(choices);
  if (kind == 2) check_odd_curve(choices, kernel);
  if (kind == 3) {
    if (const Curve* curve = curve_in(choices.rest_as_text())) check_accepted(*curve, kernel);
  }
}

}  // namespace pairlane::fuzz
