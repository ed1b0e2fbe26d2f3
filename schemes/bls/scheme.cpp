#include "schemes/bls/scheme.h"

#include "schemes/reducer.h"

namespace pairlane {
namespace {

struct BlsFacts {
  Group key_group;
  std::string_view dst;
};

// In the order of the schemes. A tag names the group of the signature.
constexpr auto kBlsFacts = std::to_array<BlsFacts>({
    {Group::kG1, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"},
    {Group::kG1, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"},
    {Group::kG1, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_AUG_"},
    {Group::kG2, "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_"},
    {Group::kG2, "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"},
    {Group::kG2, "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_AUG_"},
    {Group::kG1, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"},
});

const BlsFacts& facts(Scheme scheme) { return kBlsFacts.at(static_cast<size_t>(scheme)); }

}  // namespace

Group key_group(Scheme scheme) { return facts(scheme).key_group; }

std::string_view default_dst(Scheme scheme) { return facts(scheme).dst; }

std::string_view possession_dst(Scheme scheme) {
  return key_group(scheme) == Group::kG1 ? "BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"
                                         : "BLS_POP_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_";
}

size_t Bls::extra_cost(const Claim& claim) {
  constexpr size_t kCompressedKeysPerSignature = 16;
  constexpr size_t kAddedKeysPerSignature = 1024;
  size_t bytes = claim.dst ? claim.dst->size() : 0;
  for (const HeldBytes& message : claim.messages) bytes += message.size();
  return claim.keys.size() / kCompressedKeysPerSignature +
         (claim.key_indices.size() + claim.decoded.keys.size()) / kAddedKeysPerSignature +
         claim.messages.size() / kPairsPerSignature + bytes / kHashedBytesPerSignature;
}

void Bls::reduce(Cases cases, Reducer& reducer) {
  for (const BlsCase& c : cases) reducer.add_signature(c);
}

}  // namespace pairlane
