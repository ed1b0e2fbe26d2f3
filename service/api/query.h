// The query string of /v1/verify and /v1/pair.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "records/pair_record.h"
#include "scheduler/options.h"
#include "schemes/options.h"

namespace pairlane::service {

template <class Pins>
struct Query {
  Pins pins;  // The server's and the query's together.
  std::optional<Priority> priority = std::nullopt;
  std::optional<Duration> deadline = std::nullopt;
};

// Both throw Problem. A parameter that is unknown, repeated or meant for the other route is refused
// and not ignored, since its sender may be relying on it as a pin.
Query<Pins> read_query(std::string_view text, const Pins& server_pins);
Query<records::PairPins> read_query(std::string_view text, const records::PairPins& server_pins);

// The query parameter for a pin, unless its value is a file that is never short.
std::optional<std::string> parameter_of(const OptionInfo& pin);

}  // namespace pairlane::service
