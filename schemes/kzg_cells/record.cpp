#include "fields/text.h"
#include "schemes/format.h"
#include "schemes/kzg_cells/scheme.h"

namespace pairlane {
namespace {

constexpr Field kCommitmentsField = {"commitments", Field::Type::kHexList};
constexpr Field kCellIndicesField = {"cell_indices", Field::Type::kIntegerList};
constexpr Field kCellsField = {"cells", Field::Type::kHexList};
constexpr Field kProofsField = {"proofs", Field::Type::kHexList};

}  // namespace

const RecordFormat& KzgCells::format() {
  static constexpr std::array kFields = {&kIdField,          &kSchemeField, &kCommitmentsField,
                                         &kCellIndicesField, &kCellsField,  &kProofsField};
  static constexpr RecordFormat kFormat = {
      .title = "KzgCells", .kind = "KZG cells", .fields = kFields, .advice = "--scheme kzg-cells"};
  return kFormat;
}

CellsClaim KzgCells::read(const Reading& record) {
  const auto list = [&](const Field& field) {
    return as_list(record.fields.require(field), [](const Value& entry, std::string_view name) {
      return HeldBytes(as_bytes(entry, name));
    });
  };
  return {.commitments = list(kCommitmentsField),
          .indices = as_list(record.fields.require(kCellIndicesField), as_index),
          .cells = list(kCellsField),
          .proofs = list(kProofsField)};
}

void KzgCells::write(std::string& out, const CellsClaim& claim) {
  const auto append_list = [&](const Field& field, const auto& list, const auto& append) {
    out.append(",\"").append(field.name).append("\":[");
    for (size_t i = 0; i < list.size(); ++i) append(out.append(i == 0 ? "" : ","), list[i]);
    out += ']';
  };
  append_list(kCommitmentsField, claim.commitments, append_json_hex);
  append_list(kCellIndicesField, claim.indices,
              [](std::string& text, uint64_t index) { text += std::to_string(index); });
  append_list(kCellsField, claim.cells, append_json_hex);
  append_list(kProofsField, claim.proofs, append_json_hex);
}

}  // namespace pairlane
