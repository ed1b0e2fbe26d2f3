#include "engine/horizontal/rns_bases.h"

#include <algorithm>
#include <vector>

#include "engine/numbers/big_integer.h"

namespace pairlane::horizontal {
namespace {

// M_B is at least 2^18 p, which leaves room for lazy sums of products of stored numbers.
constexpr int kSpareBits = 18;
// An Integer of this many words holds any sum in residue().
constexpr mp_size_t kSumWords = 7;

constexpr uint64_t modulus(uint64_t gap) { return (uint64_t{1} << kChannelBits) - gap; }

uint64_t mod(const mpz_class& value, uint64_t m) { return mpz_fdiv_ui(value.get_mpz_t(), m); }

mpz_class inverse(const mpz_class& value, uint64_t m) { return power_mod(mod(value, m), -1, m); }

mpz_class product_of(const Channels& gaps, size_t count) {
  mpz_class product = 1;
  for (size_t i = 0; i < count; ++i) product *= modulus(gaps[i]);
  return product;
}

void multiply_in_c(Channels& residues, uint64_t factor) {
  for (size_t j = 0; j < kChannels; ++j) residues[j] = residues[j] * factor % modulus(kGapsOfC[j]);
}

void fill_zero(Channels& low, Channels& high, const Channels& gaps, uint64_t products) {
  constexpr auto kLargestHigh = static_cast<uint64_t>(Uint128{kResidueBound} * kResidueBound >> 52);
  for (size_t i = 0; i < kChannels; ++i) {
    const uint64_t m = modulus(gaps[i]);
    high[i] = products * kLargestHigh;
    low[i] = (4 * products + 2) * m - static_cast<uint64_t>((Uint128{high[i]} << 52) % m);
  }
}

}  // namespace

size_t RnsBases::channels_for(int bits) {
  for (const int count : {6, 8}) {
    if (bits + kSpareBits <= count * kChannelBits) return count;
  }
  return 0;
}

RnsBases::RnsBases(const Integer& prime) : p(prime), channels(channels_for(prime.bit_length())) {
  const mpz_class big_p = to_mpz(p);
  const mpz_class m_b = product_of(kGapsOfB, channels);
  const mpz_class m_c = product_of(kGapsOfC, channels);
  radix = to_integer(m_b % big_p);
  headroom = std::min(mpz_class(m_b / big_p).get_d(), 0x1p27);
  // A reduction is below p T / (headroom p^2) + (channels + 1) p, and must be a stored number.
  const auto wide =
      static_cast<int64_t>(headroom * (kStoredInP - kChannels - 1) / kStoredInP / kStoredInP);
  limits = {.factor = 32, .narrow = 1024, .wide = std::min(wide, kLargestScale), .products = wide};

  // s^2 is -1 / (p M_B/b) or its negative, whichever is a square. So the residue of a product is,
  // but for that sign, the coefficient of Montgomery's quotient in the Chinese remainder theorem.
  std::vector<mpz_class> signs;
  for (size_t i = 0; i < channels; ++i) {
    const uint64_t b = modulus(kGapsOfB[i]);
    const mpz_class square = inverse(-big_p * (m_b / b), b);
    const mpz_class s = power_mod(square, (b + 1) / 4, b);
    signs.emplace_back(mod(s * s, b) == square ? 1 : -1);
    gaps_b[i] = kGapsOfB[i];
    twice_moduli.words[i] = 2 * b;
    for (size_t j = 0; j < channels; ++j) {
      c_to_b[j][i] = mod(m_c / modulus(kGapsOfC[j]) * s, b);
      digits_to_b[j][i] = mod(s << (kChannelBits * j), b);
    }
    for (size_t k = 0; k <= channels; ++k) corrections[k][i] = mod(-m_c * k * s, b);
  }

  FirstExtension plain = {};
  // t is 1 / (M_C/c), so that a number's residues are its coefficients in the theorem.
  for (size_t j = 0; j < channels; ++j) {
    const uint64_t c = modulus(kGapsOfC[j]);
    const mpz_class cofactor = m_c / c;
    const mpz_class t = inverse(cofactor, c);
    gaps_c[j] = kGapsOfC[j];
    twice_moduli.words[kChannels + j] = 2 * c;
    plain.low[j] = mod(cofactor * inverse(m_b, c), c);
    plain.high[j] = mod(mpz_class(plain.low[j]) << 52, c);
    for (size_t i = 0; i < channels; ++i) {
      plain.rows[i][j] = mod(signs[i] * big_p * t * inverse(modulus(kGapsOfB[i]), c), c);
      digits_to_c[i][j] = mod(t << (kChannelBits * i), c);
    }
    cofactors_[j] = to_integer(cofactor);
    if (j == 0) quotient_factor_ = mod(cofactor * inverse(big_p, c), c);
  }
  for (size_t k = 0; k <= channels; ++k) offsets_[k] = to_integer(big_p - m_c * k % big_p);
  for (uint64_t scale = 1; scale * channels < kStoredInP; ++scale) {
    FirstExtension& scaled = first_extensions_.emplace_back(plain);
    for (Channels& row : scaled.rows) multiply_in_c(row, scale);
    multiply_in_c(scaled.low, scale);
    multiply_in_c(scaled.high, scale);
  }
  for (size_t count = 0; count < zeros.size(); ++count) {
    fill_zero(zeros[count].low_b, zeros[count].high_b, kGapsOfB, count);
    fill_zero(zeros[count].low_c, zeros[count].high_c, kGapsOfC, count);
  }
}

Integer RnsBases::residue(const Slot& x) const {
  const uint64_t* in_c = &x.words[kChannels];
  Integer sum = offsets_.at(excess(in_c, channels));
  for (size_t j = 0; j < channels; ++j) {
    mpn_addmul_1(sum.words.data(), cofactors_[j].words.data(), kSumWords, in_c[j]);
  }
  Integer quotient;
  Integer remainder;
  mpn_tdiv_qr(quotient.words.data(), remainder.words.data(), 0, sum.words.data(), kSumWords,
              p.words.data(), (p.bit_length() + 63) / 64);
  return remainder;
}

// A multiple of p has a small quotient, which one channel rules out for nearly all other numbers.
bool RnsBases::is_zero(const Slot& x) const {
  constexpr uint64_t kFirst = modulus(kGapsOfC[0]);
  const auto quotient =
      static_cast<uint64_t>(Uint128{x.words[kChannels]} * quotient_factor_ % kFirst);
  return std::min(quotient, kFirst - quotient) <= kStoredInP && residue(x) == Integer{};
}

}  // namespace pairlane::horizontal
