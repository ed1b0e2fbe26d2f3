#include "binary_eta/coefficients.h"

#include <gmpxx.h>

#include <algorithm>
#include <cassert>
#include <string>

namespace pairlane::eta {

Coefficients Coefficients::constant(int value) {
  Coefficients element;
  element.set(0, value);
  return element;
}

int Coefficients::at(int i) const {
  return static_cast<int>((planes[0][i / 64] >> (i % 64) & 1) +
                          (planes[1][i / 64] >> (i % 64) & 1));
}

void Coefficients::set(int i, int value) {
  planes[0][i / 64] |= static_cast<uint64_t>(value != 0) << (i % 64);
  planes[1][i / 64] |= static_cast<uint64_t>(value == 2) << (i % 64);
}

std::optional<Coefficients> from_big_endian(const FieldShape& shape,
                                            std::span<const uint8_t> bytes) {
  assert(shape.degree <= 64 * kMostParts);
  const size_t degree = shape.degree;
  mpz_class number;
  mpz_import(number.get_mpz_t(), bytes.size(), 1, 1, 0, 0, bytes.data());
  Coefficients element;
  if (shape.characteristic == 2) {
    if (mpz_sizeinbase(number.get_mpz_t(), 2) > degree) return std::nullopt;
    mpz_export(element.planes[0].data(), nullptr, -1, sizeof(uint64_t), 0, 0, number.get_mpz_t());
    return element;
  }
  const std::string digits = number.get_str(3);
  if (digits.size() > degree) return std::nullopt;
  for (size_t i = 0; i < digits.size(); ++i) element.set(i, digits[digits.size() - 1 - i] - '0');
  return element;
}

void to_big_endian(const FieldShape& shape, const Coefficients& element, std::span<uint8_t> bytes) {
  mpz_class number;
  if (shape.characteristic == 2) {
    mpz_import(number.get_mpz_t(), kMostParts, -1, sizeof(uint64_t), 0, 0,
               element.planes[0].data());
  } else {
    std::string digits(shape.degree, '0');
    for (int i = 0; i < shape.degree; ++i) digits[shape.degree - 1 - i] += element.at(i);
    number.set_str(digits, 3);
  }
  const size_t length = mpz_sizeinbase(number.get_mpz_t(), 256);
  assert(length <= bytes.size());
  std::ranges::fill(bytes, 0);
  mpz_export(bytes.last(length).data(), nullptr, 1, 1, 0, 0, number.get_mpz_t());
}

}  // namespace pairlane::eta
