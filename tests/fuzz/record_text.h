// What the targets that read records share.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "fields/text.h"
#include "records/claim_record.h"
#include "records/pin_text.h"
#include "schemes/catalogue.h"
#include "schemes/groth16/record_layout.h"
#include "tests/fuzz/targets.h"

namespace pairlane::fuzz {

inline std::string sampled_key_text() {
  const std::vector<Sample> samples = sample_claims(best_kernel(), {.scheme = kGroth16}, 0, 1);
  std::string text;
  append_groth16_key(text, *std::get<Groth16Claim>(samples[0].claim).key);
  return text;
}

// The loosest, one or two of most kinds, and none.
inline const std::vector<Pins>& some_pins() {
  static const std::vector<Pins> kPins = [] {
    const std::vector<std::vector<records::PinText>> texts = {
        {{"scheme", "any"}, {"allow-unsafe", "1"}},
        {{"scheme", "min-pk-pop"}},
        {{"scheme", "min-sig-aug"}, {"dst", "TAG"}},
        {{"scheme", "eip197"}},
        {{"scheme", "kzg"}},
        {{"dst", "TAG"}},
        {{"network", "mainnet"}},
        {{"withdrawal-address", std::string(40, '1')}},
        {{"public", "[1, 2]"}},
        {},
        {{"vk", sampled_key_text()}}};
    std::vector<Pins> pins;
    for (const auto& text : texts) pins.push_back(records::pins_from(text));
    return pins;
  }();
  return kPins;
}

inline std::optional<std::string> pinned_text(const Pins& pins, std::string_view option) {
  const Setting* setting = pins.settings.find(*find_option(all_pins(), option));
  return setting == nullptr ? std::nullopt : std::optional(setting->text);
}

// All that a claim holds, as text.
inline std::string spelled(Claim claim) {
  std::string text;
  if (auto* bls = std::get_if<BlsClaim>(&claim)) {
    // The product writes only keys, and no indices.
    for (const uint64_t index : std::exchange(bls->key_indices, {})) {
      bls->keys.emplace_back(copy_of(bytes_of(std::to_string(index))));
      text = R"(,"indices":true)";
    }
    if (bls->selection) {
      append_hex_member(text, bls->selection->has_closing_bit ? "closed" : "open",
                        bls->selection->bits);
    }
  }
  append_claim_members(text, claim);
  return text;
}

inline void require_printable(std::string_view text) {
  const auto is_control = [](unsigned char c) { return c < 0x20 || c == 0x7f; };
  require(is_utf8(text) && std::ranges::none_of(text, is_control) && printable(text) == text,
          "text for people is one line of printable UTF-8");
}

}  // namespace pairlane::fuzz
