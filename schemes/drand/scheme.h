// drand's beacons: a BLS signature on a digest of the round. The beacons of one chain share its
// key, so a batch of them costs two Miller loops in all.
#pragma once

#include "schemes/family.h"

namespace pairlane {

class Backend;

inline constexpr Scheme kDrand{8};

inline constexpr Reason kChainHashMismatch{312};
inline constexpr Reason kRandomnessMismatch{422};
inline constexpr Reason kNotChained{423};

enum class DrandScheme : uint8_t { kChained, kUnchained, kOnG1, kG1Rfc9380, kBn254 };

inline constexpr std::array kDrandSchemes = {DrandScheme::kChained, DrandScheme::kUnchained,
                                             DrandScheme::kOnG1, DrandScheme::kG1Rfc9380,
                                             DrandScheme::kBn254};

struct DrandChain {
  DrandScheme scheme = DrandScheme::kChained;
  HeldBytes key;

  friend bool operator==(const DrandChain&, const DrandChain&) = default;
};

struct BeaconClaim {
  DrandChain chain;
  uint64_t round = 0;
  HeldBytes signature;
  HeldBytes previous_signature;      // Empty unless the scheme is chained.
  std::optional<Digest> randomness;  // If stated, it must be right.

  friend bool operator==(const BeaconClaim&, const BeaconClaim&) = default;
};

std::string_view name(DrandScheme scheme);  // Its schemeID. Static and NUL-terminated.
std::optional<DrandScheme> find_drand_scheme(std::string_view name);
std::string drand_scheme_names();  // For messages.

Group key_group(DrandScheme scheme);
std::string_view default_dst(DrandScheme scheme);
const Curve& curve_of(DrandScheme scheme);

// What a chain's hash covers, besides its key. It does not cover the scheme.
struct ChainIdentity {
  uint32_t period_s = 0;
  uint64_t genesis_time = 0;
  Digest group_hash{};
  std::string_view beacon_id;
};

Digest chain_hash(const ChainIdentity& identity, ByteView key);

// Valid if the chain's key is a point of its group other than infinity.
Outcome check_chain_key(const Backend& backend, const DrandChain& chain);

// The message that is signed: the digest of the previous signature, if any, and the round. It is
// Keccak-256 on bn254, and otherwise SHA-256.
Digest beacon_message(const BeaconClaim& beacon);

struct Drand : SchemeFamily<BeaconClaim> {
  static constexpr std::array kSchemes = {NamedScheme{kDrand, "drand"}};
  static constexpr auto kReasons = std::to_array<ReasonText>({
      {kChainHashMismatch, "chain_hash_mismatch",
       "the chain's hash is not that of its key and its other fields"},
      {kRandomnessMismatch, "randomness_mismatch",
       "the randomness is not the hash of the signature"},
      {kNotChained, "not_chained", "there is a previous signature, but the scheme is not chained"},
  });

  static const Curve& curve_of(const Claim& beacon) {
    return pairlane::curve_of(beacon.chain.scheme);
  }
  static std::optional<Group> signer_group(const Claim& beacon) {
    return key_group(beacon.chain.scheme);
  }
  static size_t extra_cost(const Claim& beacon) {
    return beacon.previous_signature.size() / kHashedBytesPerSignature;
  }
  static void reduce(Cases cases, Reducer& reducer);

  static const RecordFormat& format();
  static Claim read(const Reading& record);
  static void write(std::string& out, const Claim& beacon);
  static SchemeOptions sample_options();
  static std::vector<Claim> sample(const Sampling& range);
};

}  // namespace pairlane
