#include "schemes/groth16/record_layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "fields/text.h"
#include "schemes/format.h"

namespace pairlane {
namespace {

using Kind = Value::Kind;

// A member of the key, or of one of its members.
struct KeyPart {
  std::string_view outer;
  std::string_view inner = {};
};

struct KeyLayout {
  enum Position : uint8_t { kAlpha, kBeta, kGamma, kDelta, kIc };

  std::array<KeyPart, 5> parts;
  const PointForm* form;
  bool needs_curve = false;
};

constexpr auto kKeyLayouts = std::to_array<KeyLayout>({
    {{{{"vk_alpha_1"}, {"vk_beta_2"}, {"vk_gamma_2"}, {"vk_delta_2"}, {"IC"}}},
     &kSnarkjsPoints,
     /*needs_curve=*/true},
    {{{{"alpha"}, {"beta"}, {"gamma"}, {"delta"}, {"gamma_abc"}}}, &kZokratesPoints},
    {{{{"G1", "Alpha"}, {"G2", "Beta"}, {"G2", "Gamma"}, {"G2", "Delta"}, {"G1", "K"}}},
     &kGnarkPoints},
});

constexpr Field kCommitmentKeysField = {"CommitmentKeys"};
constexpr Field kCommittedField = {"PublicAndCommitmentCommitted"};

// The layout of which `member_of(layout)` finds a member, or null. Two are two readings.
template <class Layouts, class MemberOf>
const auto* only_layout(const Layouts& layouts, MemberOf member_of) {
  const typename Layouts::value_type* found = nullptr;
  for (const auto& layout : layouts) {
    const Value* member = member_of(layout);
    if (member == nullptr) continue;
    if (found != nullptr) refuse_together(*member_of(*found), *member);
    found = &layout;
  }
  return found;
}

const KeyLayout& layout_of_key(const Value& key) {
  const KeyLayout* layout = only_layout(kKeyLayouts, [&](const KeyLayout& candidate) {
    const Value* member = nullptr;
    for (const KeyPart& part : candidate.parts) {
      if (member == nullptr) member = find_member(key, {part.outer});
    }
    return member;
  });
  if (layout != nullptr) return *layout;
  refuse(Reason::kMissingField, "IC",
         R"(is missing, and so are ZoKrates's "gamma_abc" and gnark's "G1": this is no key)");
}

const Curve& as_curve(const Value& member) {
  std::string text = lower_case(as_text(member));
  std::erase_if(text, [](char c) { return c == '-' || c == '_'; });
  if (text == "bn128" || text == "bn254" || text == "altbn128") return bn254();
  if (text == "bls12381") return bls12_381();
  throw Refusal(
      Reason::kUnknownCurve,
      fmt::format("groth16 has no curve {}; it has bn128 and bls12381", excerpt(member.text)));
}

std::string_view snarkjs_name(const Curve& curve) {
  return curve.family == CurveFamily::kBn ? "bn128" : "bls12381";
}

// GM17 and PLONK have proofs with the same names.
void require_groth16(const Fields& fields) {
  for (const Field* field : {&kProtocolField, &kSchemeField}) {
    const Value* stated = fields.find(*field);
    if (stated == nullptr) continue;
    const std::string protocol = lower_case(as_text(*stated));
    if (protocol == "groth16" || protocol == kZokratesSchemeName) continue;
    refuse(Reason::kUnknownScheme, stated->name,
           fmt::format("is {}, and only groth16 is verified", excerpt(stated->text)));
  }
}

// Without commitments, gnark writes null, an empty list, or infinity.
void refuse_commitments(const Value* member) {
  if (member == nullptr) return;
  const auto is_zero = [](const Value& coordinate) { return coordinate.text == "0"; };
  if (member->kind == Kind::kArray && member->children.empty()) return;
  if (member->kind == Kind::kObject && std::ranges::all_of(member->children, is_zero)) return;
  refuse(Reason::kUnknownScheme, member->name,
         "is not empty: Groth16 with commitments, as gnark makes it for circuits that use Commit, "
         "is not verified");
}

template <size_t Degree>
void append_point_member(std::string& out, std::string_view field, ByteView bytes) {
  out += fmt::format(R"(,"{}":)", field);
  append_proof_point<Degree>(out, bytes);
}

void open_object(std::string& out, const Curve& curve) {
  out += fmt::format(R"({{"protocol":"groth16","curve":"{}")", snarkjs_name(curve));
}

}  // namespace

std::span<const Value> as_short_list(const Value& list, size_t longest) {
  if (list.kind != Kind::kArray) refuse(Reason::kBadField, list.name, "must be a JSON array");
  if (list.children.size() > longest) {
    refuse(Reason::kRecordTooLarge, list.name,
           fmt::format("is for more than the limit of {} public inputs", kMaxPublicInputs));
  }
  return list.children;
}

Groth16Key read_groth16_key(const Value& key) {
  static constexpr Field kCountField = {"nPublic"};
  static constexpr std::array kFields = {&kProtocolField, &kSchemeField,         &kKeyCurveField,
                                         &kCountField,    &kCommitmentKeysField, &kCommittedField};
  const Fields fields(as_object(key, "vk"), kFields);
  require_groth16(fields);
  refuse_commitments(fields.find(kCommitmentKeysField));
  refuse_commitments(fields.find(kCommittedField));

  const KeyLayout& layout = layout_of_key(key);
  const auto part = [&](KeyLayout::Position position) -> const Value& {
    const auto& [outer, inner] = layout.parts[position];
    const Value& member = require_member(key, {outer});
    return inner.empty() ? member : require_member(as_object(member, outer), {inner});
  };
  const Value& ic = part(KeyLayout::kIc);
  const size_t ic_points = as_short_list(ic, kMaxPublicInputs + 1).size();
  if (ic_points == 0) refuse(Reason::kBadField, ic.name, "must have at least one point");
  const Value* count = fields.find(kCountField);
  if (count != nullptr && as_index(*count) != ic_points - 1) {
    refuse(kPublicCountMismatch, count->name,
           fmt::format("must be one less than the {} points of {}", ic_points, excerpt(ic.name)));
  }

  const Value& alpha = part(KeyLayout::kAlpha);
  const Curve& curve = layout.needs_curve || fields.find(kKeyCurveField) != nullptr
                           ? as_curve(fields.require(kKeyCurveField))
                           : curve_of_length(alpha, *layout.form);
  const ProofPointReader points = {curve, *layout.form, kVkBadLength};
  const auto in_g2 = [&](KeyLayout::Position position) {
    const Value& member = part(position);
    return points.read<2>(member, member.name);
  };
  return {.curve = &curve,
          .alpha = points.read<1>(alpha, alpha.name),
          .beta = in_g2(KeyLayout::kBeta),
          .gamma = in_g2(KeyLayout::kGamma),
          .delta = in_g2(KeyLayout::kDelta),
          .ic = as_list(ic, [&](const Value& point, std::string_view field) {
            return points.read<1>(point, field);
          })};
}

void refuse_parts_of_a_key(const Value& object) {
  for (const KeyLayout& layout : kKeyLayouts) {
    for (const KeyPart& part : layout.parts) {
      const Value* member = first_member(object, {part.outer});
      if (member == nullptr || member->kind < Kind::kArray) continue;
      refuse(Reason::kConflictingFields, member->name,
             "is part of a key, which belongs in --vk or in the field \"vk\"");
    }
  }
}

void require_plain_groth16(const Fields& fields, const Curve& curve) {
  require_groth16(fields);
  refuse_commitments(fields.find(kProofCommitmentsField));
  refuse_commitments(fields.find(kCommitmentProofField));
  const Value* member = fields.find(kKeyCurveField);
  if (member == nullptr || &as_curve(*member) == &curve) return;
  refuse(Reason::kConflictingFields, member->name,
         fmt::format("is {}, but the key is on {}", excerpt(member->text), snarkjs_name(curve)));
}

const ProofLayout& read_proof_points(const Fields& fields, Groth16Claim& claim) {
  const auto* found = only_layout(
      kProofLayouts, [&](const ProofLayout* candidate) { return first_point(fields, *candidate); });
  const ProofLayout& layout = found != nullptr ? **found : kSnarkjsProof;
  const ProofPointReader points = {*claim.key->curve, *layout.form, Reason::kProofBadLength};
  const auto& [a, b, c] = layout.points;
  claim.a = points.read<1>(fields.require(a), a.name);
  claim.b = points.read<2>(fields.require(b), b.name);
  claim.c = points.read<1>(fields.require(c), c.name);
  return layout;
}

const Value* first_point(const Fields& fields, const ProofLayout& layout) {
  for (const Field& field : layout.points) {
    // A number called a or b is a note on the circuit.
    const Value* member = fields.find(field);
    if (member != nullptr && !member->children.empty()) return member;
  }
  return nullptr;
}

void append_groth16_key(std::string& out, const Groth16Key& key) {
  open_object(out, *key.curve);
  out += fmt::format(R"(,"nPublic":{})", key.ic.size() - 1);
  append_point_member<1>(out, "vk_alpha_1", key.alpha);
  append_point_member<2>(out, "vk_beta_2", key.beta);
  append_point_member<2>(out, "vk_gamma_2", key.gamma);
  append_point_member<2>(out, "vk_delta_2", key.delta);
  out += R"(,"IC":)";
  append_json_array(out, key.ic, append_proof_point<1>);
  out += '}';
}

void append_proof(std::string& out, const Groth16Claim& claim) {
  open_object(out, *claim.key->curve);
  append_point_member<1>(out, "pi_a", claim.a);
  append_point_member<2>(out, "pi_b", claim.b);
  append_point_member<1>(out, "pi_c", claim.c);
  out += '}';
}

}  // namespace pairlane
