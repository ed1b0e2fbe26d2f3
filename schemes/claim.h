// What a record asks the verifier to judge, as bytes that nobody has checked yet.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "schemes/bytes.h"

namespace pairlane {

// The numbers are part of the C API: append, never renumber.
enum class Scheme : uint8_t {
  kMinPkPop,
  kMinPkBasic,
  kMinPkAug,
  kMinSigPop,
  kMinSigBasic,
  kMinSigAug,
  kEth,
};

std::span<const Scheme> all_schemes();
std::string_view name(Scheme scheme);  // Static and NUL-terminated.
std::optional<Scheme> find_scheme(std::string_view name);

enum class Group : uint8_t { kG1, kG2 };

// Of a BLS scheme: the group of its keys, its signing tag, and the tag of its proofs of possession.
Group key_group(Scheme scheme);
std::string_view default_dst(Scheme scheme);
std::string_view possession_dst(Scheme scheme);

enum class BlsShape : uint8_t {
  kSingle,         // One key and one message.
  kFastAggregate,  // Any number of keys and one message.
  kAggregate,      // A message for each key.
};

// Chooses among key indices, least significant bit first.
struct KeySelection {
  Bytes bits;
  bool has_closing_bit = false;  // An SSZ bitlist.
};

struct BlsClaim {
  Scheme scheme = Scheme::kMinPkPop;
  BlsShape shape = BlsShape::kSingle;
  // Compressed keys, or indices into the verifier's key table: never both.
  std::vector<Bytes> keys;
  std::vector<uint64_t> key_indices;
  // With kAggregate, there is a message for each selected key.
  std::optional<KeySelection> selection;
  std::vector<Bytes> messages;
  Bytes signature;
  std::optional<std::string> dst;  // The scheme's own tag if absent.
};

using Claim = std::variant<BlsClaim>;

// Claims with the same value can share registers.
uint32_t lane_class(const Claim& claim);

// A rough measure of the work, in units of one single-signature verification. At least 1.
size_t estimated_cost(const Claim& claim);

}  // namespace pairlane
