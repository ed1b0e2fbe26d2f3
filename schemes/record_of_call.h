// The fields of a precompile's call, for `verify` and for `call`.
#pragma once

#include "fields/fields.h"

namespace pairlane {

inline constexpr Field kCallInputField = {"input", Field::Type::kHex, Field::Trait::kMayBeEmpty};
// The test files of geth have Expected and ExpectedError, and those of Besu result.
inline constexpr Field kExpectedField = {"expected",
                                         Field::Type::kHex,
                                         Field::Trait::kMayBeEmpty,
                                         {"output", "result", "expected_output"}};
inline constexpr Field kExpectedErrorField = {"expected_error", Field::Type::kText};

void require_few_pairs(size_t pairs);

bool is_empty_cell(const Value& value);
// For a row with no result. Only that tells the empty call from a heading, a total or a rule.
void refuse_if_empty_cell(const Value& input);

}  // namespace pairlane
