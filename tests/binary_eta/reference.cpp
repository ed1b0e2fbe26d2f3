#include "tests/binary_eta/reference.h"

#include <gmpxx.h>

#include <fstream>
#include <string>

namespace pairlane::eta::reference {
namespace {

Coefficients generate(const FieldShape& shape, const auto& coefficient) {
  const int p = shape.characteristic;
  Coefficients element;
  for (int i = 0; i < shape.degree; ++i) element.set(i, (coefficient(i) % p + p) % p);
  return element;
}

Coefficients from_hex(const FieldShape& shape, const std::string& hex) {
  const std::string digits = mpz_class(hex, 16).get_str(shape.characteristic);
  return generate(shape,
                  [&](size_t i) { return i < digits.size() ? digits.rbegin()[i] - '0' : 0; });
}

}  // namespace

Coefficients monomial(int exponent, int coefficient) {
  Coefficients element;
  element.set(exponent, coefficient);
  return element;
}

Coefficients filled(const FieldShape& shape, int coefficient) {
  return generate(shape, [&](int) { return coefficient; });
}

Coefficients random_element(const FieldShape& shape, std::mt19937_64& random) {
  return generate(shape, [&](int) { return static_cast<int>(random() % 6); });
}

Coefficients add(const FieldShape& shape, const Coefficients& a, const Coefficients& b, int sign) {
  return generate(shape, [&](int i) { return a.at(i) + sign * b.at(i); });
}

Coefficients multiply(const FieldShape& shape, const Coefficients& a, const Coefficients& b) {
  const int m = shape.degree;
  std::vector<int> right(m);
  for (int j = 0; j < m; ++j) right[j] = b.at(j);
  std::vector<int> product(2 * m);
  for (int i = 0; i < m; ++i) {
    const int left = a.at(i);
    for (int j = 0; j < m && left != 0; ++j) product[i + j] += left * right[j];
  }
  for (int i = 2 * m - 1; i >= m; --i) {
    for (int k = 0; k < shape.tail.count; ++k) {
      const Term term = shape.tail.terms.at(k);
      product[i - m + term.exponent] -= term.sign * (product[i] % shape.characteristic);
    }
  }
  return generate(shape, [&](int i) { return product[i]; });
}

// In both towers u^p = u + 1, and coefficient i + p j is that of u^i v^j.
Value multiply(const FieldShape& shape, const Value& a, const Value& b) {
  const int p = shape.characteristic;
  std::vector<Value> terms(3, Value(2 * p));  // By the power of v, and then of u.
  const auto add_to = [&](int v, int u, const Coefficients& term, int sign = 1) {
    terms[v][u] = add(shape, terms[v][u], term, sign);
  };
  for (int i = 0; i < 2 * p; ++i) {
    for (int j = 0; j < 2 * p; ++j)
      add_to(i / p + j / p, i % p + j % p, multiply(shape, a[i], b[j]));
  }
  for (int u = 0; u < 2 * p - 1; ++u) {
    if (p == 3) add_to(0, u, terms[2][u], -1);
    if (p == 2) add_to(1, u, terms[2][u]);
    if (p == 2) add_to(0, u + 1, terms[2][u]);
  }
  Value product;
  for (int v = 0; v < 2; ++v) {
    for (int u = 2 * p - 1; u >= p; --u) {
      add_to(v, u - p + 1, terms[v][u]);
      add_to(v, u - p, terms[v][u]);
    }
    product.insert(product.end(), terms[v].begin(), terms[v].begin() + p);
  }
  return product;
}

// A line's hex numbers are g1, g2 and gt, in that order.
std::vector<KnownAnswer> known_answers(const Curve& curve) {
  std::ifstream file(PAIRLANE_SOURCE_DIR "/tests/vectors/" + std::string(curve.name) + ".jsonl");
  std::vector<KnownAnswer> answers;
  for (std::string line; std::getline(file, line);) {
    Value numbers;
    for (size_t at = line.find("0x"); at != std::string::npos; at = line.find("0x", at + 2)) {
      numbers.push_back(from_hex(*curve.field, line.substr(at + 2, line.find('"', at) - at - 2)));
    }
    answers.push_back({{numbers.at(0), numbers.at(1)},
                       {numbers.at(2), numbers.at(3)},
                       {numbers.begin() + 4, numbers.end()}});
  }
  return answers;
}

}  // namespace pairlane::eta::reference
