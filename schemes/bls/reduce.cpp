#include "schemes/bls/reduce.h"

#include <cassert>
#include <deque>
#include <map>

#include "base/distinct.h"
#include "base/slabs.h"
#include "groups/bls_points.h"
#include "groups/hash_to_curve.h"
#include "groups/plain_elements.h"
#include "schemes/bls/rules.h"

namespace pairlane {
namespace {

// The claims whose keys have this degree, taken together through each stage.
template <size_t KeyDegree>
class Reduction {
 public:
  Reduction(const KeyTable* table, CurveBatch& batch)
      : table_(table),
        batch_(batch),
        keys_(batch.equations.places<KeyDegree>()),
        others_(batch.equations.places<kSignatureDegree>()) {}

  void run(Cases<BlsClaim> cases) {
    for (const BlsCase& c : cases) {
      if (key_group(c.claim->scheme) != kGroupOfDegree<KeyDegree>) continue;
      live_.push_back({c});
    }
    keep_if_valid([&](Live& c) { return check_rules(*c.claim, table_, c.packed); });
    if (live_.empty()) return;
    decode();
    settle_empty_aggregates();
    sum_fast_aggregates();
    place_packed_keys();
    refuse_cancelling_keys();
    write_equations();
  }

 private:
  static constexpr size_t kSignatureDegree = 3 - KeyDegree;

  // A claim that nothing has been found wrong with yet.
  struct Live : BlsCase {
    std::vector<PackedPoint> packed = {};  // Decoded keys, or those of the table.
    std::vector<size_t> keys = {};         // Places among the equations' points.
    size_t signature = 0;
    std::vector<size_t> messages = {};  // Numbers in messages_.
  };

  void keep_if_valid(const auto& judge) {
    for (Live& c : live_) {
      if (const Outcome outcome = judge(c); !outcome.valid()) settle(c, outcome);
    }
    drop_settled();
  }

  static void settle(Live& c, Outcome outcome) {
    *c.outcome = outcome;
    c.claim = nullptr;
  }

  void drop_settled() {
    std::erase_if(live_, [](const Live& c) { return c.claim == nullptr; });
  }

  void decode() {
    const size_t first_key = keys_.size();
    const size_t first_signature = others_.size();
    Distinct<std::string_view> keys;
    std::vector<ByteView> signatures;
    for (Live& c : live_) {
      for (const HeldBytes& key : c.claim->keys)
        c.keys.push_back(first_key + keys.number(chars_of(key)));
      if (c.claim->decoded.signature != nullptr) continue;
      c.signature = first_signature + signatures.size();
      signatures.emplace_back(c.claim->signature);
    }
    // No equation names the keys of a sum, so their tests cannot wait.
    const bool late = batch_.tests_late && std::ranges::none_of(live_, [](const Live& c) {
                        return c.claim->shape == BlsShape::kFastAggregate && c.keys.size() > 1;
                      });
    lift(byte_views(keys), signatures, late);
    for (const auto& key : lifted_.keys) batch_.equations.places<KeyDegree>().add(key.point, late);
    batch_.add_points(lifted_.signatures);
    for (Live& c : live_) {
      if (const PackedPoint signature = c.claim->decoded.signature) {
        c.signature = batch_.add_trusted<kSignatureDegree>(unpack<kSignatureDegree>(signature));
      }
    }

    keep_if_valid([&](const Live& c) -> Outcome {
      for (size_t i = 0; i < c.keys.size(); ++i) {
        const Reason reason = reason_for(lifted_.keys[c.keys[i] - first_key], PointRole::kKey);
        if (reason == Reason::kValid) continue;
        if (c.claim->shape == BlsShape::kSingle) return {reason};
        return {reason, static_cast<uint32_t>(i)};
      }
      if (c.claim->decoded.signature != nullptr) return {Reason::kValid};
      return {reason_for(lifted_.signatures[c.signature - first_signature], PointRole::kSignature)};
    });
  }

  // A few claims are hashed here already, in the lanes that their points leave idle.
  void lift(std::span<const ByteView> keys, std::span<const ByteView> signatures, bool late) {
    const Backend& backend = batch_.backend;
    size_t messages = 0;
    for (const Live& c : live_) messages += c.claim->messages.size();
    if (late && 2 * std::max({keys.size(), signatures.size(), messages}) <= backend.width()) {
      number_messages();
      lifted_ = lift_together<KeyDegree>(backend, keys, signatures,
                                         hash_to_field<kSignatureDegree>(messages_.values()));
    } else {
      lifted_ = {decompress<KeyDegree>(backend, keys, {late, batch_.screen}, batch_.parallel_for),
                 batch_.read_compressed<kSignatureDegree>(signatures),
                 {}};
    }
  }

  void number_messages() {
    for (Live& c : live_) {
      const BlsClaim& claim = *c.claim;
      HashInput input = {.dst = default_dst(claim.scheme)};
      if (claim.dst) input.dst = chars_of(made_.emplace_back(shortened_dst(*claim.dst)));
      for (size_t i = 0; i < claim.messages.size(); ++i) {
        input.message = chars_of(claim.messages[i]);
        if (is_augmented(claim.scheme)) input.prefix = encoded_key(c, i);
        c.messages.push_back(messages_.number(input));
      }
    }
  }

  // A valid key has only one encoding.
  std::string_view encoded_key(const Live& c, size_t i) {
    if (c.packed.empty()) return chars_of(c.claim->keys[i]);
    return chars_of(
        made_.emplace_back(compress(batch_.backend.curve(), unpack<KeyDegree>(c.packed[i]))));
  }

  // Only eth-sync gets this far without keys.
  void settle_empty_aggregates() {
    for (Live& c : live_) {
      if (!c.keys.empty() || !c.packed.empty()) continue;
      settle(c, {others_[c.signature].is_infinity() ? Reason::kValid : Reason::kNoKeys});
    }
    drop_settled();
  }

  // keys_of(i, add) calls add(key) for each key of list i.
  std::vector<NativePoint<KeyDegree>> sum_keys(size_t count, const auto& keys_of) const {
    const auto sum = [&](ListViews<NativePoint<KeyDegree>> lists) {
      return batch_.backend.run(op::Sum<KeyDegree>{}, lists, batch_.parallel_for);
    };
    return reduce_in_slabs<NativePoint<KeyDegree>>(count, keys_of, sum, sum);
  }

  // Leaves each fast aggregate with one key.
  void sum_fast_aggregates() {
    std::vector<Live*> compressed;
    std::vector<Live*> packed;
    std::vector<std::span<const PackedPoint>> lists;
    for (Live& c : live_) {
      if (c.claim->shape != BlsShape::kFastAggregate) continue;
      if (c.keys.size() >= 2) compressed.push_back(&c);
      if (c.packed.size() < 2) continue;
      packed.push_back(&c);
      lists.emplace_back(c.packed);
    }
    take_sums(compressed, sum_keys(compressed.size(), [&](size_t i, const auto& add) {
                for (const size_t place : compressed[i]->keys) add(keys_[place]);
              }));
    take_sums(packed, batch_.backend.run(op::PackedSum<KeyDegree>{}, lists, batch_.parallel_for));
    drop_settled();
  }

  void take_sums(const std::vector<Live*>& aggregates,
                 const std::vector<NativePoint<KeyDegree>>& sums) {
    for (size_t i = 0; i < sums.size(); ++i) {
      aggregates[i]->packed.clear();
      aggregates[i]->keys = {batch_.add_trusted(sums[i])};
      if (sums[i].is_infinity()) settle(*aggregates[i], {Reason::kKeysSumToInfinity});
    }
  }

  // Equal keys share a place, wherever they lie in memory.
  void place_packed_keys() {
    constexpr size_t kKeyBytes = words_per_key(kGroupOfDegree<KeyDegree>) * sizeof(uint64_t);
    const size_t first = keys_.size();
    Distinct<std::string_view> distinct;
    for (Live& c : live_) {
      for (const PackedPoint key : c.packed) {
        c.keys.push_back(first + distinct.number({reinterpret_cast<const char*>(key), kKeyBytes}));
        if (c.keys.back() == keys_.size()) batch_.add_trusted<KeyDegree>(unpack<KeyDegree>(key));
      }
    }
  }

  // Keys that share a message and sum to infinity drop out of an aggregate's equation, which then
  // holds whatever that message is. Augmented messages differ with their keys.
  void refuse_cancelling_keys() {
    struct Cosigners {
      Live* of;
      std::vector<uint32_t> positions;
    };
    std::vector<Cosigners> groups;
    for (Live& c : live_) {
      if (c.keys.size() < 2 || is_augmented(c.claim->scheme)) continue;
      std::map<std::string_view, std::vector<uint32_t>> by_message;
      for (uint32_t i = 0; i < c.keys.size(); ++i) {
        by_message[chars_of(c.claim->messages[i])].push_back(i);
      }
      for (auto& [message, positions] : by_message) {
        if (positions.size() > 1) groups.push_back({&c, std::move(positions)});
      }
    }
    if (groups.empty()) return;
    const auto sums = sum_keys(groups.size(), [&](size_t i, const auto& add) {
      for (const uint32_t position : groups[i].positions) add(keys_[groups[i].of->keys[position]]);
    });
    for (size_t i = 0; i < sums.size(); ++i) {
      if (!sums[i].is_infinity()) continue;
      settle(*groups[i].of, {Reason::kKeysSumToInfinity, groups[i].positions.front()});
    }
    drop_settled();
  }

  void write_equations() {
    const Backend& backend = batch_.backend;
    auto& hashes = lifted_.hashes;
    if (hashes.empty()) {  // Every claim has a message, so lift() has not hashed.
      number_messages();
      hashes =
          hash_with_cofactor<kSignatureDegree>(backend, messages_.values(), batch_.parallel_for);
    }
    size_t uses = 0;
    for (const Live& c : live_) uses += c.keys.size();
    if (uses == 0) return;
    const auto [clears, loop, generator] = plan_hashes(hashes.size(), uses);
    if (clears)
      hashes = backend.run(op::ClearCofactor<kSignatureDegree>{}, hashes, batch_.parallel_for);

    const size_t minus_generator =
        batch_.add_trusted<KeyDegree>(negated(backend.curve(), *generator));
    const size_t first_hash = others_.size();
    for (const auto& hash : hashes) batch_.add_trusted(hash);
    for (const Live& c : live_) {
      assert(c.messages.size() == c.keys.size());
      for (size_t i = 0; i < c.keys.size(); ++i)
        add_term(c.keys[i], first_hash + c.messages[i], loop);
      add_term(minus_generator, c.signature, Loop::kAte);
      batch_.close_equation(c.outcome);
    }
  }

  // A loop sees only the part of the point that it evaluates at which lies in the subgroup. So a
  // hash there keeps its cofactor, and the signatures' generator makes up for it.
  struct HashPlan {
    bool clears_cofactor;
    Loop loop;
    const Point<KeyDegree>* generator;
  };

  [[nodiscard]] HashPlan plan_hashes(size_t hashes, size_t uses) const {
    const Curve& curve = batch_.backend.curve();
    if constexpr (KeyDegree == 2) {
      return {false, Loop::kAte, &curve.g2_over_cofactor};
    } else {
      // The twisted loop is the longer one.
      if (hashes < fewest_for_twisted_loop(batch_.backend) || uses > 2 * hashes ||
          batch_.backend.spreads_items()) {
        return {true, Loop::kAte, &curve.g1};
      }
      return {false, Loop::kTwisted, &curve.g1_for_twisted_loop};
    }
  }

  void add_term(size_t key, size_t other, Loop loop) {
    batch_.equations.terms.add(KeyDegree == 1 ? Term{key, other, loop} : Term{other, key, loop});
  }

  const KeyTable* table_;
  CurveBatch& batch_;
  const Places<KeyDegree>& keys_;
  const Places<kSignatureDegree>& others_;  // Signatures and hashes.
  std::vector<Live> live_;
  LiftedPoints<KeyDegree> lifted_;
  Distinct<HashInput> messages_;
  std::deque<Bytes> made_;  // What those refer to, other than the claims.
};

}  // namespace

void reduce_bls(Cases<BlsClaim> cases, const KeyTable* table, CurveBatch& batch) {
  Reduction<1>(table, batch).run(cases);
  Reduction<2>(table, batch).run(cases);
}

}  // namespace pairlane
