// Ethereum's pairing precompiles, EIP-197 and EIP-2537: is the product of these pairings 1?
// call.h has all the precompiles, with their outputs.
#pragma once

#include "schemes/family.h"

namespace pairlane {

struct AffineLayout;

inline constexpr Scheme kEip197{9};
inline constexpr Scheme kEip2537{10};

inline constexpr Reason kOutputMismatch{203};

inline constexpr size_t kEvmWordBytes = 32;

// In a record. The gas of a whole block pays for a few thousand at most.
inline constexpr size_t kMaxPairs = size_t{1} << 15;

struct PrecompileClaim {
  Scheme scheme = kEip197;  // Or kEip2537.
  HeldBytes input;

  friend bool operator==(const PrecompileClaim&, const PrecompileClaim&) = default;
};

AffineLayout precompile_layout(Scheme scheme);
size_t precompile_pair_bytes(Scheme scheme);

struct Precompiles : SchemeFamily<PrecompileClaim> {
  static constexpr auto kSchemes =
      std::to_array<NamedScheme>({{kEip197, "eip197"}, {kEip2537, "eip2537"}});
  static constexpr auto kReasons = std::to_array<ReasonText>({
      {kOutputMismatch, "output_mismatch", "the call does not return what its record expects"},
  });

  static const Curve& curve_of(const Claim& call) {
    return call.scheme == kEip197 ? bn254() : bls12_381();
  }
  static size_t extra_cost(const Claim& call);
  static void reduce(Cases cases, Reducer& reducer);

  static const RecordFormat& format();
  static Claim read(const Reading& record);
  static void write(std::string& out, const Claim& claim);
  static SchemeOptions sample_options();
  static std::vector<Claim> sample(const Sampling& range);
};

}  // namespace pairlane
