#include "service/api/token.h"

#include <cryptopp/misc.h>

namespace pairlane::service {

BearerToken::BearerToken(std::string_view secret) : digest_(sha256({bytes_of(secret)})) {}

bool BearerToken::matches(std::string_view offered) const {
  const Digest digest = sha256({bytes_of(offered)});
  return CryptoPP::VerifyBufsEqual(digest.data(), digest_.data(), digest_.size());
}

}  // namespace pairlane::service
