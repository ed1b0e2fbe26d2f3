// The entries of a deposit_data file.
#pragma once

#include "schemes/eth_deposit/scheme.h"
#include "schemes/format.h"

namespace pairlane {

inline constexpr Field kCredentialsField = {"withdrawal_credentials", Field::Type::kHex};
inline constexpr Field kAmountField = {"amount", Field::Type::kInteger};
inline constexpr Field kValueField = {"value", Field::Type::kInteger, Field::Trait::kLocal};
inline constexpr Field kMessageRootField = {"deposit_message_root", Field::Type::kHex};
inline constexpr Field kDataRootField = {"deposit_data_root", Field::Type::kHex};

// What the signature covers, and the roots: all that the consensus rule needs. Throws Refusal.
DepositClaim read_signed_deposit(const Value& object, const Pins& pins);

}  // namespace pairlane
