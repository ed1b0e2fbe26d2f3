#include "schemes/bls/rules.h"

#include <algorithm>
#include <cassert>
#include <optional>
#include <set>

#include "groups/key_table.h"

namespace pairlane {
namespace {

bool is_basic(Scheme scheme) { return scheme == kMinPkBasic || scheme == kMinSigBasic; }

// There is a bit for each key, perhaps a closing 1, and then only zeros to the end of that byte.
bool fits(const KeySelection& selection, size_t count) {
  const size_t used_bits = count + (selection.has_closing_bit ? 1 : 0);
  if (selection.bits.size() != (used_bits + 7) / 8) return false;
  const int rest = count / 8 < selection.bits.size() ? selection.bits[count / 8] >> (count % 8) : 0;
  return rest == (selection.has_closing_bit ? 1 : 0);
}

bool selects(const BlsClaim& claim, size_t position) {
  return !claim.selection || ((claim.selection->bits[position / 8] >> (position % 8)) & 1) != 0;
}

Outcome check_counts(const BlsClaim& claim, size_t keys) {
  const size_t messages = claim.shape == BlsShape::kAggregate ? keys : 1;
  if (claim.shape == BlsShape::kFastAggregate && !allows_fast_aggregate(claim.scheme)) {
    return {kFastAggregateNotAllowed};
  }
  const bool may_be_empty = claim.scheme == kEthSync && claim.shape == BlsShape::kFastAggregate;
  if (keys == 0 && !may_be_empty) return {Reason::kNoKeys};
  if (claim.messages.size() != messages || (claim.shape == BlsShape::kSingle && keys != 1)) {
    return {kCountMismatch};
  }
  if (is_basic(claim.scheme) && messages > 1) {
    std::set<std::string_view> seen;
    for (size_t i = 0; i < messages; ++i) {
      if (!seen.insert(chars_of(claim.messages[i])).second) {
        return {kRepeatedMessage, static_cast<uint32_t>(i)};
      }
    }
  }
  return {Reason::kValid};
}

}  // namespace

bool is_augmented(Scheme scheme) { return scheme == kMinPkAug || scheme == kMinSigAug; }

bool allows_fast_aggregate(Scheme scheme) {
  return scheme == kMinPkPop || scheme == kMinSigPop || scheme == kEthSync;
}

Outcome check_rules(const BlsClaim& claim, const KeyTable* table,
                    std::vector<PackedPoint>& chosen) {
  if (claim.dst && claim.dst->empty()) return {kEmptyDst};
  if (!claim.keys.empty() && (!claim.key_indices.empty() || claim.selection)) {
    return {Reason::kConflictingFields};
  }
  const std::vector<PackedPoint>& decoded = claim.decoded.keys;
  assert(decoded.empty() || claim.keys.size() + claim.key_indices.size() == 0);
  const size_t listed = claim.key_indices.size() + decoded.size();
  if (claim.selection && !fits(*claim.selection, listed)) return {kBadBits};

  const uint64_t known = table == nullptr ? 0 : table->size();
  chosen.clear();
  chosen.reserve(listed);
  std::optional<uint32_t> unknown;
  for (size_t i = 0; i < listed; ++i) {
    if (!selects(claim, i)) continue;
    if (!decoded.empty()) {
      chosen.push_back(decoded[i]);
    } else if (claim.key_indices[i] < known) {
      chosen.push_back(table->packed(claim.key_indices[i]));
    } else {
      chosen.push_back(nullptr);
      if (!unknown) unknown = i;
    }
  }
  const Outcome counts = check_counts(claim, claim.keys.size() + chosen.size());
  if (!counts.valid() || chosen.empty() || !decoded.empty()) return counts;

  if (table != nullptr && table->group() != key_group(claim.scheme))
    return {Reason::kWrongKeyTable};
  if (unknown)
    return {Reason::kUnknownKey, claim.shape == BlsShape::kSingle ? std::nullopt : unknown};
  return {Reason::kValid};
}

}  // namespace pairlane
