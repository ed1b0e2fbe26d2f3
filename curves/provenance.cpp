#include "curves/provenance.h"

#include <algorithm>
#include <array>

namespace pairlane::curves {
namespace {

struct Origin {
  std::string_view curve;
  std::string_view source;
  std::string_view claimed_security;
};

// Pereira et al., "A Family of Implementation-Friendly BN Elliptic Curves".
// Azarderakhsh et al., "Fast Software Implementations of Bilinear Pairings".
// Beuchat et al., "High-Speed Software Implementation of the Optimal Ate Pairing over
// Barreto-Naehrig Curves".
// Yao et al., "Faster Pairing Coprocessor Architecture".
constexpr std::string_view kTable = "Pereira et al., Table 1";
constexpr std::string_view kTableAndAzarderakhsh = "Pereira et al., Table 1; Azarderakhsh et al.";
constexpr std::string_view kDraft = "draft-irtf-cfrg-pairing-friendly-curves";

// Pereira et al. give one range, 80 to 192 bits, for their whole table.
constexpr auto kOrigins = std::to_array<Origin>({
    {"bls12-381", kDraft, ""},
    {"bn158", kTable, "about 80"},
    {"bn190", kTable, "over 80"},
    {"bn222", kTable, "over 80"},
    {"bn254", "Ethereum's alt_bn128 (EIP-196, EIP-197)", ""},
    {"bn254b", "Beuchat et al.", "126"},
    {"bn254m", "pairlane's own, for its M-type twist", ""},
    {"bn254n", "Pereira et al., Table 1; Azarderakhsh et al.; Yao et al.", "126 to 128"},
    {"bn254p", "Pereira et al., Example 3", "126 to 128"},
    {"bn258", "Yao et al.", "128"},
    {"bn286", kTable, "over 128"},
    {"bn318", kTable, "over 128"},
    {"bn350", kTable, "over 128"},
    {"bn382", kTable, "over 128"},
    {"bn414", kTable, "over 128"},
    {"bn446", kTableAndAzarderakhsh, "164"},
    {"bn462", kDraft, ""},
    {"bn478", kTable, "up to 192"},
    {"bn510", kTable, "up to 192"},
    {"bn542", kTable, "up to 192"},
    {"bn574", kTable, "up to 192"},
    {"bn606", kTable, "up to 192"},
    {"bn638", kTableAndAzarderakhsh, "192"},
});

// Against the extended tower number field sieve, which is younger than the papers. A size between
// two that have been studied gets the wider range.
std::string_view estimated_security(const Curve& curve) {
  if (curve.family == CurveFamily::kBls12) return "117 to 126";
  const int bits = curve.p.bit_length();
  if (bits < 160) return "under 80";
  if (bits < 254) return "under 100";
  if (bits <= 258) return "about 100";
  if (bits < 446) return "100 to 128";
  if (bits <= 462) return "128 to 134";
  if (bits < 638) return "128 to 150";
  return "about 150";
}

}  // namespace

Provenance provenance_of(const Curve& curve) {
  const auto* origin = std::ranges::find(kOrigins, curve.name, &Origin::curve);
  if (origin == kOrigins.end() || find_curve(curve.name) != &curve) {
    return {"", "", estimated_security(curve)};
  }
  return {origin->source, origin->claimed_security, estimated_security(curve)};
}

}  // namespace pairlane::curves
