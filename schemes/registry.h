// Every scheme, and what is asked of a claim whatever its scheme.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

#include "base/arrays.h"
#include "schemes/bls/scheme.h"
#include "schemes/drand/scheme.h"
#include "schemes/eth_bls_change/scheme.h"
#include "schemes/eth_deposit/scheme.h"
#include "schemes/groth16/scheme.h"
#include "schemes/kzg/scheme.h"
#include "schemes/kzg_blob/scheme.h"
#include "schemes/kzg_cells/scheme.h"
#include "schemes/precompiles/scheme.h"
#include "schemes/reasons.h"

namespace pairlane {

// In the order of their numbers.
using Families =
    std::tuple<Bls, Deposits, Drand, Precompiles, Groth16, Kzg, BlsChanges, KzgBlobs, KzgCells>;

// When neither a record nor an option names one.
inline constexpr Scheme kDefaultScheme = kMinPkPop;

template <class... Family>
std::variant<typename Family::Claim...> claim_among(const std::tuple<Family...>&);
using Claim = decltype(claim_among(std::declval<Families>()));

// Calls visit.operator()<Family>() for each family.
void for_each_family(const auto& visit) {
  [&]<class... Family>(std::type_identity<std::tuple<Family...>>) {
    (visit.template operator()<Family>(), ...);
  }(std::type_identity<Families>());
}

// Returns visit.operator()<Family>(held), for the claim that is held and its family.
template <size_t Index = 0>
decltype(auto) with_family(const Claim& claim, const auto& visit) {
  if constexpr (Index + 1 < std::variant_size_v<Claim>) {
    if (claim.index() != Index) return with_family<Index + 1>(claim, visit);
  }
  return visit.template operator()<std::tuple_element_t<Index, Families>>(std::get<Index>(claim));
}

std::span<const Scheme> all_schemes();
std::string_view name(Scheme scheme);  // Static and NUL-terminated.
std::optional<Scheme> find_scheme(std::string_view name);
std::string scheme_names();  // "min-pk-pop, min-pk-basic, ..."
// For the message about a name that is no scheme's: what to use instead.
std::string scheme_advice(std::string_view unknown_name);

Scheme scheme_of(const Claim& claim);
const Curve& curve_of(const Claim& claim);

// Claims with the same value can share registers.
uint32_t lane_class(const Claim& claim);

// A rough measure of the work, in units of one single-signature verification. At least 1.
size_t estimated_cost(const Claim& claim);
size_t bulk_bytes(const Claim& claim);

}  // namespace pairlane
