// A record's members by name, and their values by type. What does not fit is thrown as a Refusal.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/bytes.h"
#include "fields/errors.h"
#include "fields/value.h"

namespace pairlane {

struct Field {
  enum class Type : uint8_t { kHex, kHexList, kInteger, kIntegerList, kText, kObject, kOther };
  enum class Trait : uint8_t {
    kPlain,
    kLocal,      // In another kind of record its name is a stranger's, and is ignored.
    kMayBeNull,  // Null is a value, and not absence: a point's is infinity.
    kMayBeEmpty  // So is an empty cell.
  };

  std::string_view name;
  Type type = Type::kOther;
  Trait trait = Trait::kPlain;
  std::array<std::string_view, 4> other_names = {};

  // The one of its names that the member has, in any spelling; or else nothing.
  [[nodiscard]] std::string_view name_of(const Value& member) const;
  [[nodiscard]] bool is_absent(const Value& member) const;
};

using FieldList = std::span<const Field* const>;

// An object's members that are among some fields. Making one checks the names: it refuses a field
// that has two members, or one that only some parsers would take for it.
class Fields {
 public:
  static constexpr size_t kMostFields = 24;

  // `other` is given every further member.
  Fields(const Value& object, FieldList known,
         const std::function<void(const Value&)>& other = nullptr);

  // Null if the member is absent, as one that is null or an empty cell usually is.
  [[nodiscard]] const Value* find(const Field& field) const;
  [[nodiscard]] const Value& require(const Field& field) const;
  // Which of these is present, if any. Two would give the record two meanings.
  [[nodiscard]] const Field* one_of(std::initializer_list<const Field*> choices) const;

 private:
  const Value* object_;
  FieldList known_;
  std::array<const Value*, kMostFields> members_{};
};

// The same for one field.
const Value* find_member(const Value& object, const Field& field);
const Value& require_member(const Value& object, const Field& field);
// Checks no name and never throws, so it serves only to describe a record.
const Value* first_member(const Value& object, const Field& field);

// For a member that is none of its own record's fields: refuses it if it is one of these, which a
// reader would take for verified. `kind` is that of its record, for the message: "a pair".
void refuse_if_among(const Value& member, FieldList foreign, std::string_view kind);

// The text of a member, if there is one, which must be the pinned text.
std::optional<std::string_view> stated(const Value* member, std::optional<std::string_view> pinned);

// "The field X " + problem.
[[noreturn]] void refuse(Reason reason, std::string_view field, std::string_view problem);
[[noreturn]] void refuse_together(const Value& first, const Value& second);
[[noreturn]] void refuse_as_not_pinned(const Value& member, std::string_view pinned);
[[noreturn]] void refuse_real_number(std::string_view field);
// Returns only if the text is all hex digits, after an optional 0x.
void refuse_stray_character(std::string_view hex, std::string_view field);

// `field` names the value in messages.
std::string_view as_text(const Value& value, std::string_view field);
Bytes as_bytes(const Value& value, std::string_view field);
uint64_t as_index(const Value& value, std::string_view field);
const Value& as_object(const Value& value, std::string_view field);

// The same for a member, under its own name.
inline std::string_view as_text(const Value& member) { return as_text(member, member.name); }
inline Bytes as_bytes(const Value& member) { return as_bytes(member, member.name); }
inline uint64_t as_index(const Value& member) { return as_index(member, member.name); }

// Hex of exactly the output's length.
void read_exactly(const Value& member, std::span<uint8_t> output);

template <class ByteArray>
ByteArray as_array(const Value& member) {
  ByteArray bytes;
  read_exactly(member, bytes);
  return bytes;
}

template <class ByteArray>
std::optional<ByteArray> as_array_if_present(const Value* member) {
  return member == nullptr ? std::nullopt : std::optional(as_array<ByteArray>(*member));
}

// Converts each entry of a member that is an array, with a function like those above.
template <class Convert, class Entry = std::invoke_result_t<Convert, Value, std::string_view>>
std::vector<Entry> as_list(const Value& member, Convert convert) {
  if (member.kind != Value::Kind::kArray) {
    refuse(Reason::kBadField, member.name, "must be a JSON array");
  }
  std::vector<Entry> entries;
  entries.reserve(member.children.size());
  try {
    for (const Value& entry : member.children) entries.push_back(convert(entry, member.name));
  } catch (const Refusal& refusal) {
    throw refusal.at_entry(entries.size());
  }
  return entries;
}

// The same for a function that is overloaded.
template <class Entry>
std::vector<Entry> as_list(const Value& member, Entry (*convert)(const Value&, std::string_view)) {
  return as_list<decltype(convert), Entry>(member, convert);
}

}  // namespace pairlane
