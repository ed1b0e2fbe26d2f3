// The four lists of verify_cell_kzg_proof_batch, or a data column sidecar, whose cells have one
// index.
#include "schemes/kzg/record.h"

#include <fmt/core.h>

#include "fields/text.h"
#include "schemes/kzg_cells/scheme.h"

namespace pairlane {
namespace {

constexpr Field kCommitmentsField = {
    "commitments", Field::Type::kHexList, {}, {"kzg_commitments", "blob_kzg_commitments"}};
constexpr Field kCellIndicesField = {"cell_indices", Field::Type::kIntegerList};
constexpr Field kColumnIndexField = {
    "index", Field::Type::kInteger, Field::Trait::kLocal, {"column_index", "cell_index"}};
constexpr Field kCellsField = {"cells", Field::Type::kHexList, {}, {"column"}};
constexpr Field kProofsField = {"proofs", Field::Type::kHexList, {}, {"kzg_proofs"}};

std::vector<HeldBytes> as_held_list(const Value& member) {
  return as_list(member, [](const Value& entry, std::string_view name) {
    return HeldBytes(as_bytes(entry, name));
  });
}

// Empty unless the record is a column.
std::optional<uint64_t> column_index(const Fields& fields) {
  if (fields.one_of({&kCellIndicesField, &kColumnIndexField}) != &kColumnIndexField)
    return std::nullopt;
  // The consensus rules refuse it too. It would be valid with any index.
  const Value& column = fields.require(kCellsField);
  if (column.kind == Value::Kind::kArray && column.children.empty())
    refuse(Reason::kBadField, column.name, "is empty, and a column has at least one cell");
  if (fields.find(kCommitmentsField) == nullptr) {
    refuse(Reason::kMissingField, "kzg_commitments",
           "is missing; where a sidecar has none, add its block's blob_kzg_commitments");
  }
  return as_index(fields.require(kColumnIndexField));
}

// The reasons for a commitment or a proof are those of other schemes too, and know of no cells.
std::string message_naming_cell(const Outcome& outcome, std::optional<uint64_t> column) {
  std::string text = column ? fmt::format("in column {}, ", *column) : "";
  text += describe(outcome.reason);
  return outcome.position ? fmt::format("{} ({})", text, KzgCells::cell(*outcome.position)) : text;
}

}  // namespace

const RecordFormat& KzgCells::format() {
  static constexpr std::array kFields = {&kIdField,          &kSchemeField, &kCommitmentsField,
                                         &kCellIndicesField, &kCellsField,  &kProofsField,
                                         &kColumnIndexField};
  static constexpr RecordFormat kFormat = {
      .title = "KzgCells",
      .kind = "a list of KZG cells",
      .fields = kFields,
      .is_told_by = [](const Value& object) { return find_member(object, kCellsField) != nullptr; },
      .advice = "--scheme kzg-cells"};
  return kFormat;
}

CellsClaim KzgCells::read(const Reading& record) {
  const Fields& fields = record.fields;
  const std::optional<uint64_t> column = column_index(fields);
  CellsClaim claim;
  claim.commitments = as_held_list(fields.require(kCommitmentsField));
  claim.cells = as_held_list(fields.require(kCellsField));
  claim.proofs = as_held_list(fields.require(kProofsField));
  claim.indices = column ? std::vector<uint64_t>(claim.cells.size(), *column)
                         : as_list(fields.require(kCellIndicesField), as_index);
  record.remarks().message = [column](const Outcome& outcome) {
    return message_naming_cell(outcome, column);
  };
  remark_on_sidecar(record, format().fields);
  return claim;
}

void KzgCells::write(std::string& out, const CellsClaim& claim) {
  const auto append_list = [&](const Field& field, const auto& list, const auto& append) {
    append_json_array(out.append(",\"").append(field.name).append("\":"), list, append);
  };
  append_list(kCommitmentsField, claim.commitments, append_json_hex);
  append_list(kCellIndicesField, claim.indices,
              [](std::string& text, uint64_t index) { text += std::to_string(index); });
  append_list(kCellsField, claim.cells, append_json_hex);
  append_list(kProofsField, claim.proofs, append_json_hex);
}

}  // namespace pairlane
