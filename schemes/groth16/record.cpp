// A record has `proof`, or is one.
#include <fmt/core.h>

#include <algorithm>

#include "dispatch/kernel.h"
#include "schemes/catalogue.h"
#include "schemes/groth16/record_inputs.h"
#include "schemes/groth16/record_layout.h"

namespace pairlane {
namespace {

// The other names are what provers call them. None may pass for verified beside a pin.
constexpr Field kVkField = {
    "vk", Field::Type::kObject, {}, {"verification_key", "verifying_key", "vkey"}};
constexpr Field kPublicField = {"public"};
constexpr Field kSignalsField = {"publicSignals",
                                 Field::Type::kOther,
                                 Field::Trait::kLocal,
                                 {"pub_signals", "public_inputs", "inputs", "_pubSignals"}};
constexpr Field kWitnessField = {"public_witness",
                                 Field::Type::kOther,
                                 Field::Trait::kLocal,
                                 {"public_input", "pub_inputs", "input", "signals"}};
constexpr Field kProofObjectField = {"proof", Field::Type::kObject};

// Those of a record, and of its proof.
constexpr auto kProofFields = [] {
  constexpr std::array kCommon = {&kIdField,
                                  &kSchemeField,
                                  &kVkField,
                                  &kProofObjectField,
                                  &kPublicField,
                                  &kSignalsField,
                                  &kWitnessField,
                                  &kKeyCurveField,
                                  &kProtocolField,
                                  &kProofCommitmentsField,
                                  &kCommitmentProofField};
  std::array<const Field*, kCommon.size() + 3 * kProofLayouts.size()> fields{};
  auto* next = std::ranges::copy(kCommon, fields.begin()).out;
  for (const ProofLayout* layout : kProofLayouts) {
    for (const Field& point : layout->points) *next++ = &point;
  }
  return fields;
}();

// Tools disagree on the order of a coordinate's halves.
constexpr std::string_view kExchangedHalves =
    "; it would be, with the two halves of x and of y exchanged";

std::string message_on_key(const Outcome& outcome, const Groth16Key& key) {
  std::string message = message_of(outcome);
  if (outcome.reason != kVkNotOnCurve) return message;
  const std::array in_g2 = {&key.beta, &key.gamma, &key.delta};
  const size_t position = outcome.position.value_or(0);
  if (position == 0) message += "; only keys on bn254 and BLS12-381 are verified";
  if (position >= 1 && position <= in_g2.size() &&
      is_on_curve_if_exchanged(*key.curve, *in_g2[position - 1])) {
    message += kExchangedHalves;
  }
  return message;
}

// All that a failure's message needs, in one allocation, since every proof pays for it.
class ProofRemarks : public Remarks {
 public:
  ProofRemarks(const Groth16Claim& claim, const ProofLayout& layout)
      : key_(claim.key), layout_(&layout) {
    std::ranges::copy(claim.b, b_.begin());
    message = [this](const Outcome& outcome) { return message_on_proof(outcome); };
  }
  ProofRemarks(const ProofRemarks&) = delete;
  ProofRemarks& operator=(const ProofRemarks&) = delete;

 private:
  static constexpr size_t kLongestG2Bytes = 192;

  [[nodiscard]] std::string message_on_proof(const Outcome& outcome) const {
    const bool is_of_a_point =
        outcome.reason >= Reason::kProofBadLength && outcome.reason <= kProofIsInfinity;
    if (!is_of_a_point || !outcome.position) return message_on_key(outcome, *key_);
    std::string text = fmt::format("{} ({})", describe(outcome.reason),
                                   layout_->points.at(*outcome.position).name);
    if (outcome == Outcome{Reason::kProofNotOnCurve, 1} &&
        is_on_curve_if_exchanged(*key_->curve, ByteView(b_).first(key_->beta.size()))) {
      text += fmt::format("{}: write it as {}", kExchangedHalves, layout_->form->description);
    }
    return text;
  }

  std::shared_ptr<const Groth16Key> key_;
  const ProofLayout* layout_;
  std::array<uint8_t, kLongestG2Bytes> b_{};
};

// A bad key here is the operator's fault, and must not be laid at the door of every record.
Groth16Key read_pinned_key(const Value& given) {
  const auto key = std::make_shared<const Groth16Key>(read_groth16_key(given));
  const Outcome outcome =
      KeyCache().prepare(backend_for(best_kernel(), *key->curve), {&key, 1})[0]->outcome;
  if (!outcome.valid()) throw Refusal(outcome.reason, message_on_key(outcome, *key));
  return *key;
}

std::optional<Reason> flaw_of(const Groth16Key& key) {
  return is_forgeable(key) ? std::optional(kVkForgeable) : std::nullopt;
}

constexpr OptionOf<Groth16Key> kVkPin({"vk", OptionInfo::kFile,
                                       "Groth16 key of every record, as in verification_key.json"},
                                      {read_pinned_key, append_groth16_key, flaw_of});
constexpr OptionOf<PinnedInputs> kPublicPin(
    {"public", OptionInfo::kFile, "Public inputs of every Groth16 proof, as in public.json",
     "[33]"},
    {PinnedInputs::read, PinnedInputs::append});

// Gives `take` the pieces of a value's flat form, for as long as it returns true. Two values have
// the same form only if they are equal in every part.
bool flatten(const Value& value, const auto& take) {
  const std::array<uint32_t, 4> shape = {
      static_cast<uint32_t>(value.kind), static_cast<uint32_t>(value.name.size()),
      static_cast<uint32_t>(value.text.size()), static_cast<uint32_t>(value.children.size())};
  return take({reinterpret_cast<const char*>(shape.data()), sizeof(shape)}) && take(value.name) &&
         take(value.text) && std::ranges::all_of(value.children, [&](const Value& child) {
           return flatten(child, take);
         });
}

bool has_flat_form(const Value& value, std::string_view form) {
  return flatten(value, [&](std::string_view piece) {
    if (!form.starts_with(piece)) return false;
    form.remove_prefix(piece.size());
    return true;
  });
}

// Neighbouring records tend to repeat one key, which takes longer to read than the rest of them.
std::shared_ptr<const Groth16Key> read_repeated_key(const Value& member) {
  constexpr size_t kLargestKeptBytes = size_t{1} << 20;
  thread_local std::string last_form;
  thread_local std::shared_ptr<const Groth16Key> last_key;

  if (has_flat_form(member, last_form)) return last_key;
  auto key = std::make_shared<const Groth16Key>(read_groth16_key(member));
  std::string form;
  const auto append = [&](std::string_view piece) {
    return form.append(piece).size() <= kLargestKeptBytes;
  };
  if (flatten(member, append)) {
    last_form = std::move(form);
    last_key = key;
  }
  return key;
}

// The member's value, or the pin's. If there are both, they must agree.
template <class Shared>
Shared resolve(const Value* member, std::string_view field, const Shared& pinned,
               Shared (*read)(const Value&)) {
  if (member == nullptr) {
    if (pinned) return pinned;
    refuse(Reason::kMissingField, field, fmt::format("is missing, and no --{} supplies it", field));
  }
  Shared given = read(*member);
  if (!pinned) return given;
  if (*given != *pinned) refuse(Reason::kContradictsOption, member->name, "is not the pinned one");
  return pinned;
}

// The proof is the record itself, as in proof.json, or else its member.
const ProofLayout& read_proof(const Fields& fields, Groth16Claim& claim) {
  const Curve& curve = *claim.key->curve;
  require_plain_groth16(fields, curve);
  for (const ProofLayout* layout : kProofLayouts) {
    const Value* bare = first_point(fields, *layout);
    if (bare == nullptr) continue;
    if (const Value* proof = fields.find(kProofObjectField)) refuse_together(*bare, *proof);
    return read_proof_points(fields, claim);
  }
  const Fields inner(
      as_object(fields.require(kProofObjectField), "proof"), kProofFields,
      [](const Value& member) { refuse_if_among(member, all_fields(), "the proof"); });
  for (const Field* field :
       {&kVkField, &kProofObjectField, &kPublicField, &kSignalsField, &kWitnessField}) {
    const Value* misplaced = inner.find(*field);
    if (misplaced == nullptr) continue;
    refuse(Reason::kConflictingFields, misplaced->name,
           "is no part of the proof, and would pass for verified");
  }
  refuse_parts_of_a_key(fields.require(kProofObjectField));
  require_plain_groth16(inner, curve);
  return read_proof_points(inner, claim);
}

// B tells a proof best, being a pair of pairs.
bool is_proof(const Value& object) {
  const auto is_flat = [](const Value& value) {
    return std::ranges::all_of(value.children, [](const Value& v) { return v.children.empty(); });
  };
  if (is_flat(object)) return false;  // As most signatures are.
  const Value* proof = first_member(object, kProofObjectField);
  const auto has_b = [&](const ProofLayout* layout) {
    const Value* b = first_member(proof != nullptr ? *proof : object, layout->points[1]);
    return b != nullptr && !is_flat(*b);
  };
  return find_member(object, kVkField) != nullptr || std::ranges::any_of(kProofLayouts, has_b);
}

}  // namespace

const RecordFormat& Groth16::format() {
  static constexpr auto kPins = std::to_array<const SchemeOption*>({&kVkPin, &kPublicPin});
  static constexpr const auto& kPoints = kSolidityProof.points;
  static constexpr std::array kCalldata = {kPoints.data(), &kPoints[1], &kPoints[2],
                                           &kSignalsField};
  static constexpr RecordFormat kFormat = {.title = "Groth16Proof",
                                           .kind = "a Groth16 proof",
                                           .fields = kProofFields,
                                           .pins = kPins,
                                           .is_told_by = is_proof,
                                           .advice = "--vk and --public, or --scheme groth16",
                                           .other_scheme_name = kZokratesSchemeName,
                                           .arguments = kCalldata};
  return kFormat;
}

Groth16Claim Groth16::read(const Reading& record) {
  const Fields& fields = record.fields;
  const Settings& pinned = record.pins.settings;
  refuse_parts_of_a_key(record.object);
  Groth16Claim claim;
  claim.key = resolve(fields.find(kVkField), "vk", pinned.get(kVkPin), read_repeated_key);
  const ProofLayout& layout = read_proof(fields, claim);
  const Field* inputs = fields.one_of({&kPublicField, &kSignalsField, &kWitnessField});
  const auto pinned_inputs = pinned.get(kPublicPin);
  claim.inputs =
      resolve(inputs != nullptr ? fields.find(*inputs) : nullptr, "public",
              pinned_inputs ? pinned_inputs->on(*claim.key->curve) : nullptr, read_public_inputs);
  record.kept_remarks = std::make_shared<ProofRemarks>(claim, layout);

  claim.allow_forgeable_key = record.pins.allow_unsafe;
  if (claim.allow_forgeable_key && is_forgeable(*claim.key)) {
    record.warn(name(kVkForgeable), std::string(describe(kVkForgeable)));
  }
  return claim;
}

void Groth16::write(std::string& out, const Groth16Claim& claim) {
  out += R"(,"vk":)";
  append_groth16_key(out, *claim.key);
  out += R"(,"proof":)";
  append_proof(out, claim);
  out += R"(,"public":)";
  append_public_inputs(out, *claim.inputs);
}

}  // namespace pairlane
