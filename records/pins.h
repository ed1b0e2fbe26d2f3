// Records come from strangers, and options from the operator. A pin supplies a field that a record
// lacks, and a record that contradicts it is refused.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "schemes/claim.h"

namespace pairlane::records {

class Fields;
enum class Field : uint8_t;

// Cheap to copy. records/pin_text.h makes pins from text, and text from pins.
struct Pins {
  std::optional<Scheme> scheme = std::nullopt;    // Pins its own tag too, unless `dst` is set.
  std::optional<std::string> dst = std::nullopt;  // Admits BLS signatures alone.
  // These two come with their scheme pinned.
  std::optional<DrandChain> chain = std::nullopt;
  std::shared_ptr<const Groth16Key> vk = nullptr;
  // These two admit their own scheme alone.
  std::shared_ptr<const std::vector<Integer>> public_inputs = nullptr;
  std::optional<Address> withdrawal_address = std::nullopt;
  std::optional<ForkVersion> network = std::nullopt;  // Leaves other schemes' records alone.
};

// The text of a field, if the record has it. Throws Refusal if it is not the pinned text.
std::optional<std::string_view> stated(const Fields& fields, Field field,
                                       std::optional<std::string_view> pinned);

// Each throws Refusal, and is empty if neither the record nor a pin names one.
std::optional<Scheme> resolve_scheme(const Fields& fields, const Pins& pins);
std::optional<std::string> resolve_dst(const Fields& fields, const Pins& pins);

// For messages: "min-pk-pop, min-pk-basic, ...".
std::string scheme_names();
std::string drand_scheme_names();
std::string network_names();

}  // namespace pairlane::records
