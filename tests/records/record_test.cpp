// Records to jobs, and results to text.
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "records/claim_record.h"
#include "records/key_record.h"
#include "records/pair_record.h"
#include "records/pin_text.h"
#include "records/results.h"

namespace pairlane::records {
namespace {

using enum Reason;

template <class Job>
struct Parsed {
  std::optional<Job> job;
  Label label;

  [[nodiscard]] Reason reason() const { return label.refusal ? label.refusal->reason() : kValid; }
};

template <class Job, class Pinned>
Parsed<Job> parse_first(std::string_view text, const Dialect& dialect, const Pinned& pins,
                        std::optional<Job> (*read)(const RawRecord&, const Pinned&, Label&)) {
  MemorySource source(text);
  const auto reader = open_reader(source, dialect);
  RawRecord record;
  EXPECT_TRUE(reader->next(record)) << text;
  Parsed<Job> parsed;
  parsed.job = read(record, pins, parsed.label);
  EXPECT_NE(parsed.job.has_value(), parsed.label.refusal.has_value()) << text;
  return parsed;
}

Parsed<Claim> claim(std::string_view text, const Pins& pins = {}) {
  return parse_first(text, claim_dialect(), pins, read_claim);
}

Parsed<PairRequest> pairing(std::string_view text, const PairPins& pins = {}) {
  return parse_first(text, pair_dialect(), pins, read_pair);
}

Parsed<KeyRecord> key(std::string_view text, const Pins& pins = {}) {
  return parse_first(text, key_dialect(), pins, read_key);
}

BlsClaim bls(std::string_view text, const Pins& pins = {}) {
  return std::get<BlsClaim>(claim(text, pins).job.value());
}

Pins with_tag(std::string_view tag, Pins pins = {}) {
  add_pin(pins, "dst", tag);
  return pins;
}

std::string signed_by(const std::string& members) {
  return "{" + members + R"(,"signature":"03"})";
}

std::string single_with(const std::string& members) {
  return signed_by(members + R"(,"pubkey":"01","message":"02")");
}

TEST(Claims, TheFieldsChooseTheShape) {
  const BlsClaim single = bls(single_with(R"("note":{"pubkeys":[]})"));
  EXPECT_EQ(single.scheme, kMinPkPop);
  EXPECT_EQ(single.shape, BlsShape::kSingle);
  EXPECT_EQ(single.keys, std::vector<HeldBytes>{{1}});
  EXPECT_EQ(single.messages, std::vector<HeldBytes>{{2}});
  EXPECT_EQ(single.signature, Bytes{3});
  EXPECT_FALSE(single.dst);

  EXPECT_EQ(bls(signed_by(R"("pubkeys":["01"],"message":"")")).shape, BlsShape::kFastAggregate);
  const BlsClaim aggregate = bls(signed_by(R"("pubkeys":["01","02"],"messages":["0x","0A"])"));
  EXPECT_EQ(aggregate.shape, BlsShape::kAggregate);
  EXPECT_EQ(aggregate.messages, (std::vector<HeldBytes>{{}, {10}}));
}

TEST(Claims, KeysMayBeIndices) {
  const BlsClaim single = bls(signed_by(R"("key":18446744073709551615,"message":"")"));
  EXPECT_EQ(single.shape, BlsShape::kSingle);
  EXPECT_EQ(single.key_indices, std::vector<uint64_t>{UINT64_MAX});
  EXPECT_TRUE(single.keys.empty());
  EXPECT_EQ(bls("key,message,signature\n70.0,,03").key_indices, std::vector<uint64_t>{70});

  for (const std::string field : {"bits", "bitlist"}) {
    const BlsClaim chosen =
        bls(signed_by(R"("keys":[4,"5"],"message":"",")" + field + R"(":"06")"));
    EXPECT_EQ(chosen.key_indices, (std::vector<uint64_t>{4, 5}));
    EXPECT_EQ(chosen.selection.value().bits, Bytes{6});
    EXPECT_EQ(chosen.selection.value().has_closing_bit, field == "bitlist");
  }
}

TEST(Claims, BitsChooseAmongInlineKeys) {
  const auto committee = [](const std::string& bits) {
    return signed_by(R"("pubkeys":["01","02","03"],"message":"",)" + bits);
  };
  for (const char* bits : {R"("bits":"05")", R"("bitlist":"0d")"}) {
    EXPECT_EQ(bls(committee(bits)).keys, (std::vector<HeldBytes>{Bytes{1}, Bytes{3}}));
  }
  for (const char* bits : {R"("bits":"0d")", R"("bits":"0500")", R"("bits":"")", R"("bits":"85")",
                           R"("bitlist":"05")", R"("bitlist":"1d")"}) {
    EXPECT_EQ(claim(committee(bits)).reason(), kBadBits) << bits;
  }
  EXPECT_EQ(claim(committee(R"("Bits":"05")")).reason(), kBadField);
  EXPECT_EQ(claim(signed_by(R"("pubKeys":["01"],"message":"","bits":"01")")).reason(), kValid);
  EXPECT_EQ(claim(signed_by(R"("PubKeys":["01"],"message":"","bits":"01")")).reason(), kBadField);
}

TEST(Claims, ARecordHasOneMeaning) {
  for (const char* extra : {R"("pubkeys":[])", R"("key":0)", R"("keys":[0])", R"("messages":[])",
                            R"("bits":"01")", R"("round":1)", R"("amount":1)", R"("proof":"")",
                            R"("input":"")", R"("y":"")", R"("g1":null)"}) {
    EXPECT_EQ(claim(single_with(extra)).reason(), kConflictingFields) << extra;
  }
  for (const char* members :
       {R"("pubkey":"01","messages":["02"])", R"("key":0,"bitlist":"03","message":"")",
        R"("keys":[0],"bits":"01","bitlist":"03","message":"")"}) {
    EXPECT_EQ(claim(signed_by(members)).reason(), kConflictingFields) << members;
  }
}

TEST(Claims, NullIsAbsent) {
  EXPECT_EQ(claim(single_with(R"("id":null,"dst":null,"pubkeys":null)")).reason(), kValid);
  EXPECT_EQ(claim(signed_by(R"("pubkey":"01","message":null)")).reason(), kMissingField);
}

TEST(Claims, EachFaultHasItsReason) {
  const std::vector<std::pair<std::string, Reason>> cases = {
      {"7", kNotAnObject},
      {"{}", kMissingField},
      {R"({"pubkey":"01","message":"02"})", kMissingField},
      {signed_by(R"("pubkey":"0g","message":"")"), kBadHex},
      {signed_by(R"("pubkey":"012","message":"")"), kBadHex},
      {signed_by(R"("pubkey":"01 ","message":"")"), kBadHex},
      {signed_by(R"("pubkey":"01","message":12)"), kBadField},
      {signed_by(R"("pubkeys":"01","message":"")"), kBadField},
      {signed_by(R"("key":-1,"message":"")"), kBadField},
      {signed_by(R"("key":1.0,"message":"")"), kBadField},
      {signed_by(R"("key":18446744073709551616,"message":"")"), kBadField},
      {single_with(R"("id":1.5)"), kBadField},
      {single_with(R"("dst":5)"), kBadField},
      {single_with(R"("scheme":"MIN-PK-POP")"), kUnknownScheme},
      {single_with(R"("message":"02")"), kDuplicateField},
      {"pubkey,message,signature,dst\n01,02,03,\xe9", kBadField},
  };
  for (const auto& [text, reason] : cases) EXPECT_EQ(claim(text).reason(), reason) << text;
}

TEST(Claims, ARefusalNamesTheEntryAndEscapesIt) {
  EXPECT_STREQ(claim(signed_by(R"("pubkeys":["01","0x12\u001b"],"message":"")"))
                   .label.refusal.value()
                   .what(),
               R"(the field "pubkeys" is not hex from character 5 on: "\u001b")"
               " (entry 1, counting from 0)");
}

TEST(Claims, AnEmptyCellIsAbsentUnlessItIsTheMessage) {
  const BlsClaim row = bls("id,scheme,dst,pubkey,key,message,signature\n,,,,7,,03\n");
  EXPECT_EQ(row.key_indices, std::vector<uint64_t>{7});
  EXPECT_EQ(row.messages, std::vector<HeldBytes>(1));
  EXPECT_FALSE(row.dst);
  EXPECT_EQ(claim("pubkey,signature,message\n01,03\n").reason(), kMissingField);
}

TEST(Claims, TheLimitsLeaveThePromisedRoom) {
  const std::string message(size_t{2} << 20, 'a');
  EXPECT_EQ(bls(signed_by(R"("key":0,"message":")" + message + '"')).messages[0].size(), 1 << 20);

  BlsClaim large;
  large.shape = BlsShape::kAggregate;
  large.keys.assign(131'072, Bytes(96, 1));
  large.messages.assign(131'072, Bytes(32, 2));
  std::string text = R"({"id":0)";
  append_claim_members(text, large);
  EXPECT_TRUE(bls(text + "}").keys == large.keys);
}

TEST(Ids, AreEchoedAsTheyCame) {
  for (const std::string id :
       {"7", "-7", "\"7\"", "\"\"", "123456789012345678901234567890", R"("é\"\\\u001b")"}) {
    EXPECT_EQ(claim(single_with("\"id\":" + id)).label.id, id);
    EXPECT_EQ(claim(R"({"a":1,"a":2,"id":)" + id + "}").label.id, id);
  }
  EXPECT_EQ(claim("id,key,message\n7,0,").label.id, "7");
  EXPECT_EQ(claim("id,key,message\n007,0,").label.id, "\"007\"");
}

TEST(Pins, SupplyWhatARecordLacks) {
  const BlsClaim pinned = bls(single_with(R"("id":0)"), with_tag("T", {.scheme = kEthSync}));
  EXPECT_EQ(pinned.scheme, kEthSync);
  EXPECT_EQ(pinned.dst, "T");
  EXPECT_EQ(pairing(R"({"g1":null,"g2":null})", {.curve = &bn254()}).job.value().curve, &bn254());
}

TEST(Pins, RefuseWhatContradictsThem) {
  const Pins pop{.scheme = kMinPkPop};
  EXPECT_EQ(claim(single_with(R"("scheme":"min-pk-pop")"), pop).reason(), kValid);
  EXPECT_EQ(claim(single_with(R"("scheme":"eth-sync")"), pop).reason(), kContradictsOption);
  EXPECT_EQ(claim(single_with(R"("dst":"U")"), with_tag("T")).reason(), kContradictsOption);
  EXPECT_EQ(pairing(R"({"curve":"bn254","g1":null,"g2":null})", {.curve = &bls12_381()}).reason(),
            kContradictsOption);
}

TEST(Pins, ASchemePinsItsTagUnlessAnotherIsNamed) {
  const std::string own = single_with(R"("dst":")" + std::string(default_dst(kEthSync)) + '"');
  const std::string other = single_with(R"("dst":"T")");
  EXPECT_EQ(bls(other, {.any_scheme = true}).dst, "T");
  EXPECT_EQ(claim(own, {.scheme = kEthSync}).reason(), kValid);
  EXPECT_EQ(claim(other, {.scheme = kEthSync}).reason(), kContradictsOption);
  EXPECT_EQ(claim(own, with_tag("T", {.scheme = kEthSync})).reason(), kContradictsOption);
  EXPECT_EQ(claim(other, with_tag("T", {.scheme = kEthSync})).reason(), kValid);
}

TEST(Pins, ByDefaultARecordChoosesNeitherSchemeNorTag) {
  const std::string own =
      single_with(R"("dst":")" + std::string(default_dst(kDefaultScheme)) + '"');
  EXPECT_EQ(claim(own).reason(), kValid);
  const Pins on_mainnet =
      pins_from(std::vector<PinText>{{"network", "mainnet"}, {"scheme", "any"}});
  for (const std::string& text :
       {single_with(R"("scheme":"min-pk-basic")"), single_with(R"("scheme":"eth-sync")"),
        single_with(R"("dst":"T")"), std::string(R"({"scheme":"eip197","input":""})")}) {
    EXPECT_EQ(claim(text).reason(), kSchemeNotChosen) << text;
    EXPECT_EQ(claim(text, {.allow_unsafe = true}).reason(), kSchemeNotChosen) << text;
    EXPECT_EQ(claim(text, {.any_scheme = true}).reason(), kValid) << text;
    EXPECT_EQ(claim(text, on_mainnet).reason(), kContradictsOption) << text;
  }
  EXPECT_EQ(claim(single_with(R"("scheme":"min-pk-basic")"), with_tag("T")).reason(),
            kSchemeNotChosen);
  EXPECT_EQ(claim(single_with(R"("scheme":"any")"), {.any_scheme = true}).reason(), kUnknownScheme);
  EXPECT_EQ(claim(single_with(R"("scheme":"eth")"), {.any_scheme = true}).reason(), kUnknownScheme);
}

TEST(Pins, ASignatureInG1IsToldWhichOptionItNeeds) {
  const std::string text =
      "pubkey,message,signature\n" + std::string(192, 'a') + ",02," + std::string(96, 'a');
  EXPECT_EQ(claim(text).reason(), kSchemeNotChosen);
  EXPECT_EQ(claim(text, {.scheme = kMinSigPop}).reason(), kValid);
}

TEST(Names, AreReadInAnyCaseAndStyle) {
  for (const char* text : {R"({"PubKey":"01","MESSAGE":"02","Signature":"03"})",
                           R"({"publicKey":"01","message":"02","signature":"03","_id":{}})",
                           R"({"pub_key":"01","message":"02","signature":"03"})",
                           "Public Key;Message;signature\n01;02;03"}) {
    const BlsClaim read = bls(text);
    EXPECT_EQ(read.keys, std::vector<HeldBytes>{{1}}) << text;
    EXPECT_EQ(read.messages, std::vector<HeldBytes>{{2}}) << text;
  }
  EXPECT_EQ(claim(single_with(R"("note":1,"Note":2,"méssage":3,"messagex":4)")).reason(), kValid);
}

TEST(Names, ThatOtherReadersWouldIgnoreDropNoSigner) {
  const auto with_bits = [](const std::string& name) {
    return claim(signed_by(R"("keys":[0,1],"message":"02",")" + name + R"(":"01")")).reason();
  };
  EXPECT_EQ(with_bits("bits"), kValid);
  for (const char* name : {"b_its", "Bits", "BITS"}) EXPECT_EQ(with_bits(name), kBadField) << name;
  EXPECT_EQ(claim(signed_by(R"("Keys":[0,1],"message":"02","Bits":"01")")).reason(), kValid);
}

TEST(Names, AFieldHasOneSpellingInARecord) {
  for (const char* member : {R"("Message":"02")", R"("MESSAGE":null)",
                             R"("me\u017f\u017fage":"02")", R"("id":1,"ID":1)"}) {
    EXPECT_EQ(claim(single_with(member)).reason(), kDuplicateField) << member;
  }
  EXPECT_EQ(claim("pubkey,pub key,message,signature\n01,,02,03").reason(), kConflictingFields);
  EXPECT_EQ(claim(single_with("\"m" + std::string(100, '_') + R"(essage":"00")")).reason(),
            kDuplicateField);
  for (const char* alias : {R"("public_key":"01")", R"("public_key":null)"}) {
    EXPECT_EQ(claim(single_with(alias)).reason(), kConflictingFields) << alias;
  }
  for (const char* member :
       {R"("me\u017f\u017fage":"02")", R"("me\u00dfage":"02")", R"("message\u0000x":"02")",
        R"("message":"02","\u212aey":1)", R"("message":"02","d\ufb06":"T")"}) {
    EXPECT_EQ(claim(signed_by(std::string(R"("pubkey":"01",)") + member)).reason(), kBadField)
        << member;
  }
}

TEST(Pairs, APointIsCoordinatesBytesOrInfinity) {
  const PairRequest affine =
      pairing(R"({"curve":"bn254","g1":["0x1","A"],"g2":[["3","4"],["5","006"]]})").job.value();
  EXPECT_EQ(std::get<G1Point>(affine.g1), (G1Point{{Integer{{1}}}, {Integer{{10}}}}));
  EXPECT_EQ(std::get<G2Point>(affine.g2),
            (G2Point{{Integer{{3}}, Integer{{4}}}, {Integer{{5}}, Integer{{6}}}}));

  const PairRequest other = pairing(R"({"curve":"bls12-381","g1":"c0","g2":null})").job.value();
  EXPECT_EQ(std::get<Bytes>(other.g1), Bytes{0xc0});
  EXPECT_TRUE(std::holds_alternative<Infinity>(other.g2));
}

TEST(Pairs, EachFaultHasItsReason) {
  const std::vector<std::pair<std::string, Reason>> cases = {
      {R"("g1":null)", kMissingField},
      {R"("g1":["1"],"g2":null)", kBadField},
      {R"("g1":["1","2","1"],"g2":null)", kBadField},
      {R"("g1":[1,2],"g2":null)", kBadField},
      {R"("g1":null,"g2":["1","2"])", kBadField},
      {R"("g1":["1","0x"],"g2":null)", kBadHex},
      {R"("g1":["1","-2"],"g2":null)", kBadHex},
      {R"("g1":["1",")" + std::string(161, 'f') + R"("],"g2":null)", kG1OutOfRange},
      {R"("g1":null,"g2":null,"signature":"")", kConflictingFields},
  };
  for (const auto& [members, reason] : cases) {
    EXPECT_EQ(pairing(R"({"curve":"bn254",)" + members + "}").reason(), reason) << members;
  }
  const std::string too_long = R"(["1",")" + std::string(203, '1') + "\"]";
  EXPECT_EQ(pairing(R"({"curve":"eta3-509","g2":null,"g1":)" + too_long + "}").reason(),
            kG1OutOfRange);
  EXPECT_EQ(pairing(R"({"g1":null,"g2":null})").reason(), kMissingField);
  EXPECT_EQ(pairing(R"({"curve":"p256","g1":null,"g2":null})").reason(), kUnknownCurve);
}

TEST(Keys, AreBareOrInARecord) {
  for (const char* text : {"0x01\n", "[\"01\"]", "pubkey\n01", R"({"pubkey":"01","message":""})"}) {
    EXPECT_EQ(key(text).job.value().key, Bytes{1}) << text;
    EXPECT_FALSE(key(text).job.value().proof) << text;
  }
  EXPECT_EQ(key(R"({"pubkey":"01","proof":"02"})").job.value().proof, Bytes{2});
  EXPECT_EQ(key(R"({"pubkey":"01","pubkeys":[]})").reason(), kConflictingFields);
  EXPECT_EQ(key("# keys").reason(), kBadField);
}

TEST(Keys, AllThatARecordSaysOfThemIsKept) {
  for (const std::string name : {"Proof", "pop", "proofOfPossession"}) {
    EXPECT_EQ(key("pubkey," + name + "\n01,02").job.value().proof, Bytes{2}) << name;
  }
  for (const std::string name : {"Index", "key", "validator_index"}) {
    EXPECT_EQ(key("pubkey," + name + "\n01,7").job.value().index, 7) << name;
  }
  EXPECT_FALSE(key(single_with(R"("id":0)")).job.value().candidate().proves_possession());
  EXPECT_NE(key(single_with(R"("id":0)")).job.value().signature, nullptr);
  EXPECT_EQ(key(R"({"pubkey":"01","proof":"02","pop":"03"})").reason(), kConflictingFields);
  EXPECT_EQ(key(R"({"pubkey":"01","signature":"02"})").reason(), kMissingField);
  // A deposit that has lost its signature is no bare key.
  for (const std::string name : {"amount", "value", "deposit_data_root"}) {
    EXPECT_EQ(key("pubkey,withdrawal_credentials," + name + "\n01,00,1").reason(), kMissingField);
  }
  EXPECT_EQ(key(R"({"pubkey":"01","withdrawal_credentials":"00"})").reason(), kValid);
}

TEST(Keys, TheirLengthMustFitANamedScheme) {
  const std::string in_g2(192, 'a');
  EXPECT_EQ(key(in_g2).job.value().scheme, kMinSigPop);
  EXPECT_EQ(key(std::string(96, 'a')).job.value().scheme, kMinPkPop);
  EXPECT_EQ(key(in_g2, {.scheme = kEthSync}).reason(), kKeyBadLength);
  EXPECT_EQ(key(R"({"scheme":"eth-sync","pubkey":")" + in_g2 + "\"}").reason(), kKeyBadLength);
}

template <class Result>
std::string json(const Label& label, const Result& result) {
  std::string text;
  append_json_result(text, label, result);
  return text;
}

TEST(Results, KeepTheirPublishedForm) {
  const Label label{.line = 8, .id = "7", .scheme = kMinPkPop};
  EXPECT_EQ(json(label, Outcome{kValid}), R"({"id":7,"scheme":"min-pk-pop","verdict":"valid"})");
  EXPECT_EQ(json(label, Outcome{kEquationFails}),
            R"({"id":7,"scheme":"min-pk-pop","verdict":"invalid","reason":"equation_fails",)"
            R"("message":"the pairing equation does not hold"})");
  EXPECT_EQ(failure_for_people("a.csv", label, {kEquationFails}),
            "a.csv:8: id 7: invalid (equation_fails): the pairing equation does not hold");
  EXPECT_EQ(json({.id = "\"a\""}, PairResult{.outcome = {kValid}, .gt = kGtOne}),
            R"({"id":"a","gt":["0x1","0x0","0x0","0x0","0x0","0x0","0x0","0x0","0x0","0x0",)"
            R"("0x0","0x0"]})");
}

TEST(Results, AFailureInAnArrayGivesItsEntry) {
  const Label label = claim("[{}]").label;
  const Outcome outcome = outcome_of(label.refusal.value());
  EXPECT_TRUE(json(label, outcome).ends_with(R"(,"line":1,"entry":1})"));
  EXPECT_TRUE(failure_for_people("a", label, outcome).starts_with("a:1: entry 1: malformed"));
}

TEST(Results, AFailureWithNoIdGivesItsLine) {
  const Label label = claim("\n{}").label;
  EXPECT_EQ(json(label, outcome_of(label.refusal.value())),
            R"({"scheme":"min-pk-pop","verdict":"malformed","reason":"missing_field",)"
            R"("message":"the field \"pubkey\" is missing","line":2})");
}

}  // namespace
}  // namespace pairlane::records
