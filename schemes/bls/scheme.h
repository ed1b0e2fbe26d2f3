// BLS signatures on BLS12-381: the ciphersuites of draft-irtf-cfrg-bls-signature, and Ethereum's
// variant for sync aggregates.
#pragma once

#include <memory>

#include "groups/packed_point.h"
#include "schemes/family.h"

namespace pairlane {

inline constexpr Scheme kMinPkPop{0};
inline constexpr Scheme kMinPkBasic{1};
inline constexpr Scheme kMinPkAug{2};
inline constexpr Scheme kMinSigPop{3};
inline constexpr Scheme kMinSigBasic{4};
inline constexpr Scheme kMinSigAug{5};
inline constexpr Scheme kEthSync{6};

inline constexpr Reason kCountMismatch{401};
inline constexpr Reason kRepeatedMessage{402};
inline constexpr Reason kFastAggregateNotAllowed{403};
inline constexpr Reason kEmptyDst{406};
inline constexpr Reason kBadBits{407};

constexpr bool is_bls(Scheme scheme) { return scheme <= kEthSync; }

// Of a BLS scheme: the group of its keys, its signing tag, and the tag of its proofs of possession.
Group key_group(Scheme scheme);
std::string_view default_dst(Scheme scheme);
std::string_view possession_dst(Scheme scheme);

enum class BlsShape : uint8_t {
  kSingle,         // One key and one message.
  kFastAggregate,  // Any number of keys and one message.
  kAggregate,      // A message for each key.
};

// Chooses among key indices or decoded keys, least significant bit first.
struct KeySelection {
  HeldBytes bits;
  bool has_closing_bit = false;  // An SSZ bitlist.

  friend bool operator==(const KeySelection&, const KeySelection&) = default;
};

// Points that have passed their checks, in the scheme's groups. No key is infinity.
struct DecodedPoints {
  std::vector<PackedPoint> keys = {};
  PackedPoint signature = nullptr;  // Unless null, it stands for the claim's.
  // Holds them all, unless they are borrowed from a caller who waits for the verdict.
  std::shared_ptr<const std::vector<uint64_t>> storage = nullptr;

  friend bool operator==(const DecodedPoints&, const DecodedPoints&) = default;
};

struct BlsClaim {
  Scheme scheme = kMinPkPop;
  BlsShape shape = BlsShape::kSingle;
  // Compressed keys, indices into the verifier's key table, or decoded keys: only one of them.
  std::vector<HeldBytes> keys;
  Held<uint64_t> key_indices;
  // With kAggregate, there is a message for each selected key.
  std::optional<KeySelection> selection;
  std::vector<HeldBytes> messages;
  HeldBytes signature;
  std::optional<std::string> dst;  // The scheme's own tag if absent.
  DecodedPoints decoded = {};

  friend bool operator==(const BlsClaim&, const BlsClaim&) = default;
};

struct Bls : SchemeFamily<BlsClaim> {
  static constexpr auto kSchemes = std::to_array<NamedScheme>({
      {kMinPkPop, "min-pk-pop"},
      {kMinPkBasic, "min-pk-basic"},
      {kMinPkAug, "min-pk-aug"},
      {kMinSigPop, "min-sig-pop"},
      {kMinSigBasic, "min-sig-basic"},
      {kMinSigAug, "min-sig-aug"},
      {kEthSync, "eth-sync"},
  });
  static constexpr auto kReasons = std::to_array<ReasonText>({
      {kCountMismatch, "count_mismatch", "the numbers of keys and messages do not fit"},
      {kRepeatedMessage, "repeated_message", "a basic aggregate may not repeat a message"},
      {kFastAggregateNotAllowed, "fast_aggregate_not_allowed",
       "only the -pop schemes and eth-sync may aggregate keys on one message"},
      {kEmptyDst, "empty_dst", "the domain separation tag is empty"},
      {kBadBits, "bad_bits", "the bits do not fit the list of key indices"},
  });

  static std::optional<Group> signer_group(const Claim& claim) { return key_group(claim.scheme); }
  static size_t extra_cost(const Claim& claim);
  static void reduce(Cases cases, Reducer& reducer);

  static const RecordFormat& format();
  static Claim read(const Reading& record);
  static void write(std::string& out, const Claim& claim);
  static SchemeOptions sample_options();
  static std::vector<Claim> sample(const Sampling& range);
};

}  // namespace pairlane
