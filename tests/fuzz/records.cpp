// The readers of every layout, the records of every command, and their results. Three bytes choose
// the command, the pins and the size of a read, and the rest is the file.
#include <array>
#include <functional>

#include "fields/fields.h"
#include "records/call_record.h"
#include "records/json_parser.h"
#include "records/key_record.h"
#include "records/pair_record.h"
#include "records/results.h"
#include "records/warnings.h"
#include "schemes/record_of_call.h"
#include "tests/fuzz/choices.h"
#include "tests/fuzz/record_text.h"
#include "tests/fuzz/verifiers.h"

namespace pairlane::fuzz {
namespace {

using records::Label;
using records::RawRecord;

class TricklingSource final : public records::Source {
 public:
  TricklingSource(std::string_view bytes, size_t most_bytes) : all_(bytes), most_(most_bytes) {}

  size_t read(std::span<char> buffer) override {
    require(!ended_, "a source is not read again after its end");
    const size_t count = all_.read(buffer.first(std::min(most_, buffer.size())));
    ended_ = count == 0;
    return count;
  }

 private:
  records::MemorySource all_;
  size_t most_;
  bool ended_ = false;
};

// Reads one record as a command does, and returns its job as text: empty if it is refused.
using ReadJob = std::function<std::string(const RawRecord&, Label&)>;

// Empty if the member is absent.
std::string_view text_at(const Value& object, std::string_view name) {
  const auto member = std::ranges::find(object.children, name, &Value::name);
  return member == object.children.end() ? std::string_view() : member->text;
}

// Returns the result's JSON.
std::string checked_result(const Label& label, const Outcome& outcome, const Value* id,
                           records::WarningLedger& ledger) {
  if (!outcome.valid()) require_printable(failure_for_people("file", label, outcome));
  const std::vector<Warning> warnings = ledger.warnings_on(label, outcome);
  for (const Warning& warning : warnings) require_printable(warning.text);

  std::string json;
  append_json_result(json, label, outcome, warnings);
  require_printable(json);
  static records::JsonParser parser;
  Value result;
  require(!parser.parse(json, result), "a result is JSON, with no member twice");
  require(text_at(result, "verdict") == name(outcome.verdict()), "a result holds its verdict");
  if (id != nullptr && is_utf8(id->text)) {
    require(text_at(result, "id") == id->text, "the id is echoed");
  }
  return json;
}

// All that a command would take from the file.
std::vector<std::string> transcript(std::string_view file, size_t most_bytes,
                                    const records::Dialect& dialect, const ReadJob& read_job) {
  std::vector<std::string> entries;
  TricklingSource source(file, most_bytes);
  records::WarningLedger ledger;
  try {
    const auto reader = open_reader(source, dialect);
    uint64_t last_line = 1;
    for (RawRecord record; reader->next(record); last_line = record.line) {
      require(record.line >= last_line && record.line <= file.size(), "lines count upward");
      require(entries.size() < file.size(), "each record takes some of the text");
      Label label;
      const std::string job = read_job(record, label);
      require(job.empty() == label.refusal.has_value(), "a record is either a job or refused");
      require(!record.refusal || label.refusal, "broken text makes no job");
      const Outcome outcome =
          label.refusal ? records::outcome_of(*label.refusal) : Outcome{Reason::kEquationFails};
      require(!label.refusal || outcome.verdict() == Verdict::kMalformed, "a refusal is malformed");
      const Value* id = first_member(record.value, kIdField);
      entries.push_back(std::to_string(label.line) + checked_result(label, outcome, id, ledger) +
                        job);
    }
  } catch (const InputError& error) {
    require_printable(error.what());
    entries.emplace_back(error.what());
  }
  return entries;
}

// For ASCII.
std::string in_utf16(std::string_view text, bool big_endian) {
  std::string wide = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : text) wide.append({big_endian ? '\0' : c, big_endian ? c : '\0'});
  return wide;
}

void check_file(std::string_view file, size_t most_bytes, const records::Dialect& dialect,
                const ReadJob& read_job) {
  const std::vector<std::string> whole = transcript(file, SIZE_MAX, dialect, read_job);
  require(transcript(file, most_bytes, dialect, read_job) == whole,
          "how a file arrives does not matter");
  if (std::ranges::all_of(file, [](unsigned char c) { return c < 0x80; })) {
    require(transcript(in_utf16(file, most_bytes % 4 < 2), most_bytes, dialect, read_job) == whole,
            "a file's encoding does not matter");
  }
}

// Calls `read` with the record that has these members, each after a comma.
auto read_back(std::string_view members, const auto& read, const auto& pins) {
  static records::JsonParser parser;
  const std::string json = R"({"id":0)" + std::string(members) + "}";
  RawRecord record;
  record.refusal = parser.parse(json, record.value);
  Label label;
  const auto job = read(record, pins, label);
  require(job.has_value(), "a job that was written can be read");
  return *job;
}

void require_same_bytes(std::string_view hex, ByteView bytes) {
  std::string digits(trim(hex));
  for (char& c : digits) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  const std::string expected = hex_digits(bytes);
  require(digits == expected || digits == "0x" + expected, "bytes are those of their digits");
}

void check_claim(const Claim& claim, const RawRecord& record, const Pins& pins) {
  const Scheme scheme = scheme_of(claim);
  const std::optional<std::string> tag = pinned_text(pins, "dst");
  const bool is_ethereums = scheme == kEthDeposit || scheme == kEthBlsChange;
  const bool pins_ethereum =
      pinned_text(pins, "network") || pinned_text(pins, "withdrawal-address");
  const bool pins_groth16 = pinned_text(pins, "vk") || pinned_text(pins, "public");
  require(pins.scheme.value_or(scheme) == scheme && (!tag || is_bls(scheme)) &&
              (!pins_ethereum || is_ethereums) && (!pins_groth16 || scheme == kGroth16),
          "no record escapes the pinned scheme");
  require(pins.any_scheme || pins.scheme || is_ethereums || scheme == kDefaultScheme,
          "no record chooses its scheme");
  if (const auto* bls = std::get_if<BlsClaim>(&claim)) {
    const std::string standard(default_dst(scheme));
    require((pins.any_scheme && !tag) || bls->dst.value_or(standard) == tag.value_or(standard),
            "no record escapes the pinned tag");
    require_same_bytes(require_member(record.value, kSignatureField).text, bls->signature);
    if (!bls->key_indices.empty() || bls->selection) return;
  }
  require(spelled(read_back(spelled(claim), records::read_claim, some_pins()[0])) == spelled(claim),
          "reading undoes writing");
}

// Whatever a reader makes, the verifier must take.
void check_verdicts(const std::vector<Claim>& claims, const std::vector<Label>& labels) {
  const std::vector<Outcome> outcomes = outcomes_of(claims, best_kernel(), /*each=*/true);
  require(outcomes_of(claims, best_kernel(), /*each=*/false) == outcomes,
          "a batch has the verdicts of its records alone");
  records::WarningLedger ledger;
  for (size_t i = 0; i < outcomes.size(); ++i) {
    require(
        outcomes[i].reason != Reason::kNotJudged && outcomes[i].reason != Reason::kInternalError,
        "every claim is judged");
    checked_result(labels[i], outcomes[i], nullptr, ledger);
  }
}

void check_claims(std::string_view file, size_t most_bytes, const Pins& pins, bool verifies) {
  constexpr size_t kMostVerified = 6;
  std::vector<Claim> claims;
  std::vector<Label> labels;
  check_file(file, most_bytes, records::claim_dialect(), [&](const auto& record, Label& label) {
    const std::optional<Claim> claim = read_claim(record, pins, label);
    if (!claim) return std::string();
    check_claim(*claim, record, pins);
    if (claims.size() < kMostVerified) {
      claims.push_back(*claim);
      labels.push_back(label);
    }
    return spelled(*claim);
  });
  if (verifies) check_verdicts(claims, labels);
}

template <size_t Degree>
std::string spelled_point(const PointInput<Degree>& input) {
  std::string text = "null";
  if (const auto* bytes = std::get_if<Bytes>(&input)) text = hex_digits(*bytes);
  if (const auto* point = std::get_if<Point<Degree>>(&input)) {
    records::append_residues(text, point->x);
    records::append_residues(text, point->y);
  }
  return text;
}

std::string spelled_pair(const PairRequest& pair) {
  return std::string(pair.curve.name()) + spelled_point(pair.g1) + " " + spelled_point(pair.g2);
}

void check_pair(const PairRequest& pair) {
  const auto* g1 = std::get_if<G1Point>(&pair.g1);
  const auto* g2 = std::get_if<G2Point>(&pair.g2);
  std::string members;
  if (g1 != nullptr && g2 != nullptr && !g1->is_infinity() && !g2->is_infinity()) {
    records::append_pair_members(members, *pair.curve.prime(), {*g1, *g2});
  } else if (pair.curve.eta() != nullptr && std::holds_alternative<Bytes>(pair.g1) &&
             std::holds_alternative<Bytes>(pair.g2)) {
    records::append_eta_pair_members(members, pair);
  } else {
    return;
  }
  require(spelled_pair(read_back(members, records::read_pair, records::PairPins{})) ==
              spelled_pair(pair),
          "reading undoes writing");
}

void check_pairs(std::string_view file, size_t most_bytes, const records::PairPins& pins) {
  check_file(file, most_bytes, records::pair_dialect(), [&](const auto& record, Label& label) {
    const std::optional<PairRequest> pair = read_pair(record, pins, label);
    if (!pair) return std::string();
    require(pins.curve == nullptr || pair->curve == pins.curve, "no pair escapes the pinned curve");
    check_pair(*pair);
    return spelled_pair(*pair);
  });
}

void check_keys(std::string_view file, size_t most_bytes, const Pins& pins) {
  check_file(file, most_bytes, records::key_dialect(), [&](const auto& record, Label& label) {
    const std::optional<KeyRecord> key = read_key(record, pins, label);
    if (!key) return std::string();
    const Value& value = record.value;
    require_same_bytes(value.is_text() ? value.text : require_member(value, kPubkeyField).text,
                       key->key);
    require(is_bls(key->scheme), "a key has a scheme that takes keys");
    return hex_digits(key->key) + " " + hex_digits(key->proof.value_or(Bytes()));
  });
}

void check_expectation(const Label& label) {
  const PrecompileResult returned = {{Reason::kValid}, {1}};
  const std::optional<Refusal> mismatch = failure_of(label, returned);
  require(
      mismatch.has_value() == (label.expected_output.value_or(returned.output) != returned.output),
      "a call's record fails exactly if it expects something else");
  if (mismatch) require_printable(mismatch->what());
  require(failure_of(label, {{Reason::kInputBadLength}}).has_value(),
          "a failed call fails its record");
}

void check_calls(std::string_view file, size_t most_bytes, const records::CallPins& pins) {
  check_file(file, most_bytes, records::call_dialect(), [&](const auto& record, Label& label) {
    const std::optional<CallRequest> call = read_call(record, pins, label);
    if (!call) return std::string();
    require(pins.precompile.value_or(call->precompile) == call->precompile,
            "no call escapes the pinned precompile");
    const Value& value = record.value;
    require_same_bytes(value.is_text() ? value.text : require_member(value, kCallInputField).text,
                       call->input);
    check_expectation(label);
    return std::string(name(call->precompile)) + hex_digits(call->input) + " " +
           hex_digits(label.expected_output.value_or(Bytes()));
  });
}

}  // namespace

void fuzz_records(ByteView input) {
  enum class Command : uint8_t { kRead, kVerify, kPair, kAddKeys, kCall };
  static const std::array<PairingCurve, 3> kCurves = {nullptr, &bls12_381(),
                                                      PairingCurve::find("eta3-509")};
  Choices choices(input);
  const auto command = static_cast<Command>(choices.below(5));
  const size_t pinned = choices.byte();
  const Pins& pins = some_pins()[pinned % some_pins().size()];
  const size_t most_bytes = choices.byte() + 1;
  const std::string_view file = choices.rest_as_text();
  if (command == Command::kPair) {
    check_pairs(file, most_bytes, {kCurves[pinned % kCurves.size()]});
  } else if (command == Command::kAddKeys) {
    check_keys(file, most_bytes, pins);
  } else if (command == Command::kCall) {
    const auto precompile = static_cast<Precompile>(pinned / 2 % kPrecompileCount);
    check_calls(file, most_bytes, {pinned % 2 == 0 ? std::nullopt : std::optional(precompile)});
  } else {
    check_claims(file, most_bytes, pins, command == Command::kVerify);
  }
}

}  // namespace pairlane::fuzz
