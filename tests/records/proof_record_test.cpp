// The records of Groth16 proofs and KZG openings.
#include <gtest/gtest.h>

#include "engine/numbers/big_integer.h"
#include "schemes/groth16/record_points.h"
#include "tests/records/outline.h"
#include "tests/records/sampled_text.h"

namespace pairlane::records {
namespace {

TEST(Groth16Records, PinsSupplyTheKeyAndTheInputs) {
  const std::string record = sampled(kGroth16);
  const std::string proof = value_of(record, "proof");
  const PinText vk = {"vk", pretty(value_of(record, "vk"))};
  const PinText inputs = {"public", value_of(record, "public")};
  EXPECT_EQ(parse(pretty(proof), {vk, inputs}).claim, record);
  EXPECT_EQ(parse(record, {vk, inputs}).claim, record);
  EXPECT_EQ(parse(replaced(record, "\"public\"", "\"publicSignals\""), {vk}).claim, record);
  EXPECT_EQ(parse(proof, {vk}).reason, kMissingField);
  EXPECT_EQ(parse(with(record, "public", "[1,2]"), {inputs}).reason, kContradictsOption);
  EXPECT_EQ(parse(sampled(kGroth16, {.seed = 2}), {vk}).reason, kContradictsOption);
  EXPECT_EQ(parse(beside(record, R"("pi_c":[1,2,1])")).reason, kConflictingFields);
  EXPECT_EQ(parse(beside(record, R"("publicSignals":[1,2])")).reason, kConflictingFields);
  EXPECT_EQ(parse(with(proof, "curve", R"("bls12381")"), {vk, inputs}).reason, kConflictingFields);
}

TEST(Groth16Records, AKeyIsNeverTakenForTheOneBeforeIt) {
  const std::string record = sampled(kGroth16);
  for (const char* part : {"vk_alpha_1", "IC"}) {
    const std::string other = with(record, part, value_of(sampled(kGroth16, {.seed = 2}), part));
    for (const std::string& text : {record, record, other, other})
      EXPECT_EQ(parse(text).claim, text);
  }
  const std::string bad = with(record, "nPublic", "3");
  for (int i = 0; i < 2; ++i) EXPECT_EQ(parse(bad).reason, kPublicCountMismatch);
}

TEST(Groth16Records, NumbersAndPointsAreReadExactly) {
  const std::string record = sampled(kGroth16);
  const std::string big =
      "21888242871839275222246405745257275088548364400416034343698204186575808495616";
  const std::string spelled = R"([7,"007","0x10",")" + std::string(500, '0') + "\"," + big + "]";
  EXPECT_EQ(value_of(parse(with(record, "public", spelled)).claim, "public"),
            R"(["7","7","16","0",")" + big + "\"]");
  for (const char* bad :
       {"[-1]", "[1.0]", R"([""])", R"(["1 "])", R"(["ff"])", "[null]", "[[1]]", "7"}) {
    EXPECT_EQ(parse(with(record, "public", bad)).reason, kBadField) << bad;
  }
  for (const char* not_affine : {"[1,2,2]", "[1,1,0]", "[0,2,0]", "[0,1,2]"}) {
    EXPECT_EQ(parse(with(record, "pi_a", not_affine)).reason, kProofBadEncoding) << not_affine;
  }
  EXPECT_EQ(parse(with(record, "pi_a", "[1,2,1,1]")).reason, kBadField);
  EXPECT_EQ(parse(with(record, "pi_a", "[0,0,1]")).reason, kProofNotOnCurve);
  EXPECT_EQ(parse(with(record, "pi_a", "[1," + std::string(999, '9') + ",1]")).reason,
            kProofOutOfRange);
  EXPECT_EQ(parse(with(record, "pi_b", "[1,2,1]")).reason, kBadField);
  EXPECT_EQ(value_of(parse(with(record, "IC", "[[0,1,0],[1,2,1],[0,1,0]]")).claim, "IC"),
            R"([["0","1","0"],["1","2","1"],["0","1","0"]])");
  EXPECT_EQ(parse(with(record, "nPublic", "3")).reason, kPublicCountMismatch);
  EXPECT_EQ(parse(with(record, "protocol", R"("plonk")")).reason, kUnknownScheme);
  EXPECT_EQ(parse(with(record, "curve", R"("bn254n")")).reason, kUnknownCurve);
  EXPECT_EQ(parse(beside(record, R"("public":[])")).reason, kDuplicateField);
}

TEST(Groth16Records, DecimalsOfEveryLengthAgreeWithGmp) {
  gmp_randclass random(gmp_randinit_default);
  mpz_class bound = 1;
  for (int digits = 1; digits <= 150; ++digits) {
    const mpz_class least = bound;
    bound *= 10;
    for (const mpz_class& number :
         std::vector<mpz_class>{least, bound - 1, random.get_z_range(bound)}) {
      const std::string text = number.get_str();
      EXPECT_EQ(as_number({.text = text}, "n"), to_integer(number)) << text;
      std::string written;
      append_number(written, to_integer(number));
      EXPECT_EQ(written, json_string(text));
    }
  }
  for (size_t at = 0; at < 20; ++at) {
    for (int c = 0; c < 256; ++c) {
      if (c >= '0' && c <= '9') continue;
      std::string text(20, '9');
      text[at] = static_cast<char>(c);
      EXPECT_THROW(as_number({.text = text}, "n"), Refusal) << text;
    }
  }
}

// Whether its points are on the curve is not the reader's business.
class Groth16Layouts : public testing::Test {
 protected:
  [[nodiscard]] ParsedClaim read_record(const std::string& text) const {
    return parse(text, {vk_});
  }

  [[nodiscard]] ParsedClaim read_proof(const std::string& proof) const {
    return read_record(R"({"proof":)" + proof + R"(,"inputs":[9,10]})");
  }

  const PinText vk_ = {"vk", value_of(sampled(kGroth16), "vk")};
  const std::string snarkjs_ = R"({"pi_a":[1,2,1],"pi_b":[[3,4],[5,6],[1,0]],"pi_c":[7,8,1]})";
  const std::string zokrates_ = R"({"a":[1,2],"b":[[3,4],[5,6]],"c":[7,8]})";
  const std::string gnark_ = R"({"Ar":{"X":1,"Y":2},"Krs":{"Y":8,"X":7},)"
                             R"("Bs":{"X":{"A0":3,"A1":4},"Y":{"A1":6,"A0":5}}})";
  const std::string calldata_ = R"(["0x1", "0x2"],[[4,3],[6,5]],[7,8],["9","0xa"])";
  const std::string claim_ = read_proof(snarkjs_).claim;
};

TEST_F(Groth16Layouts, AllGiveOneClaim) {
  ASSERT_NE(claim_, "");
  for (const std::string& proof :
       {zokrates_, gnark_, beside(gnark_, R"("Commitments":[],"CommitmentPok":{"X":0,"Y":0})"),
        std::string(R"({"pi_a":[1,2],"pi_b":[[3,4],[5,6]],"pi_c":[7,8]})"),
        beside(snarkjs_, R"("protocol":"Groth16")"),
        std::string(R"({"_pA":[1,2],"_pB":[[4,3],[6,5]],"_pC":[7,8]})"),
        std::string(R"({"pA":[1,2],"pB":[[4,3],[6,5]],"pC":[7,8]})")}) {
    EXPECT_EQ(read_proof(proof).claim, claim_) << proof;
    EXPECT_EQ(read_record(beside(proof, R"("pubSignals":[9,10])")).claim, claim_) << proof;
  }
  const std::string enclosed = "[" + calldata_ + "]";
  for (const std::string& text : {calldata_, enclosed, pretty(calldata_), pretty(enclosed),
                                  in_utf16(calldata_ + "\r\n"), pretty("[" + enclosed + "]")}) {
    EXPECT_EQ(read_record(text).claim, claim_) << text;
  }
  EXPECT_EQ(
      read_record(R"({"scheme":"g16","a":3,"public":[9,10],"proof":)" + zokrates_ + "}").claim,
      claim_);
  EXPECT_EQ(parse("[1,2],[[4,3],[6,5]],[7,8]", {vk_, {"public", "[9,10]"}}).claim, claim_);
  EXPECT_NE(parse(calldata_).message.find("--vk"), std::string::npos);
}

TEST_F(Groth16Layouts, EachLineOfCalldataIsARecord) {
  const std::string good = "((0x1 0x2) ((4 3) (6 5)) (7 8) (9 0xa))";
  EXPECT_EQ(read(calldata_.substr(0, 24) + "\n" + calldata_ + "\n\n[" + calldata_ + "]\n",
                 claim_dialect()),
            (Records{"1 bad_json", "2 " + good, "4 " + good}));
  EXPECT_EQ(read_record(calldata_ + ",[1]").reason, kNotAnObject);
  EXPECT_EQ(parse(calldata_, {vk_, {"public", "[9,11]"}}).reason, kContradictsOption);
}

TEST_F(Groth16Layouts, TwoReadingsAndCommitmentsAreRefused) {
  EXPECT_EQ(read_proof(beside(snarkjs_, R"("c":[7,8])")).reason, kConflictingFields);
  EXPECT_EQ(read_proof(replaced(gnark_, R"("X":1)", R"("X":1,"Z":2)")).reason, kBadField);
  EXPECT_EQ(read_proof(replaced(gnark_, R"("X":1)", R"("Z":1)")).reason, kBadField);
  EXPECT_EQ(read_proof(with(zokrates_, "a", "[1,2,1]")).reason, kBadField);
  for (const char* member : {R"("Commitments":[{"X":0,"Y":0}])", R"("Commitment":{"X":1,"Y":0})",
                             R"("CommitmentPok":{"X":1,"Y":2})", R"("scheme":"gm17")"}) {
    EXPECT_EQ(read_proof(beside(gnark_, member)).reason, kUnknownScheme) << member;
  }
  const std::string record = sampled(kGroth16);
  EXPECT_EQ(parse(beside(record, R"("commitments":[1])")).reason, kUnknownScheme);
  const auto with_in_key = [&](const char* member) {
    return parse(with(record, "vk", beside(vk_.text, member))).reason;
  };
  EXPECT_EQ(with_in_key(R"("gamma_abc":[])"), kConflictingFields);
  EXPECT_EQ(with_in_key(R"("CommitmentKeys":[{}])"), kUnknownScheme);
  EXPECT_EQ(with_in_key(R"("PublicAndCommitmentCommitted":[[]])"), kUnknownScheme);
}

TEST_F(Groth16Layouts, OnlyTheOperatorsInputsMayBeGnarks) {
  const std::string r_less_1 =
      "21888242871839275222246405745257275088548364400416034343698204186575808495616";
  const std::vector<PinText> pins =
      pin_texts(pins_from(std::array{vk_, PinText{"public", R"({"L":[[-1],[7]]})"}}));
  EXPECT_EQ(value_of(parse(gnark_, pins).claim, "public"), "[\"" + r_less_1 + R"(","7"])");
  EXPECT_EQ(read_record(beside(gnark_, R"("public":[-1,7])")).reason, kBadField);
  for (const char* inputs : {"[-65536]", R"(["-1"])", R"({"a":1,"b":2})", "7", "[null]"}) {
    EXPECT_THROW(pins_from(std::array{PinText{"public", inputs}}), std::invalid_argument) << inputs;
  }
}

TEST(Groth16Records, AForgeableKeyThatIsAllowedEarnsAWarning) {
  const std::string record = sampled(kGroth16);
  const std::string forgeable = with(record, "vk_delta_2", value_of(record, "vk_beta_2"));
  EXPECT_EQ(parse(forgeable, {{"allow-unsafe", "1"}}).warnings, "vk_forgeable");
  EXPECT_EQ(parse(record, {{"allow-unsafe", "1"}}).warnings, "");
}

TEST(Groth16Records, NoOtherNameOrSpellingPassesForVerified) {
  const std::string record = sampled(kGroth16);
  const std::vector<PinText> pins = {{"vk", value_of(record, "vk")},
                                     {"public", value_of(record, "public")}};
  const std::string proof = value_of(record, "proof");
  for (const std::string name : {"pub_signals", "PublicSignals", "public_inputs", "inputs", "input",
                                 "_pubSignals", "PublicWitness", "publicInput"}) {
    EXPECT_EQ(parse(beside(proof, '"' + name + "\":[1,2]"), pins).reason, kContradictsOption)
        << name;
  }
  const std::string other_key = value_of(sampled(kGroth16, {.seed = 2}), "vk");
  for (const char* name : {"\"vkey\":", "\"verifyingKey\":"}) {
    EXPECT_EQ(parse(beside(proof, name + other_key), pins).reason, kContradictsOption) << name;
  }
  EXPECT_EQ(parse(beside(proof, R"("gamma_abc":[])"), pins).reason, kConflictingFields);
  EXPECT_EQ(parse(with(record, "proof", beside(proof, R"("PI_A":[1,2,1])"))).reason,
            kDuplicateField);
  for (const char* member :
       {R"("publicSignals":[1,2])", R"("public":[1,2])", R"("input":[1,2])", R"("IC":[])"}) {
    EXPECT_EQ(parse(with(record, "proof", beside(proof, member))).reason, kConflictingFields);
  }
  EXPECT_EQ(parse(replaced(record, "\"vk_beta_2\"", R"("v\u212a_beta_2")")).reason, kBadField);
}

TEST(KzgRecords, AVersionedHashMustMatchAndABlobIsRefused) {
  // That of the empty blob, whose commitment is infinity.
  const std::string hash =
      R"("versioned_hash":"010657f37554c781402a22917dee2f75def7ab966d7b770905398eba3c444014")";
  const std::string opening = sampled(kKzg);
  const std::string empty = with(opening, "commitment", "\"0xc0" + std::string(94, '0') + '"');
  EXPECT_EQ(parse(beside(empty, hash)).claim, empty);
  EXPECT_EQ(parse(beside(empty, replaced(hash, "\"01", "\"02"))).reason, kVersionedHashMismatch);
  EXPECT_EQ(parse(beside(opening, hash)).reason, kVersionedHashMismatch);
  for (const char* member : {R"("blob":"00")", R"("cells":[])", R"("kzg_commitment":"00")",
                             R"("kzg_proofs":[])", R"("blobVersionedHashes":[])"}) {
    EXPECT_EQ(parse(beside(opening, member)).reason, kConflictingFields) << member;
  }
  EXPECT_NE(parse(beside(opening, R"("blob":"00")")).message.find("pass for verified"),
            std::string::npos);
}

}  // namespace
}  // namespace pairlane::records
