// The one way by which keys from outside enter a key table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "engine/parallel_for.h"
#include "kernels/kernel.h"
#include "schemes/bytes.h"
#include "schemes/claim.h"
#include "schemes/outcome.h"

namespace pairlane {

struct KeyCandidate {
  ByteView key;                                  // Compressed.
  std::optional<ByteView> proof = std::nullopt;  // A proof of possession, checked if present.
};

struct AddKeysResult {
  // Valid if every key was added. Otherwise none was, and this is why `bad_key` was refused: a
  // kKey... reason blames the key, and kSignature... or kEquationFails its proof.
  Outcome outcome;
  size_t bad_key = 0;        // The first candidate at fault.
  uint64_t first_index = 0;  // On success, the table's index of the first candidate.

  // The outcome for people. Its own message speaks of a signature, which here is the proof.
  [[nodiscard]] std::string message() const;
};

// Validates the keys and their proofs, and appends them to the table at `path`, which is created if
// there is none. The scheme gives the keys' group and the tag of the proofs. Throws KeyTableError.
AddKeysResult add_keys(const Kernel& kernel, const std::filesystem::path& path, Scheme scheme,
                       std::span<const KeyCandidate> candidates,
                       const ParallelFor& parallel_for = nullptr);

}  // namespace pairlane
