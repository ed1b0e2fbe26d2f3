// The routes' query strings.
#pragma once

#include <cstdint>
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

// Those of POST and of GET /v1/keys. Both throw Problem.
std::optional<uint64_t> read_expected_index(std::string_view text);

struct KeyRange {
  static constexpr uint64_t kMostKeys = 4096;

  uint64_t first_index = 0;
  uint64_t count = kMostKeys;
};
KeyRange read_key_range(std::string_view text);

// The query parameter for a pin, unless its value is a file that is never short.
std::optional<std::string> parameter_of(const OptionInfo& pin);

}  // namespace pairlane::service
