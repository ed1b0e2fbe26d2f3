// The object {"data": ...}, in which the beacon API wraps its answers.
#pragma once

#include <memory>

#include "records/reader.h"
#include "records/text_input.h"

namespace pairlane::records {

// The reader of the data, which then owns the input; or null, with nothing consumed, unless the
// input is one such object with no field of a record. With `one_line`, the object may not go on to
// a second line. Throws InputError if the data is empty.
std::unique_ptr<Reader> unwrap(TextInput& input, const Dialect& dialect, bool one_line);

// The refusal of a value; and if it only holds records, why they were not read.
Refusal refusal_of_possible_wrapper(const Refusal& refusal, const Value& value,
                                    const Dialect& dialect);

}  // namespace pairlane::records
