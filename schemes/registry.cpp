#include "schemes/registry.h"

#include <algorithm>
#include <array>

#include "base/lists_for_people.h"

namespace pairlane {
namespace {

constexpr auto kNamedSchemes = []<class... Family>(std::type_identity<std::tuple<Family...>>) {
  return concatenated(Family::kSchemes...);
}(std::type_identity<Families>());
static_assert(are_distinct(kNamedSchemes, &NamedScheme::name));

constexpr auto kNumbers = [] {
  std::array<Scheme, kNamedSchemes.size()> numbers{};
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<Scheme>(i);
  return numbers;
}();
static_assert(std::ranges::equal(kNamedSchemes, kNumbers, {}, &NamedScheme::scheme));

// Signatures on BLS12-381 share all stages with those whose keys are in the same group. The others
// share their curve's subgroup checks and pairings.
enum LaneClass : uint8_t { kKeysInG1, kKeysInG2, kOtherOnBls12, kOnBn254 };

}  // namespace

std::span<const Scheme> all_schemes() { return kNumbers; }

std::string_view name(Scheme scheme) { return kNamedSchemes.at(static_cast<size_t>(scheme)).name; }

std::optional<Scheme> find_scheme(std::string_view name) {
  const auto* found = std::ranges::find(kNamedSchemes, name, &NamedScheme::name);
  return found == kNamedSchemes.end() ? std::nullopt : std::optional(found->scheme);
}

std::string scheme_names() {
  std::string list;
  for (const auto& known : kNamedSchemes) append_to_list(list, known.name);
  return list;
}

std::string scheme_advice(std::string_view unknown_name) {
  if (unknown_name == "eth") {
    return "use min-pk-pop for attestations and Ethereum's other signatures, and eth-sync for sync "
           "aggregates alone, which need no signer";
  }
  return "there are " + scheme_names();
}

Scheme scheme_of(const Claim& claim) {
  return with_family(claim, []<class Family>(const auto& held) -> Scheme {
    if constexpr (Family::kSchemes.size() > 1) {
      return held.scheme;
    } else {
      return Family::kSchemes[0].scheme;
    }
  });
}

const Curve& curve_of(const Claim& claim) {
  return *with_family(claim,
                      []<class Family>(const auto& held) { return &Family::curve_of(held); });
}

uint32_t lane_class(const Claim& claim) {
  if (curve_of(claim).family == CurveFamily::kBn) return kOnBn254;
  const std::optional<Group> group =
      with_family(claim, []<class Family>(const auto& held) { return Family::signer_group(held); });
  if (!group) return kOtherOnBls12;
  return group == Group::kG1 ? kKeysInG1 : kKeysInG2;
}

size_t bulk_bytes(const Claim& claim) {
  return with_family(claim,
                     []<class Family>(const auto& held) { return Family::bulk_bytes(held); });
}

size_t estimated_cost(const Claim& claim) {
  return 1 + with_family(claim,
                         []<class Family>(const auto& held) { return Family::extra_cost(held); });
}

}  // namespace pairlane
