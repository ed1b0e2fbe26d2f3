#include "schemes/groth16/record_inputs.h"

#include <fmt/core.h>

#include "fields/text.h"
#include "schemes/groth16/record_layout.h"

namespace pairlane {
namespace {

constexpr std::string_view kPinName = "public";
constexpr uint64_t kMostBelowZero = 65'535;  // gnark writes all others as their residue.

// gnark's witness nests its inputs as the circuit does.
void gather_numbers(const Value& value, std::vector<Value>& numbers) {
  if (value.kind == Value::Kind::kObject && value.children.size() > 1) {
    throw Refusal(Reason::kBadField,
                  fmt::format("only the circuit knows whether {} comes before {}; give the inputs "
                              "as an array, as jq '[..|scalars]' makes of gnark's own witness",
                              excerpt(value.children[0].name), excerpt(value.children[1].name)));
  }
  if (value.kind < Value::Kind::kArray) numbers.push_back(value);
  for (const Value& child : value.children) gather_numbers(child, numbers);
}

SharedInputs read_signed_inputs(const Value& list, const Curve& curve) {
  const auto as_residue = [&](const Value& value, std::string_view field) {
    if (value.kind == Value::Kind::kInteger && value.text.starts_with('-')) {
      const uint64_t distance = parse_decimal(value.text.substr(1)).value_or(0);
      if (distance > 0 && distance <= kMostBelowZero) return curve.r - Integer{{distance}};
    }
    return as_number(value, field);
  };
  return std::make_shared<const std::vector<Integer>>(as_list(list, as_residue));
}

}  // namespace

SharedInputs read_public_inputs(const Value& list) {
  as_short_list(list, kMaxPublicInputs);
  return std::make_shared<const std::vector<Integer>>(as_list(list, as_number));
}

void append_public_inputs(std::string& out, const std::vector<Integer>& inputs) {
  append_json_array(out, inputs, append_number);
}

PinnedInputs PinnedInputs::read(const Value& given) {
  if (given.kind < Value::Kind::kArray) refuse(Reason::kBadField, kPinName, "must be a JSON array");
  std::vector<Value> numbers;
  gather_numbers(given, numbers);
  const Value list = {.kind = Value::Kind::kArray, .name = kPinName, .children = numbers};
  as_short_list(list, kMaxPublicInputs);
  return {read_signed_inputs(list, bn254()), read_signed_inputs(list, bls12_381())};
}

void PinnedInputs::append(std::string& out, const PinnedInputs& inputs) {
  auto other = inputs.on_bls12_381->begin();
  append_json_array(out, *inputs.on_bn254, [&](std::string& text, const Integer& number) {
    if (number == *other++) {
      append_number(text, number);
    } else {
      text += fmt::format("-{}", (bn254().r - number).words[0]);
    }
  });
}

}  // namespace pairlane
