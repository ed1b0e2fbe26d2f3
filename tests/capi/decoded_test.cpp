// Decoded keys and signatures: making them, adding them, and items that take them.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "groups/plain_elements.h"
#include "tests/capi/decoded_harness.h"
#include "tests/key_table/known_keys.h"

namespace pairlane {
namespace {

template <class DegreeConstant>
class Decoded : public testing::Test {
 protected:
  static constexpr size_t kDegree = DegreeConstant::value;
  // The schemes whose keys, and whose signatures, lie in the group.
  static constexpr pairlane_scheme kOfKeys =
      kDegree == 1 ? PAIRLANE_SCHEME_MIN_PK_POP : PAIRLANE_SCHEME_MIN_SIG_POP;
  static constexpr pairlane_scheme kOfSignatures =
      kDegree == 2 ? PAIRLANE_SCHEME_MIN_PK_POP : PAIRLANE_SCHEME_MIN_SIG_POP;

  static Bytes uncompressed(const Point<kDegree>& point) {
    Bytes bytes;
    for (const auto& coordinate : {point.x, point.y}) {
      for (size_t i = kDegree; i-- > 0;) {
        const Bytes residue = big_endian(to_mpz(coordinate[i]), 48);
        bytes.insert(bytes.end(), residue.begin(), residue.end());
      }
    }
    if (point.is_infinity()) bytes[0] = 0x40;
    return bytes;
  }

  [[nodiscard]] Bytes multiple(int k) const {
    return uncompressed(points.multiply(generator<kDegree>(curve), modulo(k, to_mpz(curve.r))));
  }
  [[nodiscard]] DecodedValue key(int k) const {
    return decode_with(pairlane_decode_keys, kOfKeys, {bytes_of(multiple(k))}).values[0];
  }
  [[nodiscard]] DecodedValue signature(int k) const {
    return decode_with(pairlane_decode_signatures, kOfSignatures, {bytes_of(multiple(k))})
        .values[0];
  }

  [[nodiscard]] pairlane_running_sum running_sum(const std::vector<int>& addends) const {
    pairlane_running_sum sum{};
    for (const int k : addends) check(pairlane_running_sum_add(&sum, signature(k).data()));
    return sum;
  }

  static DecodedValue finished(const pairlane_running_sum& sum) {
    DecodedValue value = blank_value(48 * kDegree);
    check(pairlane_running_sum_to_signature(&sum, value.data(), size_of(value), kOfSignatures));
    return value;
  }

  const Curve& curve = bls12_381();
  reference::Points<kDegree> points{curve};
  reference::Random random;
  Handle<pairlane_verifier> verifier = new_verifier();
};

using Degrees =
    testing::Types<std::integral_constant<size_t, 1>, std::integral_constant<size_t, 2>>;
TYPED_TEST_SUITE(Decoded, Degrees);

TYPED_TEST(Decoded, BothFormsGiveOneValueWhichEncodesToBoth) {
  const auto known = known_keys(kGroupOfDegree<TestFixture::kDegree>);
  const std::vector forms = {known[1].key, this->multiple(2), this->multiple(3), known[2].key};
  for (const DecodeCall call : {pairlane_decode_keys, pairlane_restore_trusted_keys}) {
    const auto [names, values] = decode_with(call, this->kOfKeys, list_of(forms));
    EXPECT_EQ(names, Names(4, "valid"));
    EXPECT_EQ(values[0], values[1]);
    EXPECT_EQ(values[2], values[3]);
    EXPECT_EQ(encoded(values[1]), forms[0]);
    EXPECT_EQ(encoded(values[0], false), forms[1]);
  }
  EXPECT_EQ(encoded(this->signature(0), false), this->multiple(0));
  EXPECT_EQ(encoded(this->signature(0))[0], 0xc0);
}

TYPED_TEST(Decoded, BadPointsGetTheirReasonsAndNoValue) {
  const Bytes good = this->multiple(1);
  const Bytes infinity = this->multiple(0);
  const auto flipped = [](Bytes bytes, size_t place, uint8_t bits) {
    bytes[place] ^= bits;
    return bytes;
  };
  Bytes at_p = good;
  this->curve.p.to_big_endian(std::span(at_p).last(48));
  const auto outsider = this->points.random_point(this->random);
  const std::vector<std::pair<Bytes, std::string>> cases = {
      {{}, "bad_length"},
      {Bytes(good.begin(), good.end() - 1), "bad_length"},
      {flipped(good, 0, 0x80), "bad_encoding"},
      {flipped(good, 0, 0x40), "bad_encoding"},
      {flipped(good, 0, 0x20), "bad_encoding"},
      {flipped(infinity, 0, 0x20), "bad_encoding"},
      {flipped(infinity, good.size() - 1, 1), "bad_encoding"},
      {at_p, "out_of_range"},
      {flipped(good, good.size() - 1, 1), "not_on_curve"},
      {Bytes(good.size()), "not_on_curve"},
      {this->uncompressed(outsider), "not_in_subgroup"},
      {compress(this->curve, outsider), "not_in_subgroup"},
  };
  for (const auto& [bytes, fault] : cases) {
    const std::vector list = {bytes_of(good), bytes_of(bytes)};
    const auto keys = decode_with(pairlane_decode_keys, this->kOfKeys, list);
    EXPECT_EQ(keys.reasons, (Names{"valid", "key_" + fault}));
    EXPECT_EQ(keys.values[1], blank_value(good.size() / 2));
    EXPECT_EQ(decode_with(pairlane_decode_signatures, this->kOfSignatures, list).reasons[1],
              "signature_" + fault);
    EXPECT_EQ(
        decode_with(pairlane_restore_trusted_signatures, this->kOfSignatures, list).reasons[1],
        fault == "not_in_subgroup" ? "valid" : "signature_" + fault);
  }
  for (const DecodeCall call : {pairlane_decode_keys, pairlane_restore_trusted_keys}) {
    EXPECT_EQ(decode_with(call, this->kOfKeys, {bytes_of(infinity)}).reasons[0], "key_is_infinity");
  }
}

TYPED_TEST(Decoded, OneOutsiderIsFoundAmongMany) {
  std::vector<Bytes> many;
  for (const auto& point : first_multiples<TestFixture::kDegree>(this->curve, 4300)) {
    many.push_back(this->uncompressed(point));
  }
  many[4200] = this->uncompressed(this->points.random_point(this->random));
  Names expected(many.size(), "valid");
  expected[4200] = "key_not_in_subgroup";
  const auto keys = decode_with(pairlane_decode_keys, this->kOfKeys, list_of(many));
  EXPECT_EQ(keys.reasons, expected);
  EXPECT_EQ(encoded(keys.values.back(), false), many.back());
}

TYPED_TEST(Decoded, RunningSumsAreRightForEqualOppositeAndInfiniteAddends) {
  const std::vector<std::vector<int>> lists = {{},
                                               {0},
                                               {5},
                                               {0, 5, 0},
                                               {5, 5},
                                               {5, -5},
                                               {5, -5, 7},
                                               {2, 3, 5},
                                               {2, 3, -5},
                                               {2, 3, -5, 4, 4},
                                               {2, 3, 9},
                                               {-2, -3},
                                               {1, 1, 2, 4, 8},
                                               {7, 11, -3, 100, -1}};
  for (const auto& list : lists) {
    const int total = std::accumulate(list.begin(), list.end(), 0);
    const pairlane_running_sum sum = this->running_sum(list);
    EXPECT_EQ(this->finished(sum), this->signature(total)) << testing::PrintToString(list);

    pairlane_running_sum doubled = sum;
    check(pairlane_running_sum_merge(&doubled, &doubled));
    EXPECT_EQ(this->finished(doubled), this->signature(2 * total));
    for (const auto& other_list : {lists[0], lists[5], lists[2], lists[7], lists[11]}) {
      pairlane_running_sum merged = this->running_sum(other_list);
      check(pairlane_running_sum_merge(&merged, &sum));
      check(pairlane_running_sum_add(&merged, this->signature(13).data()));
      EXPECT_EQ(this->finished(merged),
                this->signature(std::accumulate(other_list.begin(), other_list.end(), total + 13)));
    }
  }
}

TYPED_TEST(Decoded, SumsInBulkAndOneAtATimeAreThoseOfTheReference) {
  std::vector<Bytes> many;
  for (const auto& point : first_multiples<TestFixture::kDegree>(this->curve, 600)) {
    many.push_back(this->uncompressed(point));
  }
  const auto keys = decode_with(pairlane_restore_trusted_keys, this->kOfKeys, list_of(many)).values;
  pairlane_running_sum running{};
  for (int added = 0; const int count : {1, 2, 7, 50, 600}) {
    DecodedValue sum = blank_value(many[0].size() / 2);
    check(pairlane_aggregate_decoded_keys(this->verifier.get(), sum.data(), size_of(sum), nullptr,
                                          this->kOfKeys, pointers_to(keys).data(), count));
    const DecodedValue expected = this->key(count * (count + 1) / 2);
    EXPECT_EQ(sum, expected);
    while (added < count) check(pairlane_running_sum_add(&running, keys[added++].data()));
    check(pairlane_running_sum_to_key(&running, sum.data(), size_of(sum), nullptr, this->kOfKeys));
    EXPECT_EQ(sum, expected);
  }
}

TYPED_TEST(Decoded, KeysNeverSumToInfinityAndSignaturesMay) {
  for (const size_t pairs : {0, 1, 100}) {
    std::vector keys(pairs, this->key(4));
    keys.resize(2 * pairs, this->key(-4));
    DecodedValue sum = this->key(9);
    const auto expect_refusal = [&](pairlane_status status, const pairlane_result& fault) {
      EXPECT_EQ(status, PAIRLANE_ERROR_REFUSED);
      EXPECT_EQ(reasons({&fault, 1})[0], pairs == 0 ? "no_keys" : "keys_sum_to_infinity");
      EXPECT_EQ(sum, this->key(9));
    };
    pairlane_result fault;
    expect_refusal(
        pairlane_aggregate_decoded_keys(this->verifier.get(), sum.data(), size_of(sum), &fault,
                                        this->kOfKeys, pointers_to(keys).data(), keys.size()),
        fault);
    pairlane_running_sum running{};
    for (const DecodedValue& addend : keys)
      check(pairlane_running_sum_add(&running, addend.data()));
    expect_refusal(
        pairlane_running_sum_to_key(&running, sum.data(), size_of(sum), &fault, this->kOfKeys),
        fault);

    std::vector signatures(pairs, this->signature(4));
    signatures.resize(2 * pairs, this->signature(-4));
    signatures.resize(3 * pairs, this->signature(0));
    check(pairlane_aggregate_decoded_signatures(this->verifier.get(), sum.data(), size_of(sum),
                                                nullptr, this->kOfSignatures,
                                                pointers_to(signatures).data(), signatures.size()));
    EXPECT_EQ(sum, this->signature(0));
  }
}

TYPED_TEST(Decoded, NothingElsePassesForAValueOfTheKindThatIsNeeded) {
  const DecodedValue good = this->key(1);
  const Bytes other_key = known_keys(kGroupOfDegree<3 - TestFixture::kDegree>)[0].key;
  const DecodedValue of_other_group =
      decode_with(pairlane_decode_keys, this->kOfSignatures, {bytes_of(other_key)}).values[0];
  const DecodedValue as_signature = this->signature(1);
  const DecodedValue zeros(good.size());
  const DecodedValue noise(good.size(), good[0] + 4);
  Bytes shifted(size_of(good) + 1);
  std::memcpy(&shifted[1], good.data(), size_of(good));
  pairlane_running_sum running{};
  check(pairlane_running_sum_add(&running, good.data()));
  const pairlane_running_sum before = running;

  DecodedValue out = good;
  for (const void* bad :
       std::vector<const void*>{nullptr, zeros.data(), noise.data(), &shifted[1],
                                as_signature.data(), of_other_group.data(), &before}) {
    const std::vector<const void*> list = {good.data(), bad};
    EXPECT_EQ(pairlane_aggregate_decoded_keys(this->verifier.get(), out.data(), size_of(out),
                                              nullptr, this->kOfKeys, list.data(), 2),
              PAIRLANE_ERROR_ARGUMENT);
    EXPECT_TRUE(std::string_view(pairlane_last_error()).starts_with("keys[1]: "));
    EXPECT_EQ(pairlane_running_sum_add(&running, bad), PAIRLANE_ERROR_ARGUMENT);
    auto item = sized<pairlane_item>();
    item.scheme = this->kOfKeys;
    item.key_source = PAIRLANE_KEYS_DECODED;
    item.decoded_key = bad;
    pairlane_result result;
    EXPECT_EQ(pairlane_verify(this->verifier.get(), &result, &item, 1), PAIRLANE_ERROR_ARGUMENT);
    item.decoded_key = good.data();
    item.decoded_signature = bad == nullptr ? good.data() : bad;
    EXPECT_EQ(pairlane_verify(this->verifier.get(), &result, &item, 1), PAIRLANE_ERROR_ARGUMENT);
  }
  const pairlane_running_sum of_signatures = this->running_sum({1});
  const pairlane_running_sum never_zeroed = {{7}};
  EXPECT_EQ(pairlane_running_sum_merge(&running, &of_signatures), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(pairlane_running_sum_merge(&running, &never_zeroed), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_TRUE(std::ranges::equal(running.opaque, before.opaque));
  EXPECT_EQ(
      pairlane_running_sum_to_key(&of_signatures, out.data(), size_of(out), nullptr, this->kOfKeys),
      PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(pairlane_running_sum_to_key(&running, out.data(), 8, nullptr, this->kOfKeys),
            PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(pairlane_decoded_encode(shifted.data(), 47, good.data()), PAIRLANE_ERROR_ARGUMENT);
  EXPECT_EQ(pairlane_decoded_encode(shifted.data(), 96, zeros.data()), PAIRLANE_ERROR_ARGUMENT);
}

// Holds the values that items point to in place of their bytes.
class DecodedItems {
 public:
  pairlane_item with_keys(pairlane_item item) {
    const bool single = item.shape == PAIRLANE_SHAPE_SINGLE;
    const auto keys =
        single ? std::vector{item.key} : std::vector(item.keys, item.keys + item.key_count);
    const auto& list =
        lists_.emplace_back(pointers_to(keep(pairlane_decode_keys, item.scheme, keys)));
    item.key_source = PAIRLANE_KEYS_DECODED;
    item.decoded_keys = list.data();
    item.decoded_key = single ? list[0] : nullptr;
    item.key = {};
    item.keys = nullptr;
    return item;
  }

  pairlane_item with_signature(pairlane_item item) {
    item.decoded_signature =
        keep(pairlane_decode_signatures, item.scheme, {item.signature})[0].data();
    item.signature = {};
    return item;
  }

  void wipe() {
    for (auto& values : values_) {
      for (DecodedValue& value : values) std::ranges::fill(value, 0);
    }
  }

 private:
  const std::vector<DecodedValue>& keep(DecodeCall call, pairlane_scheme scheme,
                                        const std::vector<pairlane_bytes>& points) {
    return values_.emplace_back(decode_with(call, scheme, points).values);
  }

  std::deque<std::vector<DecodedValue>> values_;
  std::deque<std::vector<const void*>> lists_;
};

TEST(DecodedItems, GetTheVerdictsOfTheirBytesInEverySchemeAndShape) {
  Samples samples;
  for (const Scheme scheme : bls_schemes()) {
    samples.add(scheme, {.invalid_fraction = 0.3}, 4);
    samples.add(scheme, {.invalid_fraction = 0.3, .shape = BlsShape::kAggregate, .signers = 2}, 4);
  }
  for (const Scheme scheme : {kMinPkPop, kMinSigPop, kEthSync}) {
    for (const size_t signers : {1, 2, 40}) {
      samples.add(scheme, {3, 0.3, BlsShape::kFastAggregate, signers}, 4);
    }
  }
  DecodedItems decoded;
  std::vector<pairlane_item> items = samples.items;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i % 4 != 0) items[i] = decoded.with_keys(items[i]);
    if (i % 2 == 0) items[i] = decoded.with_signature(items[i]);
  }
  const auto verifier = new_verifier();
  EXPECT_EQ(verify(verifier.get(), items), samples.expected);
  for (size_t i = 0; i < items.size(); ++i) {
    EXPECT_EQ(verify(verifier.get(), {items[i]})[0], samples.expected[i]) << i;
  }

  const auto scheduler = new_scheduler(1);
  pairlane_request* request = nullptr;
  check(pairlane_submit_items(scheduler.get(), &request, items.data(), items.size(), nullptr));
  decoded.wipe();
  EXPECT_EQ(reasons(await(request)), samples.expected);
  pairlane_request_free(request);
}

TEST(DecodedItems, AWronglyTrustedPointSpoilsNoOtherVerdict) {
  reference::Random random;
  const std::array outsiders = {
      compress(bls12_381(), reference::Points<1>(bls12_381()).random_point(random)),
      compress(bls12_381(), reference::Points<2>(bls12_381()).random_point(random))};
  for (const Scheme scheme : {kMinPkPop, kMinSigPop}) {
    Samples samples;
    samples.add(scheme, {}, 40);
    const pairlane_scheme number = samples.items[0].scheme;
    const size_t of_keys = scheme == kMinPkPop ? 0 : 1;
    const auto key =
        decode_with(pairlane_restore_trusted_keys, number, {bytes_of(outsiders[of_keys])});
    const auto signature = decode_with(pairlane_restore_trusted_signatures, number,
                                       {bytes_of(outsiders[1 - of_keys])});
    samples.items[0].key_source = PAIRLANE_KEYS_DECODED;
    samples.items[0].decoded_key = key.values[0].data();
    samples.items[1].decoded_signature = signature.values[0].data();
    pairlane_result ambiguous;
    EXPECT_EQ(pairlane_verify(new_verifier(0).get(), &ambiguous, &samples.items[1], 1),
              PAIRLANE_ERROR_ARGUMENT);
    samples.items[1].signature = {};
    samples.expected[0] = samples.expected[1] = "equation_fails";
    for (const uint64_t flags : {0U, unsigned{PAIRLANE_VERIFIER_EACH}}) {
      EXPECT_EQ(verify(new_verifier(flags).get(), samples.items), samples.expected);
    }
  }
}

TEST(DecodedItems, BitsChooseAmongTheKeys) {
  const Samples samples(2, {.shape = BlsShape::kFastAggregate, .signers = 2});
  const pairlane_bytes* own = samples.items[0].keys;
  const std::vector committee = {own[0], samples.items[1].keys[0], own[1]};
  pairlane_item item = samples.items[0];
  item.keys = committee.data();
  item.key_count = committee.size();
  DecodedItems decoded;
  item = decoded.with_keys(item);
  const auto judge = [&](pairlane_key_source source, uint8_t bits) {
    item.key_source = source;
    item.bits = {&bits, 1};
    return verify(new_verifier().get(), {item})[0];
  };
  EXPECT_EQ(judge(PAIRLANE_KEYS_DECODED_BITS, 0b101), "valid");
  EXPECT_EQ(judge(PAIRLANE_KEYS_DECODED_BITS, 0b111), "equation_fails");
  EXPECT_EQ(judge(PAIRLANE_KEYS_DECODED_BITS, 0b1101), "bad_bits");
  EXPECT_EQ(judge(PAIRLANE_KEYS_DECODED_BITS, 0), "no_keys");
  EXPECT_EQ(judge(PAIRLANE_KEYS_DECODED_BITLIST, 0b1101), "valid");
  EXPECT_EQ(judge(PAIRLANE_KEYS_DECODED_BITLIST, 0b101), "bad_bits");
}

TEST(DecodedItems, KeepTheRulesOnInfinity) {
  const Bytes plus = known_keys(Group::kG1)[0].key;
  Bytes minus = plus;
  minus[0] ^= 0x20;
  const std::vector keys = {bytes_of(plus), bytes_of(minus)};
  const std::vector messages(2, bytes_of(plus));
  Bytes infinity(96);
  infinity[0] = 0xc0;
  auto item = sized<pairlane_item>();
  item.keys = keys.data();
  item.messages = messages.data();
  item.message_count = 2;
  item.signature = bytes_of(infinity);
  DecodedItems decoded;
  const auto judge = [&](pairlane_scheme scheme, pairlane_shape shape, size_t count) {
    item.scheme = scheme;
    item.shape = shape;
    item.key_count = count;
    return verify(new_verifier().get(), {decoded.with_signature(decoded.with_keys(item))})[0];
  };
  constexpr pairlane_scheme kPop = PAIRLANE_SCHEME_MIN_PK_POP;
  EXPECT_EQ(judge(kPop, PAIRLANE_SHAPE_FAST_AGGREGATE, 2), "keys_sum_to_infinity");
  EXPECT_EQ(judge(kPop, PAIRLANE_SHAPE_AGGREGATE, 2), "keys_sum_to_infinity");
  EXPECT_EQ(judge(kPop, PAIRLANE_SHAPE_FAST_AGGREGATE, 1), "equation_fails");
  EXPECT_EQ(judge(kPop, PAIRLANE_SHAPE_FAST_AGGREGATE, 0), "no_keys");
  EXPECT_EQ(judge(PAIRLANE_SCHEME_ETH_SYNC, PAIRLANE_SHAPE_FAST_AGGREGATE, 0), "valid");
}

}  // namespace
}  // namespace pairlane
