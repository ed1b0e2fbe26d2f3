// The reader of each layout, and what they share. open_reader() chooses among them.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "records/reader.h"
#include "records/text_input.h"

namespace pairlane::records {

// False of an archive, a workbook, or UTF-16 with no byte order mark, which would be hundreds of
// bad records. Consumes nothing.
bool starts_as_text(TextInput& input);

// One record a line.
std::unique_ptr<Reader> read_lines(TextInput input, const Dialect& dialect);

// All of the input is one record: the arguments of a call, across lines.
std::unique_ptr<Reader> read_arguments(TextInput input, const Dialect& dialect);

// JSON objects, and arrays of them, with line breaks anywhere.
std::unique_ptr<Reader> read_documents(TextInput input);

// The same for one object or array. What follows it is left to `read_rest`.
using ReadRest = std::function<void(TextInput&)>;
std::unique_ptr<Reader> read_one_document(TextInput input, ReadRest read_rest);

// The input starts at the header. With `empty_is_a_value`, a table of one column has a record where
// a row is "".
std::unique_ptr<Reader> read_table(TextInput input, char delimiter, bool empty_is_a_value);

// The delimiter that makes the line a table's header, if one does.
std::optional<char> header_delimiter(std::string_view line, const Dialect& dialect);

// Consumes blank lines, starts `record` at the next line, and returns that line, which it leaves to
// the caller to consume. One beyond the size limit is skipped instead: `record` is then refused,
// and the line is empty.
std::optional<TextInput::Line> start_at_next_line(TextInput& input, RawRecord& record);

void refuse_as_too_large(RawRecord& record);

}  // namespace pairlane::records
