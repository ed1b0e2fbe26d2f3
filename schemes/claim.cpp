#include "schemes/claim.h"

#include <algorithm>
#include <array>

namespace pairlane {
namespace {

struct SchemeFacts {
  std::string_view name;
  Group key_group;
  std::string_view dst;
};

// In the order of Scheme. A tag names the group of the signature.
constexpr auto kFacts = std::to_array<SchemeFacts>({
    {"min-pk-pop", Group::kG1, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"},
    {"min-pk-basic", Group::kG1, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"},
    {"min-pk-aug", Group::kG1, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_AUG_"},
    {"min-sig-pop", Group::kG2, "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_"},
    {"min-sig-basic", Group::kG2, "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"},
    {"min-sig-aug", Group::kG2, "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_AUG_"},
    {"eth", Group::kG1, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"},
});

constexpr auto kSchemes = [] {
  std::array<Scheme, kFacts.size()> schemes{};
  for (size_t i = 0; i < schemes.size(); ++i) schemes[i] = static_cast<Scheme>(i);
  return schemes;
}();

const SchemeFacts& facts(Scheme scheme) { return kFacts.at(static_cast<size_t>(scheme)); }

}  // namespace

std::span<const Scheme> all_schemes() { return kSchemes; }

std::string_view name(Scheme scheme) { return facts(scheme).name; }

std::optional<Scheme> find_scheme(std::string_view name) {
  for (const Scheme scheme : kSchemes) {
    if (facts(scheme).name == name) return scheme;
  }
  return std::nullopt;
}

Group key_group(Scheme scheme) { return facts(scheme).key_group; }

std::string_view default_dst(Scheme scheme) { return facts(scheme).dst; }

std::string_view possession_dst(Scheme scheme) {
  return key_group(scheme) == Group::kG1 ? "BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"
                                         : "BLS_POP_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_";
}

uint32_t lane_class(const Claim& claim) {
  return static_cast<uint32_t>(key_group(std::get<BlsClaim>(claim).scheme));
}

size_t estimated_cost(const Claim& claim) {
  // How many of each cost about as much as one verification.
  constexpr size_t kKeysDecoded = 16;
  constexpr size_t kKeysAdded = 1024;
  constexpr size_t kMessagesPaired = 2;
  constexpr size_t kBytesHashed = size_t{256} << 10;

  const auto& bls = std::get<BlsClaim>(claim);
  size_t bytes = bls.dst ? bls.dst->size() : 0;
  for (const Bytes& message : bls.messages) bytes += message.size();
  return 1 + bls.keys.size() / kKeysDecoded + bls.key_indices.size() / kKeysAdded +
         bls.messages.size() / kMessagesPaired + bytes / kBytesHashed;
}

}  // namespace pairlane
