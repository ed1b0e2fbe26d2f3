// The fields GF(p^m) = GF(p)[x]/(x^m + tail) as data, for the compiler to specialise on.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>

namespace pairlane::eta {

struct Term {
  int exponent = 0;
  int sign = 1;
};

// A polynomial of few terms, from the highest down.
struct Sparse {
  std::array<Term, 16> terms{};
  int count = 0;

  constexpr Sparse() = default;
  constexpr Sparse(std::initializer_list<Term> list) {
    for (const Term term : list) terms.at(count++) = term;
  }
  [[nodiscard]] constexpr int degree() const { return terms[0].exponent; }
};

struct FieldShape {
  int characteristic;
  int degree;
  size_t bytes;  // That p^m - 1 needs.
  Sparse tail;
  std::array<Sparse, 3> roots;  // The p-th roots of 1, x, ..., x^(p - 1).
};

inline constexpr FieldShape kField1223 = {
    .characteristic = 2,
    .degree = 1223,
    .bytes = 153,
    .tail = {{255}, {0}},
    .roots = {Sparse{Term{0}}, Sparse{{612}, {128}}},
};

inline constexpr FieldShape kField3041 = {
    .characteristic = 2,
    .degree = 3041,
    .bytes = 381,
    .tail = {{776}, {0}},
    .roots = {Sparse{Term{0}}, Sparse{{2685}, {2297}, {1909}, {1521}, {420}, {32}}},
};

// Bhattacharya et al. print x^192 for x^191, which makes the modulus reducible.
inline constexpr FieldShape kField509 = {
    .characteristic = 3,
    .degree = 509,
    .bytes = 101,
    .tail = {{318, -1}, {191, -1}, {127}, {0}},
    .roots = {Sparse{Term{0}}, Sparse{{467}, {361}, {276, -1}, {255}, {170}, {85}},
              Sparse{{234, -1}, {128}, {43, -1}}},
};

}  // namespace pairlane::eta
