#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace pairlane::service {

// The secret that clients present. Only its digest is kept.
class BearerToken {
 public:
  explicit BearerToken(std::string_view secret) : digest_(digest_of(secret)) {}

  // The time that this takes says nothing of the secret, not even its length.
  [[nodiscard]] bool matches(std::string_view offered) const;

 private:
  using Digest = std::array<uint8_t, 32>;

  static Digest digest_of(std::string_view text);

  Digest digest_;
};

}  // namespace pairlane::service
