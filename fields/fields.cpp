#include "fields/fields.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "fields/field_name.h"
#include "fields/text.h"

namespace pairlane {
namespace {

using Kind = Value::Kind;

// Parsers disagree on which of two members wins, even if one is null.
[[noreturn]] void refuse_both(const Field& field, const Value& first, const Value& second) {
  if (field.name_of(first) != field.name_of(second)) refuse_together(first, second);
  refuse(Reason::kDuplicateField, field.name_of(first),
         fmt::format("is given twice, as {} and as {}", excerpt(first.name), excerpt(second.name)));
}

void refuse_lookalike(const Field& field, const Value& member) {
  if (member.name == field.name) return;
  const std::string_view name = field.name_of(member);
  if (match_name(member.name, name) == NameMatch::kSpelling) return;
  refuse(Reason::kBadField, member.name,
         fmt::format("is \"{}\" to some parsers, and not to others", name));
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

}  // namespace

std::string_view Field::name_of(const Value& member) const {
  // Most names differ in their first letter, which is much quicker to see.
  const char initial = member.name.empty() ? '\0' : static_cast<char>(member.name.front() | 0x20);
  const bool is_letter = initial >= 'a' && initial <= 'z';

  std::string_view closest;
  NameMatch best = NameMatch::kNone;
  const auto consider = [&](std::string_view candidate) {
    if (candidate.empty() || (is_letter && initial != (candidate.front() | 0x20))) return;
    const NameMatch match = match_name(member.name, candidate);
    if (match <= best) return;
    closest = candidate;
    best = match;
  };
  consider(name);
  for (const std::string_view other : other_names) consider(other);
  return closest;
}

bool Field::is_absent(const Value& member) const {
  if (member.kind == Kind::kNull) return trait != Trait::kMayBeNull;
  return member.kind == Kind::kCell && member.text.empty() && trait != Trait::kMayBeEmpty;
}

Fields::Fields(const Value& object, FieldList known, const std::function<void(const Value&)>& other)
    : object_(&object), known_(known) {
  assert(known.size() <= kMostFields);
  for (const Value& member : object.children) {
    // Nearly every name is spelled exactly, which is much quicker to see.
    auto field = std::ranges::find(known, member.name, &Field::name);
    if (field == known.end()) {
      field = std::ranges::find_if(known, [&](auto* f) { return !f->name_of(member).empty(); });
    }
    if (field == known.end()) {
      if (other) other(member);
    } else if (const Value* earlier = std::exchange(members_[field - known.begin()], &member)) {
      refuse_both(**field, *earlier, member);
    }
  }
  for (size_t i = 0; i < known.size(); ++i) {
    if (members_[i] == nullptr) continue;
    refuse_lookalike(*known[i], *members_[i]);
    if (known[i]->is_absent(*members_[i])) members_[i] = nullptr;
  }
}

const Value* Fields::find(const Field& field) const {
  const auto found = std::ranges::find(known_, &field);
  assert(found != known_.end());
  return members_[found - known_.begin()];
}

const Value& Fields::require(const Field& field) const {
  if (const Value* member = find(field)) return *member;
  const std::string place = object_->name.empty() ? "" : " from " + excerpt(object_->name);
  refuse(Reason::kMissingField, field.name, "is missing" + place);
}

const Field* Fields::one_of(std::initializer_list<const Field*> choices) const {
  const Field* found = nullptr;
  for (const Field* field : choices) {
    if (find(*field) == nullptr) continue;
    if (found != nullptr) refuse_together(require(*found), require(*field));
    found = field;
  }
  return found;
}

const Value* find_member(const Value& object, const Field& field) {
  return Fields(object, std::array{&field}).find(field);
}

const Value& require_member(const Value& object, const Field& field) {
  return Fields(object, std::array{&field}).require(field);
}

const Value* first_member(const Value& object, const Field& field) {
  const auto found = std::ranges::find_if(object.children, [&](const Value& member) {
    return !field.name_of(member).empty() && !field.is_absent(member);
  });
  return found == object.children.end() ? nullptr : &*found;
}

void refuse_if_among(const Value& member, FieldList foreign, std::string_view kind) {
  // A table of several kinds of record has the columns of all.
  if (member.kind == Kind::kCell && member.text.empty()) return;
  for (const Field* field : foreign) {
    if (field->trait == Field::Trait::kLocal || field->name_of(member).empty() ||
        field->is_absent(member))
      continue;
    refuse(Reason::kConflictingFields, member.name,
           fmt::format("is no part of {}, and would pass for verified", kind));
  }
}

std::optional<std::string_view> stated(const Value* member,
                                       std::optional<std::string_view> pinned) {
  if (member == nullptr) return std::nullopt;
  const std::string_view text = as_text(*member, member->name);
  if (pinned && text != *pinned) refuse_as_not_pinned(*member, *pinned);
  return text;
}

void refuse(Reason reason, std::string_view field, std::string_view problem) {
  throw Refusal(reason, fmt::format("the field {} {}", excerpt(field), problem));
}

void refuse_together(const Value& first, const Value& second) {
  refuse(Reason::kConflictingFields, first.name, "cannot stand beside " + excerpt(second.name));
}

void refuse_as_not_pinned(const Value& member, std::string_view pinned) {
  refuse(Reason::kContradictsOption, member.name,
         fmt::format("is {}, but is pinned to {}", excerpt(member.text), excerpt(pinned)));
}

void refuse_real_number(std::string_view field) {
  refuse(Reason::kBadField, field,
         "has a decimal point or an exponent, and so may have been rounded: write digits alone");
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
  if (value.kind == Kind::kReal) refuse_real_number(field);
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

}  // namespace pairlane
