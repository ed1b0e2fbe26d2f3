#include "records/fields.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "records/text.h"

namespace pairlane::records {
namespace {

using Kind = Value::Kind;

// In the order of Field, which has the commonest first.
constexpr auto kNames = std::to_array<std::string_view>({"id",
                                                         "scheme",
                                                         "pubkey",
                                                         "message",
                                                         "signature",
                                                         "key",
                                                         "curve",
                                                         "g1",
                                                         "g2",
                                                         "dst",
                                                         "pubkeys",
                                                         "messages",
                                                         "keys",
                                                         "bits",
                                                         "bitlist",
                                                         "proof",
                                                         "withdrawal_credentials",
                                                         "amount",
                                                         "deposit_message_root",
                                                         "deposit_data_root",
                                                         "fork_version",
                                                         "chain",
                                                         "round",
                                                         "previous_signature",
                                                         "randomness",
                                                         "input",
                                                         "vk",
                                                         "public",
                                                         "commitment",
                                                         "z",
                                                         "y"});
static_assert(kNames.size() == kFieldCount);

std::optional<Field> find_field(std::string_view name) {
  const auto index = static_cast<size_t>(std::ranges::find(kNames, name) - kNames.begin());
  if (index == kNames.size()) return std::nullopt;
  return static_cast<Field>(index);
}

bool stands_for_absent(const Value& value, Field field) {
  if (value.kind == Kind::kNull) return field != Field::kG1 && field != Field::kG2;
  return value.kind == Kind::kCell && value.text.empty() && field != Field::kMessage;
}

// Spreadsheets show long runs of digits as 3.2E+10, and save what they show.
void refuse_rounded_number(std::string_view text, std::string_view field, Reason reason) {
  const size_t exponent = std::min(text.find("E+"), text.find("e+"));
  const bool rounded = exponent != std::string_view::npos && exponent > 0 &&
                       text.find_first_not_of("0123456789.,") == exponent;
  if (!rounded) return;
  refuse(reason, field,
         fmt::format("is {}: a spreadsheet has rounded it as a number, and digits may be lost; "
                     "import the original with that column as text",
                     excerpt(text)));
}

// False if the value cannot be an id.
bool append_id(std::string& out, const Value& id) {
  if (id.kind == Kind::kInteger || (id.kind == Kind::kCell && is_integer(id.text))) {
    out += id.text;
    return true;
  }
  if (id.is_text()) append_json_string(out, id.text);
  return id.is_text();
}

}  // namespace

Fields::Fields(const Value& object) {
  for (const Value& member : object.children) {
    const std::optional<Field> field = find_field(member.name);
    if (field && !stands_for_absent(member, *field) && find(*field) == nullptr) {
      members_[static_cast<size_t>(*field)] = &member;
    }
  }
}

const Value& Fields::require(Field field) const {
  const Value* member = find(field);
  if (member == nullptr) {
    refuse(Reason::kMissingField, kNames[static_cast<size_t>(field)], "is missing");
  }
  return *member;
}

std::optional<Field> Fields::one_of(std::initializer_list<Field> choices) const {
  std::optional<Field> found;
  for (const Field field : choices) {
    if (find(field) == nullptr) continue;
    if (found) refuse_together(require(*found), require(field));
    found = field;
  }
  return found;
}

void Fields::allow_only(FieldSet allowed, std::string_view kind) const {
  for (size_t i = 0; i < members_.size(); ++i) {
    if (members_[i] == nullptr || allowed.contains(static_cast<Field>(i))) continue;
    refuse(Reason::kConflictingFields, members_[i]->name,
           fmt::format("belongs to another kind of record than {}", kind));
  }
}

const Value* find_member(const Value& object, std::initializer_list<std::string_view> names) {
  const Value* found = nullptr;
  for (const Value& member : object.children) {
    if (std::ranges::find(names, member.name) == names.end()) continue;
    if (member.kind == Kind::kNull || (member.kind == Kind::kCell && member.text.empty())) continue;
    if (found != nullptr) refuse_together(*found, member);
    found = &member;
  }
  return found;
}

const Value& require_member(const Value& object, std::initializer_list<std::string_view> names) {
  if (const Value* member = find_member(object, names)) return *member;
  const std::string place = object.name.empty() ? "" : " from " + excerpt(object.name);
  refuse(Reason::kMissingField, *names.begin(), "is missing" + place);
}

void refuse(Reason reason, std::string_view field, std::string_view problem) {
  throw Refusal(reason, fmt::format("the field \"{}\" {}", field, problem));
}

void refuse_together(const Value& first, const Value& second) {
  refuse(Reason::kConflictingFields, first.name,
         fmt::format("cannot stand beside \"{}\"", second.name));
}

void refuse_stray_character(std::string_view hex, std::string_view field) {
  const std::string_view digits = without_hex_prefix(hex);
  const std::string_view rest(std::ranges::find_if_not(digits, is_hex_digit), digits.end());
  if (rest.empty()) return;
  refuse(Reason::kBadHex, field,
         fmt::format("is not hex from character {} on: {}", hex.size() - rest.size() + 1,
                     excerpt(rest)));
}

std::string_view as_text(const Value& value, std::string_view field) {
  if (!value.is_text()) refuse(Reason::kBadField, field, "must be a string");
  // The parser has checked JSON's strings.
  if (value.kind == Kind::kCell && !is_utf8(value.text)) {
    refuse(Reason::kBadField, field, "is not UTF-8");
  }
  return value.text;
}

Bytes as_bytes(const Value& value, std::string_view field) {
  if (!value.is_text()) refuse(Reason::kBadField, field, "must be a string of hex digits");
  const std::string_view text = value.kind == Kind::kCell ? trim(value.text) : value.text;
  if (std::optional<Bytes> bytes = parse_hex(text)) return std::move(*bytes);
  refuse_rounded_number(text, field, Reason::kBadHex);
  refuse_stray_character(text, field);
  refuse(Reason::kBadHex, field, "has an odd number of hex digits");
}

uint64_t as_index(const Value& value, std::string_view field) {
  // Strings count too: Ethereum's APIs quote their integers. Data frames write 7 as 7.0.
  std::string_view digits = value.text;
  if (value.kind == Kind::kCell && digits.ends_with(".0")) digits.remove_suffix(2);
  const std::optional<uint64_t> index = parse_decimal(digits);
  if (index) return *index;
  if (value.kind == Kind::kReal) {
    refuse(Reason::kBadField, field,
           "has a decimal point or an exponent, and so may have been rounded: write digits alone");
  }
  refuse_rounded_number(value.text, field, Reason::kBadField);
  const std::string given = value.text.empty() ? "" : ", not " + excerpt(value.text);
  refuse(Reason::kBadField, field,
         "takes whole numbers from 0 to 2^64 - 1, in digits alone" + given);
}

const Value& as_object(const Value& value, std::string_view field) {
  if (value.kind != Kind::kObject) refuse(Reason::kBadField, field, "must be a JSON object");
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): it is part of a record.
}

void read_exactly(const Value& member, std::span<uint8_t> output) {
  const bool shortened = member.kind == Kind::kCell && member.text.size() < 2 * output.size() &&
                         is_integer(member.text);
  if (shortened) {
    refuse(Reason::kBadField, member.name,
           fmt::format("is {}, and must have {} hex digits: a spreadsheet may have dropped its "
                       "leading zeros; import the original with that column as text",
                       excerpt(member.text), 2 * output.size()));
  }
  const Bytes bytes = as_bytes(member, member.name);
  if (bytes.size() != output.size()) {
    refuse(Reason::kBadField, member.name,
           fmt::format("must have {} bytes, not {}", output.size(), bytes.size()));
  }
  std::ranges::copy(bytes, output.begin());
}

Fields open_record(const RawRecord& record, Label& label) {
  label = {.line = record.line};
  const Fields fields(record.value);
  const Value* id = fields.find(Field::kId);
  const bool id_fits = id == nullptr || append_id(label.id, *id);

  if (record.refusal) throw Refusal(*record.refusal);
  if (record.value.kind != Kind::kObject) {
    throw Refusal(Reason::kNotAnObject);
  }
  if (!id_fits) refuse(Reason::kBadField, "id", "must be a string or an integer");
  return fields;
}

}  // namespace pairlane::records
