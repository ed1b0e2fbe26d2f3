// Ethereum's elliptic-curve precompiles, from bytes to bytes: EIP-196, EIP-197, EIP-2537 and
// EIP-4844. Gas is the caller's business.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/outcome.h"

namespace pairlane {

class Verifier;

// The numbers are part of the C API: never renumber.
enum class Precompile : uint8_t {
  kBn254Add,
  kBn254Mul,
  kBn254Pairing,
  kPointEvaluation,
  kBls12G1Add,
  kBls12G1Msm,
  kBls12G2Add,
  kBls12G2Msm,
  kBls12Pairing,
  kBls12MapFpToG1,
  kBls12MapFp2ToG2,
};

inline constexpr size_t kPrecompileCount = 11;

// Static and NUL-terminated: "bn254-add". A number that is no Precompile gives "unknown".
std::string_view name(Precompile precompile);
std::optional<Precompile> find_precompile(std::string_view name);
std::string precompile_names();  // "bn254-add, bn254-mul, ..."

struct PrecompileCall {
  Precompile precompile = {};
  ByteView input = {};
};

// A call has succeeded if its outcome is valid, as a pairing check has that returns 0. Otherwise
// the output is empty, and the position counts the input's points, terms, pairs or coefficients.
struct PrecompileResult {
  Outcome outcome = {};
  Bytes output = {};

  friend bool operator==(const PrecompileResult&, const PrecompileResult&) = default;
};

// Of a pairing check, and otherwise 0.
size_t pair_count(const PrecompileCall& call);

// As that of a claim, in schemes/registry.h.
size_t estimated_cost(const PrecompileCall& call);

// A result for each call, as if it were alone. Precompiles may be mixed. The verifier lends its
// kernel and threads, and judges the pairing checks and point evaluations as one batch. Throws only
// when memory runs out.
std::vector<PrecompileResult> call_precompiles(Verifier& verifier,
                                               std::span<const PrecompileCall> calls);

}  // namespace pairlane
