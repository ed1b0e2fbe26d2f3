#include "tests/fuzz/http_framing.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>

namespace pairlane::fuzz {
namespace {

// Names and values are in lower case.
using HeaderFields = std::multimap<std::string, std::string>;

std::optional<std::string_view> take_bytes(std::string_view& stream, uint64_t count) {
  if (count > stream.size()) return std::nullopt;
  const std::string_view taken = stream.substr(0, count);
  stream.remove_prefix(count);
  return taken;
}

// A CR or an LF alone ends a line for some readers, and not for others.
std::optional<std::string_view> take_line(std::string_view& stream) {
  const auto line = take_bytes(stream, stream.find_first_of("\r\n"));
  return take_bytes(stream, 2) == "\r\n" ? line : std::nullopt;
}

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::optional<uint64_t> whole_number(std::string_view digits, int base) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, base);
  return error == std::errc() && end == digits.end() ? std::optional(number) : std::nullopt;
}

// Up to and including the empty line.
std::optional<HeaderFields> take_fields(std::string_view& stream) {
  HeaderFields fields;
  std::string* last_value = nullptr;
  while (const auto text = take_line(stream)) {
    if (text->empty()) return fields;
    std::string line(*text);
    for (char& c : line) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    const bool folded = line.find_first_of(" \t") == 0;
    const size_t colon = line.find(':');
    if (folded ? last_value == nullptr : colon >= line.find_first_of(" \t")) break;
    if (!folded) last_value = &fields.emplace(line.substr(0, colon), "")->second;
    *last_value = std::string(without_blanks(*last_value + line.substr(folded ? 0 : colon + 1)));
  }
  return std::nullopt;
}

std::optional<std::string> take_chunks(std::string_view& stream) {
  std::string body;
  while (const auto line = take_line(stream)) {
    const auto size = whole_number(line->substr(0, line->find_first_of("; \t")), 16);
    if (size == 0) return take_fields(stream) ? std::optional(body) : std::nullopt;
    const auto chunk = size ? take_bytes(stream, *size) : std::nullopt;
    if (!chunk || take_line(stream) != "") break;
    body += *chunk;
  }
  return std::nullopt;
}

std::optional<std::string> take_body(std::string_view& stream, const HeaderFields& fields) {
  const size_t framings = fields.count("content-length") + fields.count("transfer-encoding");
  if (framings == 0) return "";
  if (framings > 1) return std::nullopt;
  if (const auto coding = fields.find("transfer-encoding"); coding != fields.end()) {
    return coding->second == "chunked" ? take_chunks(stream) : std::nullopt;
  }
  const auto size = whole_number(fields.find("content-length")->second, 10);
  const auto body = size ? take_bytes(stream, *size) : std::nullopt;
  return body ? std::optional<std::string>(*body) : std::nullopt;
}

}  // namespace

std::optional<FramedRequest> take_request(std::string_view& stream) {
  std::optional<std::string_view> line = "";
  while (line == "") line = take_line(stream);
  const auto fields = line ? take_fields(stream) : std::nullopt;
  const auto body = fields ? take_body(stream, *fields) : std::nullopt;
  if (!body) return std::nullopt;
  return FramedRequest{std::string(line->substr(0, line->find(' '))), *body};
}

std::optional<FramedResponse> take_response(std::string_view& stream, bool to_head) {
  if (take_bytes(stream, 9) != "HTTP/1.1 ") return std::nullopt;
  const auto line = take_line(stream);
  const auto status = line ? whole_number(line->substr(0, 3), 10) : std::nullopt;
  const auto fields = status ? take_fields(stream) : std::nullopt;
  const auto body = fields ? take_body(stream, to_head ? HeaderFields() : *fields) : std::nullopt;
  if (!body) return std::nullopt;
  const auto connection = fields->find("connection");
  return FramedResponse{*status, connection != fields->end() && connection->second == "close",
                        *body};
}

}  // namespace pairlane::fuzz
