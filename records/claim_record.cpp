#include "records/claim_record.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "fields/text.h"
#include "records/pair_record.h"
#include "records/wrapper.h"

namespace pairlane::records {
namespace {

// Of a record that names no scheme, as those of other tools do not.
Scheme recognise(const Value& object) {
  for (const CatalogueEntry& entry : catalogue()) {
    const RecordFormat& format = entry.format;
    if (format.is_told_by == nullptr || !format.is_told_by(object)) continue;
    if (format.by_default) return *format.by_default;
    throw Refusal(Reason::kConflictingFields,
                  fmt::format("the record has a field of {}; for those, give {}", format.kind,
                              format.advice));
  }
  return kDefaultScheme;
}

// Or a record would escape a pin, or the operator's intent, by naming another scheme.
void require_admitted(Scheme scheme, const CatalogueEntry& entry, const Pins& pins) {
  for (const auto& setting : pins.settings.all()) {
    if (entry.has_pin(*setting->option)) continue;
    throw Refusal(
        Reason::kContradictsOption,
        fmt::format("--{} is given, and {} has none", setting->option->name, entry.format.kind));
  }
  if (pins.scheme || pins.any_scheme || scheme == entry.format.by_default) return;
  throw Refusal(Reason::kSchemeNotChosen,
                fmt::format("a record may not choose how it is judged; give --scheme {}, or let "
                            "records choose with --scheme any",
                            name(scheme)));
}

// The members for which an array's entries stand, if it holds some scheme's arguments. An option
// may supply the last.
std::vector<Value> named_arguments(const Value& list) {
  const auto is_array = [](const Value& value) { return value.kind == Value::Kind::kArray; };
  if (!is_array(list) || !std::ranges::all_of(list.children, is_array)) return {};
  for (const CatalogueEntry& entry : catalogue()) {
    const FieldList fields = entry.format.arguments;
    const size_t count = list.children.size();
    if (count != fields.size() && count + 1 != fields.size()) continue;
    std::vector<Value> members(list.children.begin(), list.children.end());
    for (size_t i = 0; i < count; ++i) members[i].name = fields[i]->name;
    return members;
  }
  return {};
}

// Says what a refused object is, and whose, however early it was refused.
void describe_refused(const Value& object, Label& label) {
  if (label.refusal)
    label.refusal = refusal_of_possible_wrapper(*label.refusal, object, claim_dialect());
  for (const CatalogueEntry& entry : catalogue()) {
    const RecordFormat& format = entry.format;
    const std::string_view stranger =
        format.stranger_of != nullptr ? format.stranger_of(object) : "";
    if (!stranger.empty()) {
      label.scheme.reset();
      label.refusal = Refusal(Reason::kUnknownScheme,
                              fmt::format("the record is {}, which no scheme verifies", stranger));
    }
    const Value* signer = format.signer_of != nullptr ? format.signer_of(object) : nullptr;
    if (signer == nullptr) continue;
    if (!label.remarks) label.remarks = std::make_shared<Remarks>();
    Bytes key = parse_hex(trim(signer->text)).value_or(Bytes());
    if (key.size() <= kLongestSignerBytes) label.remarks->signer = std::move(key);
  }
}

struct Columns {
  std::vector<std::string_view> all;
  std::vector<std::string_view> sufficient;

  // A title is unlikely to hold the names of two fields that are bytes or numbers.
  Columns() {
    for (const CatalogueEntry& entry : catalogue()) {
      std::vector<std::string_view> own;
      for (const Field* field : entry.format.fields) {
        if (field->type > Field::Type::kIntegerList || field->trait == Field::Trait::kLocal)
          continue;
        own.push_back(field->name);
        for (const std::string_view other : field->other_names) {
          if (!other.empty()) own.push_back(other);
        }
      }
      all.insert(all.end(), own.begin(), own.end());
      const bool is_flat =
          std::ranges::count(entry.format.fields, Field::Type::kObject, &Field::type) == 0;
      if (is_flat && own.size() == 1) sufficient.push_back(own[0]);
    }
  }
};

}  // namespace

Dialect claim_dialect() {
  static const Columns kColumns;
  return {.columns = kColumns.all, .sufficient_columns = kColumns.sufficient, .arguments = true};
}

std::optional<Claim> read_claim(const RawRecord& record, const Pins& pins, Label& label) {
  if (const std::vector<Value> members = named_arguments(record.value); !members.empty()) {
    RawRecord named = record;
    named.value = {.kind = Value::Kind::kObject, .children = members};
    return read_claim(named, pins, label);
  }
  std::optional<Claim> claim = job_or_refusal(label, [&] {
    open_record(record, label);
    const std::optional<Scheme> named = named_scheme(record.value, pins);
    label.scheme = named.value_or(kDefaultScheme);
    const Scheme scheme = named ? *named : recognise(record.value);
    label.scheme = scheme;
    const CatalogueEntry& entry = entry_of(scheme);
    require_admitted(scheme, entry, pins);
    const Fields fields(record.value, entry.format.fields, [&entry](const Value& member) {
      refuse_if_among(member, all_fields(), entry.format.kind);
      refuse_if_among(member, pair_fields(), entry.format.kind);
    });
    return entry.read({scheme, record.value, fields, pins, label.remarks});
  });
  if (!claim) describe_refused(record.value, label);
  return claim;
}

}  // namespace pairlane::records
