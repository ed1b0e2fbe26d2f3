// The one way by which keys from outside enter a key table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "base/bytes.h"
#include "base/outcome.h"
#include "base/parallel_for.h"
#include "dispatch/kernel.h"
#include "groups/key_table.h"
#include "schemes/registry.h"

namespace pairlane {

// A key, and all that its record says of it. Whatever is present is checked.
struct KeyCandidate {
  ByteView key;                                  // Compressed.
  std::optional<ByteView> proof = std::nullopt;  // Of possession.
  const Claim* signature = nullptr;              // A deposit or a signature, by this key alone.
  std::optional<uint64_t> index = std::nullopt;  // Where it belongs in the table.

  // A deposit signs its own key, as a proof does. A rogue key can have any other signature.
  [[nodiscard]] bool proves_possession() const {
    return proof || (signature != nullptr && std::holds_alternative<DepositClaim>(*signature));
  }
};

struct AddKeysResult {
  // Valid if every key was added. Otherwise none was, and this is why `bad_key` was refused: a
  // kKey... reason blames the key, kWrongIndex its index, and any other its proof or signature.
  Outcome outcome;
  size_t bad_key = 0;        // The first candidate at fault.
  std::string message = {};  // The fault, for people.

  // On success.
  uint64_t first_index = 0;  // Of the first candidate.
  uint64_t with_proof = 0;   // How many proved possession.
  std::shared_ptr<const KeyTable> table = nullptr;
};

struct AddKeysOptions {
  std::optional<KeyPrefix> open = std::nullopt;  // As in AppendTerms.
  ParallelFor parallel_for = nullptr;
};

// Checks all but the candidates' indices, and if the outcome is valid sets `keys` to theirs.
AddKeysResult check_keys(const Kernel& kernel, Group group,
                         std::span<const KeyCandidate> candidates, PackedKeys& keys,
                         const ParallelFor& parallel_for = nullptr);

// Checks the candidates, and appends their keys to the table at `path`, as KeyTable::append does.
// The scheme gives the keys' group, and so the tag of the proofs. Throws KeyTableError.
AddKeysResult add_keys(const Kernel& kernel, const std::filesystem::path& path, Scheme scheme,
                       std::span<const KeyCandidate> candidates,
                       const AddKeysOptions& options = {});

}  // namespace pairlane
