#include "service/self_test.h"

#include <fmt/core.h>

#include <array>
#include <stdexcept>
#include <vector>

#include "engine/curve.h"
#include "records/text.h"
#include "schemes/verifier.h"

namespace pairlane::service {
namespace {

struct KnownSignature {
  Scheme scheme;
  std::string_view key;
  std::string_view message;
  std::string_view signature;
};

// From examples/signatures.jsonl.
constexpr auto kKnown = std::to_array<KnownSignature>({
    {Scheme::kMinPkPop,
     "a428dac39ec8c3f7aca1029a37f2b5e17a93933c818eec948739fb0e4c4d2fae"
     "486490ea1aa1d78374fbafcd628825e5",
     "94059be78a98ddca6181ca95bf8b2d26f4ab2233670092e81fbc396a961bd405",
     "a0d89df8af3fdb687f5f026a4cca26c803a7ba777d08d06cd5662a33067e6706"
     "12779b3c7d842a44471c0c2e8897ca6a0387fba015acf74ce3aa6fdbf9be5620"
     "62b1591ac73e00020bd3247a26fdbd93ee15b489a5ad1784b5ff7c1bfe5252b6"},
    {Scheme::kMinSigPop,
     "81b511c8416d0ed05bcb613429c6b6c57138f28c10323c154e40edaf3817fa1a"
     "34ed1dc5cd40d0bcdcd4b4700bfd255f1110bbf8bbadbbb2927623258ace07f0"
     "69db68317ed7ffdd6065de18c48db1cd284977f9ef44af99922c6129f62242f8",
     "be25c72eefb8b11f1a991a237cc1cc6a526febac74d8400d29e9288e14571545",
     "a30681eaf00eeb6f82a7b98ca32be8a8a6bb67d318c6c092558442524b383d3d"
     "c97fb3bfdc5d581e8f8894b4f800d4df"},
});

Bytes from_hex(std::string_view text) { return records::parse_hex(text).value_or(Bytes()); }

Claim claim_of(const KnownSignature& known, bool spoiled) {
  BlsClaim claim;
  claim.scheme = known.scheme;
  claim.keys = {from_hex(known.key)};
  claim.messages = {from_hex(known.message)};
  claim.signature = from_hex(known.signature);
  if (spoiled) claim.messages[0].push_back(0);
  return claim;
}

// Alternates good and bad signatures.
bool judges_right(const BatchVerifier& verify, const KnownSignature& known, size_t count,
                  bool first_is_good) {
  const Claim good = claim_of(known, false);
  const Claim bad = claim_of(known, true);
  std::vector<const Claim*> claims;
  std::vector<Outcome> expected;
  for (size_t i = 0; i < count; ++i) {
    const bool is_good = (i % 2 == 0) == first_is_good;
    claims.push_back(is_good ? &good : &bad);
    expected.push_back({is_good ? Reason::kValid : Reason::kEquationFails});
  }
  std::vector<Outcome> outcomes(count);
  verify(claims, outcomes);
  return outcomes == expected;
}

}  // namespace

bool passes_self_test(const BatchVerifier& verify, int lanes) {
  for (const KnownSignature& known : kKnown) {
    for (const int count : {1, lanes + 1}) {
      if (!judges_right(verify, known, count, true)) return false;
      if (!judges_right(verify, known, count, false)) return false;
    }
  }
  return true;
}

void self_test(const Kernel& kernel) {
  require_curve(kernel, bls12_381());
  for (const bool each : {false, true}) {
    // A verifier that has seen bad signatures stops combining, so every batch gets a new one.
    const auto verify = [&](std::span<const Claim* const> claims, std::span<Outcome> outcomes) {
      Verifier(kernel, {.each = each}).verify(claims, outcomes);
    };
    if (passes_self_test(verify, kernel.lanes)) continue;
    throw std::runtime_error(fmt::format(
        "the {} kernel failed its self-test, so this build or this CPU cannot be trusted",
        kernel.name));
  }
}

}  // namespace pairlane::service
