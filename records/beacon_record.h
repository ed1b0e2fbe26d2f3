// drand's beacons and chain information, as its HTTP APIs give them.
#pragma once

#include <string>

#include "records/fields.h"
#include "records/pins.h"

namespace pairlane::records {

// Both throw Refusal. A chain's hash, if it states one, is checked here.
DrandChain read_chain(const Value& info);
BeaconClaim read_beacon(const Fields& fields, const Pins& pins);

void append_chain(std::string& out, const DrandChain& chain);
void append_members(std::string& out, const BeaconClaim& beacon);

}  // namespace pairlane::records
