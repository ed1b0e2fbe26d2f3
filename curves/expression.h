// Integers as the literature writes them: -(2^62 + 2^55 + 1).
#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>
#include <string_view>

namespace pairlane::curves {

// Sums and differences of decimal numbers, hex numbers with 0x, powers and parentheses. Empty if
// the text is anything else, or is far longer or larger than any curve calls for.
std::optional<mpz_class> parse_expression(std::string_view text);

// In non-adjacent form if that has few terms, and otherwise in decimal.
std::string to_expression(const mpz_class& n);

// "0x1f", "-0x1f"
std::string to_signed_hex(const mpz_class& n);

}  // namespace pairlane::curves
