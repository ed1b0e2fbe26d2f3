// The points of Ethereum's mainnet setup that verification needs.
#pragma once

#include "engine/scalars/scalars.h"

namespace pairlane {

G2Point tau_in_g2();
G2Point tau_64_in_g2();
// The exponent is below 64.
G1Point power_of_tau_in_g1(size_t exponent);

}  // namespace pairlane
