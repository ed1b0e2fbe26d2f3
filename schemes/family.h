// What a folder of schemes/ declares. A family is the schemes that share a type of claim: what a
// record asks the verifier to judge, as bytes that nobody has checked yet.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/digest.h"
#include "base/held.h"
#include "base/outcome.h"
#include "engine/curves/curve.h"
#include "groups/group.h"

namespace pairlane {

// Each family names its own. The numbers are part of the C API: never renumber.
enum class Scheme : uint8_t {};

struct NamedScheme {
  Scheme scheme;
  std::string_view name;
};

struct ReasonText {
  Reason reason;
  std::string_view name;
  std::string_view description;
  std::string (*place)(size_t position) = nullptr;  // Unless the position is an entry of a list.
};

template <class SchemeClaim>
struct Case;          // verify/reduction.h
struct CurveBatch;    // Likewise.
class Reducer;        // schemes/reducer.h
struct RecordFormat;  // schemes/format.h
struct Reading;       // Likewise.
class SchemeOption;   // schemes/options.h
struct Sampling;      // schemes/sampling.h

using SchemeOptions = std::span<const SchemeOption* const>;

// A family hides whichever of these defaults does not fit it, and adds:
//
//   kSchemes               Its numbers and names. With several, a claim has the member `scheme`.
//   reduce(cases, reducer) Settles each case, or makes it an equation or a signature. A verifier
//                          keeps one object of each family from batch to batch.
//
// and, in files named record*.cpp and sample*.cpp, which the library does without:
//
//   format()               Its fields and pins.
//   read(reading)          A claim from a record. Throws Refusal.
//   write(out, claim)      The reverse, as members of a JSON object, each after a comma.
//   sample(range)          Claims for tests.
template <class SchemeClaim>
struct SchemeFamily {
  using Claim = SchemeClaim;
  using Cases = std::span<const Case<Claim>>;

  static constexpr std::array<ReasonText, 0> kReasons = {};

  static const Curve& curve_of(const Claim& /*claim*/) { return bls12_381(); }
  // The group of its key, if it becomes a signature on BLS12-381.
  static std::optional<Group> signer_group(const Claim& /*claim*/) { return std::nullopt; }
  // Its work beyond that of one signature, in signatures.
  static size_t extra_cost(const Claim& /*claim*/) { return 0; }
  // Of its input, where that can be large for its work.
  static size_t bulk_bytes(const Claim& /*claim*/) { return 0; }
  // After the verdicts, may give a failure a better reason.
  static void explain(Cases /*cases*/, const CurveBatch& /*batch*/) {}
  static SchemeOptions sample_options() { return {}; }
};

// How many of each cost about as much as one signature.
inline constexpr size_t kPairsPerSignature = 2;
inline constexpr size_t kHashedBytesPerSignature = size_t{256} << 10;

}  // namespace pairlane
