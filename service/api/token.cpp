#include "service/api/token.h"

#include <cryptopp/misc.h>
#include <cryptopp/sha.h>

namespace pairlane::service {

bool BearerToken::matches(std::string_view offered) const {
  return CryptoPP::VerifyBufsEqual(digest_of(offered).data(), digest_.data(), digest_.size());
}

BearerToken::Digest BearerToken::digest_of(std::string_view text) {
  Digest digest{};
  CryptoPP::SHA256().CalculateDigest(digest.data(), reinterpret_cast<const uint8_t*>(text.data()),
                                     text.size());
  return digest;
}

}  // namespace pairlane::service
