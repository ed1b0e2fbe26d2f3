// Textbook arithmetic, a coefficient at a time, that shares nothing with the kernels.
#pragma once

#include <random>
#include <string_view>
#include <vector>

#include "binary_eta/batch.h"

namespace pairlane::eta::reference {

Coefficients monomial(int exponent, int coefficient = 1);
// Every coefficient the same.
Coefficients filled(const FieldShape& shape, int coefficient);
Coefficients random_element(const FieldShape& shape, std::mt19937_64& random);

// a + sign b
Coefficients add(const FieldShape& shape, const Coefficients& a, const Coefficients& b,
                 int sign = 1);
Coefficients multiply(const FieldShape& shape, const Coefficients& a, const Coefficients& b);
// In GF(q^k), by the schoolbook and the relations of u and v.
Value multiply(const FieldShape& shape, const Value& a, const Value& b);

struct KnownAnswer {
  Point p, q;
  Value value;
};

// From tests/vectors. The first pairs the generators.
std::vector<KnownAnswer> known_answers(const Curve& curve);

}  // namespace pairlane::eta::reference
