// The records of blobs and cells, and the beacon API's sidecars.
#include <gtest/gtest.h>

#include "records/results.h"
#include "schemes/verifier.h"
#include "tests/records/sampled_text.h"

namespace pairlane::records {
namespace {

constexpr std::string_view kBlockHeader =
    R"("signed_block_header":{"message":{"slot":"1"},"signature":"0x00"})";

std::string blob_sidecar(const std::string& blob) {
  return R"({"index":"2","blob":)" + value_of(blob, "blob") + R"(,"kzg_commitment":)" +
         value_of(blob, "commitment") + R"(,"kzg_proof":)" + value_of(blob, "proof") + "," +
         std::string(kBlockHeader) + R"(,"kzg_commitment_inclusion_proof":["0x00"]})";
}

std::string column_sidecar(const std::string& cells, const std::string& index) {
  return R"({"index":")" + index + R"(","column":)" + value_of(cells, "cells") +
         R"(,"kzg_commitments":)" + value_of(cells, "commitments") + R"(,"kzg_proofs":)" +
         value_of(cells, "proofs") + "," + std::string(kBlockHeader) +
         R"(,"kzg_commitments_inclusion_proof":["0x00"]})";
}

CellsClaim sampled_column(uint64_t index) {
  return std::get<CellsClaim>(sample_claims(best_kernel(), kKzgCells, {}, index, 1)[0].claim);
}

// Of a record that makes a claim.
std::string result_of(std::string_view text, const std::string& scheme) {
  MemorySource source(text);
  const auto reader = open_reader(source, claim_dialect());
  RawRecord record;
  EXPECT_TRUE(reader->next(record));
  Label label;
  const Claim claim = read_claim(record, pins_from({{{"scheme", scheme}}}), label).value();
  std::array<Outcome, 1> outcomes;
  Verifier(best_kernel()).verify(std::array{&claim}, outcomes);
  std::string result;
  append_json_result(result, label, outcomes[0], {});
  return result;
}

bool says(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

TEST(KzgRecords, ASidecarIsReadAsItIsSavedAndItsResultListsTheRest) {
  const std::string blob = sampled(kKzgBlob);
  const std::string cells = text_of(sampled_column(77));
  const std::string of_blob = blob_sidecar(blob);
  const std::string of_cells = column_sidecar(cells, "77");
  for (const auto& [sidecar, plain] : {std::pair{of_blob, blob}, {of_cells, cells}}) {
    const std::string wrapped = R"({"version":"fulu","finalized":true,"data":[)" + sidecar + "]}";
    const std::string scheme = plain == blob ? "kzg-blob" : "kzg-cells";
    for (const std::string& form : {sidecar, wrapped, pretty(wrapped)})
      EXPECT_TRUE(parse(form, {{"scheme", scheme}}).claim == plain) << scheme;
    EXPECT_TRUE(parse(sidecar).message.ends_with("give --scheme " + scheme));
    EXPECT_EQ(result_of(plain, scheme), R"({"scheme":")" + scheme + R"(","verdict":"valid"})");
  }
  EXPECT_EQ(result_of(of_blob, "kzg-blob"),
            R"({"scheme":"kzg-blob","verdict":"valid","unverified":)"
            R"(["index","signed_block_header","kzg_commitment_inclusion_proof"]})");
  EXPECT_EQ(result_of(of_cells, "kzg-cells"),
            R"({"scheme":"kzg-cells","verdict":"valid","unverified":)"
            R"(["signed_block_header","kzg_commitments_inclusion_proof"]})");
}

TEST(KzgRecords, AColumnHasOneIndexWhichIsVerified) {
  const std::string cells = text_of(sampled_column(77));
  const std::string sidecar = column_sidecar(cells, "77");
  const auto read = [](const std::string& text) { return parse(text, {{"scheme", "kzg-cells"}}); };
  EXPECT_TRUE(says(result_of(column_sidecar(cells, "78"), "kzg-cells"),
                   R"("cell_fails","message":"in column 78, a cell's proof)"));
  EXPECT_TRUE(says(result_of(column_sidecar(cells, "205"), "kzg-cells"), "index_out_of_range"));
  EXPECT_EQ(read(column_sidecar(cells, "0x4d")).reason, kBadField);
  EXPECT_EQ(read(beside(cells, R"("index":78)")).reason, kConflictingFields);
  EXPECT_EQ(read(beside(cells, R"("columnIndex":78)")).reason, kConflictingFields);
  EXPECT_EQ(read(beside(sidecar, R"("cells":[])")).reason, kConflictingFields);
  EXPECT_EQ(read(without(sidecar, "index")).reason, kMissingField);
  EXPECT_EQ(read(column_sidecar(text_of(CellsClaim()), "205")).reason, kBadField);
  EXPECT_TRUE(says(read(without(sidecar, "kzg_commitments")).message, "blob_kzg_commitments"));
  EXPECT_EQ(read(replaced(sidecar, "kzg_commitments", "blob_kzg_commitments")).claim, cells);
}

TEST(KzgRecords, EveryFaultOfACellNamesIt) {
  for (const auto list : {&CellsClaim::commitments, &CellsClaim::cells, &CellsClaim::proofs}) {
    CellsClaim claim = sampled_column(3);
    (claim.*list)[4].edit().pop_back();
    const std::string result = result_of(text_of(claim), "kzg-cells");
    EXPECT_TRUE(says(result, "_bad_length") && says(result, "(cell 4 of the record")) << result;
  }
}

TEST(KzgRecords, ABlobsVersionedHashMustMatch) {
  const std::string blob = sampled(kKzgBlob);
  const std::string hash =
      R"("versioned_hash":"010657f37554c781402a22917dee2f75def7ab966d7b770905398eba3c444014")";
  const std::string empty = with(blob, "commitment", "\"0xc0" + std::string(94, '0') + '"');
  EXPECT_TRUE(parse(beside(empty, hash)).claim == empty);
  EXPECT_EQ(parse(beside(blob, hash)).reason, kVersionedHashMismatch);
}

TEST(KzgRecords, NoneTakesAFieldThatOnlyAnotherVerifies) {
  const std::vector<std::string> of_cells = {"commitments", "kzg_commitments", "cell_indices",
                                             "cells",       "column",          "kzg_proofs"};
  const auto refuses = [](Scheme scheme, std::vector<std::string> foreign) {
    const std::string text = sampled(scheme);
    foreign.insert(foreign.end(), {"blobs", "cell", "versioned_hashes"});
    for (const std::string& field : foreign) {
      EXPECT_EQ(parse(beside(text, '"' + field + "\":[]")).reason, kConflictingFields)
          << name(scheme) << " with " << field;
    }
  };
  refuses(kKzg, of_cells);
  refuses(kKzg, {"blob"});
  refuses(kKzgBlob, of_cells);
  refuses(kKzgBlob, {"z", "y", "input"});
  refuses(kKzgCells, {"blob", "commitment", "kzg_proof", "versioned_hash", "z", "y", "input"});
}

TEST(KzgRecords, BlobsMayBeATable) {
  const std::string blob = sampled(kKzgBlob);
  const std::string table =
      as_table(blob_sidecar(blob), {"index", "blob", "kzg_commitment", "kzg_proof"}, ';');
  EXPECT_TRUE(parse(table, {{"scheme", "kzg-blob"}}).claim == blob);
}

}  // namespace
}  // namespace pairlane::records
