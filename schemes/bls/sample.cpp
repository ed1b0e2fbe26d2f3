#include <stdexcept>

#include "groups/hash_to_curve.h"
#include "groups/point_codec.h"
#include "schemes/bls/record.h"
#include "schemes/bls/rules.h"
#include "schemes/sampling.h"

namespace pairlane {
namespace {

BlsShape to_shape(const Value& given) {
  if (given.text == "single") return BlsShape::kSingle;
  if (given.text == "fast-aggregate") return BlsShape::kFastAggregate;
  if (given.text == "aggregate") return BlsShape::kAggregate;
  throw Expected("one of single, fast-aggregate, aggregate");
}

constexpr OptionOf<BlsShape> kShapeOption({"shape", "SHAPE",
                                           "single (default), fast-aggregate or aggregate"},
                                          {to_shape});
constexpr OptionOf<uint64_t> kSignersOption({"signers", "N", "Keys in each aggregate (default: 1)"},
                                            {[](const Value& given) {
                                              return to_number(given.text, 1, 1 << 17);
                                            }});
constexpr OptionOf<bool> kSameMessageOption({"same-message", "", "One message for all records"},
                                            {[](const Value& /*given*/) { return true; }});

// `form` has the records' scheme, shape and tag.
template <size_t KeyDegree>
std::vector<BlsClaim> sign_as(const BlsClaim& form, const Sampling& range) {
  constexpr size_t kSignatureDegree = 3 - KeyDegree;
  const Backend& backend = backend_for(range.kernel, bls12_381());
  const size_t signers = range.settings.get_or(kSignersOption, 1);
  const size_t messages = form.shape == BlsShape::kAggregate ? signers : 1;
  const bool same_message = range.settings.get_or(kSameMessageOption, false);
  const auto keys = sampling::public_points<KeyDegree>(backend, range.seed, range.first * signers,
                                                       range.count * signers);

  std::vector<BlsClaim> claims(range.count, form);
  std::vector<HashInput> inputs;
  for (size_t i = 0; i < range.count; ++i) {
    BlsClaim& claim = claims[i];
    for (size_t k = 0; k < signers; ++k)
      claim.keys.emplace_back(compress(bls12_381(), keys[i * signers + k]));
    for (size_t k = 0; k < messages; ++k) {
      const uint64_t index = same_message ? 0 : (range.first + i) * messages + k;
      claim.messages.emplace_back(sampling::message(range.seed, index));
    }
    for (size_t k = 0; k < messages; ++k) {
      inputs.push_back({chars_of(claim.messages[k]),
                        is_augmented(form.scheme) ? chars_of(claim.keys[k]) : std::string_view(),
                        form.dst ? std::string_view(*form.dst) : default_dst(form.scheme)});
    }
  }
  const auto hashes = hash_to_curve<kSignatureDegree>(backend, inputs);

  Lists<Multiple<kSignatureDegree>> shares;
  for (size_t i = 0; i < range.count; ++i) {
    for (size_t k = 0; k < signers; ++k) {
      Weight weight = sampling::secret(range.seed, (range.first + i) * signers + k);
      if (k == 0 && range.is_invalid(i)) weight.low ^= 1;
      shares.add({&hashes[i * messages + k % messages], weight});
    }
    shares.close();
  }
  const auto signatures = backend.run(op::MultiScalar<kSignatureDegree>{}, shares.views());
  for (size_t i = 0; i < range.count; ++i)
    claims[i].signature = compress(bls12_381(), signatures[i].plain());
  return claims;
}

}  // namespace

SchemeOptions Bls::sample_options() {
  static constexpr auto kAll = std::to_array<const SchemeOption*>(
      {&kDstPin, &kShapeOption, &kSignersOption, &kSameMessageOption});
  return kAll;
}

std::vector<BlsClaim> Bls::sample(const Sampling& range) {
  BlsClaim form;
  form.scheme = range.scheme;
  form.shape = range.settings.get_or(kShapeOption, BlsShape::kSingle);
  if (const auto dst = range.settings.get(kDstPin)) form.dst = *dst;

  const auto require = [](bool holds, const char* complaint) {
    if (!holds) throw std::invalid_argument(complaint);
  };
  require(form.shape != BlsShape::kSingle || range.settings.get_or(kSignersOption, 1) == 1,
          "--signers needs --shape fast-aggregate or --shape aggregate");
  require(form.shape != BlsShape::kAggregate || !range.settings.get(kSameMessageOption),
          "an aggregate has a message for each key");
  require(form.shape != BlsShape::kFastAggregate || allows_fast_aggregate(form.scheme),
          "only the -pop schemes and eth-sync may aggregate keys on one message");
  return key_group(form.scheme) == Group::kG1 ? sign_as<1>(form, range) : sign_as<2>(form, range);
}

}  // namespace pairlane
