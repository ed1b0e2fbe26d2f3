#include "service/api/query.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "fields/text.h"
#include "records/pin_text.h"
#include "schemes/catalogue.h"
#include "service/http/message.h"

namespace pairlane::service {
namespace {

constexpr uint64_t kLongestDeadlineMs = 86'400'000;
constexpr uint64_t kLargestIndex = uint64_t{1} << 53;

[[noreturn]] void refuse(const std::string& detail) {
  throw Problem(Status::kBadRequest, "bad_query", detail);
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%') {
      decoded += text[at] == '+' ? ' ' : text[at];
      continue;
    }
    const Bytes byte = parse_hex(text.substr(at + 1, 2)).value_or(Bytes());
    if (byte.size() != 1) refuse("two hex digits must follow % in " + excerpt(text));
    decoded += static_cast<char>(byte[0]);
    at += 2;
  }
  return decoded;
}

class Parameters {
 public:
  explicit Parameters(std::string_view text) {
    for (const std::string_view pair : split(text, '&')) {
      if (pair.empty()) continue;
      const std::string_view name = pair.substr(0, pair.find('='));
      const std::string_view value = pair.substr(std::min(name.size() + 1, pair.size()));
      if (!values_.emplace(percent_decoded(name), percent_decoded(value)).second) {
        refuse(fmt::format("the parameter {} is given twice", excerpt(name)));
      }
    }
  }

  std::optional<std::string> take(const std::string& name) {
    auto entry = values_.extract(name);
    if (!entry) return std::nullopt;
    return std::move(entry.mapped());
  }

  std::optional<uint64_t> take_number(const std::string& name, uint64_t most) {
    const std::optional<std::string> text = take(name);
    if (!text) return std::nullopt;
    const uint64_t number = parse_decimal(*text).value_or(UINT64_MAX);
    if (number <= most) return number;
    refuse(fmt::format("{} takes a whole number from 0 to {}, not {}", name, most, excerpt(*text)));
  }

  void refuse_the_rest() const {
    if (values_.empty()) return;
    refuse("this route has no parameter " + excerpt(values_.begin()->first));
  }

 private:
  std::map<std::string, std::string> values_;
};

Priority to_priority(const std::string& text) {
  if (text == "high") return Priority::kHigh;
  if (text == "normal") return Priority::kNormal;
  if (text == "low") return Priority::kLow;
  refuse("priority takes high, normal or low, not " + excerpt(text));
}

// Spells the pins in a message as a query does, up to where it quotes the client's own text.
std::string with_parameter_names(std::string message) {
  for (const SchemeOption* pin : all_pins()) {
    const std::string name = parameter_of(*pin).value_or(std::string(pin->name));
    for (size_t at = message.find(pin->name); at < message.find('"');
         at = message.find(pin->name, at + name.size())) {
      message.replace(at, pin->name.size(), name);
    }
  }
  return message;
}

Pins take_pins(Parameters& parameters, const Pins& server_pins) {
  Pins pins = server_pins;
  std::vector<records::PinText> texts;
  if (const std::optional<std::string> scheme = parameters.take("scheme")) {
    texts.push_back({"scheme", *scheme});
    if (scheme == records::kAnyScheme && !std::exchange(pins.any_scheme, true) &&
        pins.pins_something()) {
      refuse("scheme=any needs a server with no pin");
    }
  }
  for (const SchemeOption* pin : all_pins()) {
    const std::optional<std::string> name = parameter_of(*pin);
    if (const auto text = name ? parameters.take(*name) : std::nullopt)
      texts.push_back({std::string(pin->name), *text});
  }
  try {
    return records::narrowed(pins, texts);
  } catch (const std::invalid_argument& error) {
    refuse(with_parameter_names(error.what()));
  }
}

records::PairPins take_pins(Parameters& parameters, const records::PairPins& server_pins) {
  const std::optional<std::string> name = parameters.take("curve");
  if (!name) return server_pins;
  if (server_pins.curve != nullptr) {
    if (*name == server_pins.curve.name()) return server_pins;
    refuse("curve is already pinned to " + excerpt(server_pins.curve.name()));
  }
  if (const PairingCurve curve = PairingCurve::find(*name); curve != nullptr)
    return {.curve = curve};
  refuse(fmt::format("curve takes one of {}, not {}", records::curve_names(), excerpt(*name)));
}

template <class Pins>
Query<Pins> read_parameters(std::string_view text, const Pins& server_pins) {
  if (text.empty()) return {.pins = server_pins};
  Parameters parameters(text);
  Query<Pins> query{.pins = take_pins(parameters, server_pins)};
  if (const auto priority = parameters.take("priority")) query.priority = to_priority(*priority);
  if (const auto milliseconds = parameters.take_number("deadline_ms", kLongestDeadlineMs)) {
    query.deadline = std::chrono::milliseconds(*milliseconds);
  }
  parameters.refuse_the_rest();
  return query;
}

}  // namespace

std::optional<uint64_t> read_expected_index(std::string_view text) {
  Parameters parameters(text);
  const std::optional<uint64_t> index = parameters.take_number("first_index", kLargestIndex);
  parameters.refuse_the_rest();
  return index;
}

KeyRange read_key_range(std::string_view text) {
  Parameters parameters(text);
  const KeyRange range = {
      .first_index = parameters.take_number("first_index", kLargestIndex).value_or(0),
      .count = parameters.take_number("count", KeyRange::kMostKeys).value_or(KeyRange::kMostKeys)};
  parameters.refuse_the_rest();
  return range;
}

std::optional<std::string> parameter_of(const OptionInfo& pin) {
  if (pin.placeholder == OptionInfo::kFile && pin.example.empty()) return std::nullopt;
  std::string name(pin.name);
  std::ranges::replace(name, '-', '_');
  return name;
}

Query<Pins> read_query(std::string_view text, const Pins& server_pins) {
  return read_parameters(text, server_pins);
}

Query<records::PairPins> read_query(std::string_view text, const records::PairPins& server_pins) {
  return read_parameters(text, server_pins);
}

}  // namespace pairlane::service
