#include "capi/items.h"

#include <algorithm>
#include <string>
#include <utility>

#include "capi/convert.h"
#include "capi/decoded.h"
#include "capi/handles.h"

namespace pairlane::capi {
namespace {

constexpr size_t kScalarBytes = 32;

std::optional<Digest> read_digest(const uint8_t* bytes) {
  if (bytes == nullptr) return std::nullopt;
  Digest digest;
  std::copy_n(bytes, digest.size(), digest.begin());
  return digest;
}

BlsShape read_shape(pairlane_shape shape) {
  using enum BlsShape;
  return read_enum("shape", shape, {kSingle, kFastAggregate, kAggregate});
}

// Verifiers keep keys, so it is always a copy.
Groth16Key read_key(const pairlane_groth16_key* given) {
  const pairlane_groth16_key key = read_struct(given, "key");
  // A handle is compared and not followed, since not every curve's is a Curve.
  const bool on_bn254 = required(key.curve, "curve") == handle_of(&bn254());
  if (!on_bn254 && key.curve != handle_of(&bls12_381())) {
    throw Failure(PAIRLANE_ERROR_UNSUPPORTED, "groth16 is on bn254 or bls12-381");
  }
  std::vector<Bytes> ic;
  for (const ByteView point : read_views(key.ic, key.ic_count, "ic")) ic.push_back(copy_of(point));
  return {.curve = on_bn254 ? &bn254() : &bls12_381(),
          .alpha = copy_of(view(key.alpha, "alpha")),
          .beta = copy_of(view(key.beta, "beta")),
          .gamma = copy_of(view(key.gamma, "gamma")),
          .delta = copy_of(view(key.delta, "delta")),
          .ic = std::move(ic)};
}

bool has_signature_fields(const pairlane_item& item) {
  const auto given = [](const pairlane_bytes& bytes) { return bytes.data != nullptr; };
  return given(item.key) || given(item.message) || given(item.signature) || given(item.bits) ||
         item.keys != nullptr || item.key_indices != nullptr || item.messages != nullptr ||
         item.decoded_key != nullptr || item.decoded_keys != nullptr ||
         item.decoded_signature != nullptr || item.key_source != PAIRLANE_KEYS_COMPRESSED ||
         item.shape != PAIRLANE_SHAPE_SINGLE;
}

bool has_other_claim(const pairlane_item& item) {
  return item.deposit != nullptr || item.beacon != nullptr || item.groth16 != nullptr ||
         item.kzg != nullptr || item.bls_change != nullptr || item.blob != nullptr ||
         item.cells != nullptr;
}

// Makes the claim independent of the caller's values.
void copy_decoded(BlsClaim& claim) {
  DecodedPoints& points = claim.decoded;
  if (points.keys.empty() && points.signature == nullptr) return;
  const size_t key_words = words_per_key(key_group(claim.scheme));
  const size_t signature_words = words_per_key(signature_group(claim.scheme));
  auto storage =
      std::make_shared<std::vector<uint64_t>>(points.keys.size() * key_words + signature_words);
  uint64_t* next = storage->data();
  const auto copy = [&](PackedPoint& point, size_t words) {
    std::copy_n(point, words, next);
    point = std::exchange(next, next + words);
  };
  for (PackedPoint& key : points.keys) copy(key, key_words);
  if (points.signature != nullptr) copy(points.signature, signature_words);
  points.storage = std::move(storage);
}

// For the items of one call.
class ItemReader {
 public:
  explicit ItemReader(ItemOptions options) : options_(options) {}

  Claim read(const pairlane_item& item) {
    if (item.reserved != 0) refuse_number("item with reserved =", item.reserved);
    switch (item.scheme) {
      case PAIRLANE_SCHEME_ETH_DEPOSIT:
        return read_deposit(read_struct(item.deposit, "deposit"));
      case PAIRLANE_SCHEME_DRAND:
        return read_beacon(read_struct(item.beacon, "beacon"));
      case PAIRLANE_SCHEME_EIP197:
      case PAIRLANE_SCHEME_EIP2537:
        return read_call(item);
      case PAIRLANE_SCHEME_GROTH16:
        return read_proof(read_struct(item.groth16, "groth16"));
      case PAIRLANE_SCHEME_KZG:
        return read_opening(read_struct(item.kzg, "kzg"));
      case PAIRLANE_SCHEME_ETH_BLS_CHANGE:
        return read_change(read_struct(item.bls_change, "bls_change"));
      case PAIRLANE_SCHEME_KZG_BLOB:
        return read_blob(read_struct(item.blob, "blob"));
      case PAIRLANE_SCHEME_KZG_CELLS:
        return read_cells(read_struct(item.cells, "cells"));
      default:
        return read_signature(item);
    }
  }

 private:
  template <class T>
  [[nodiscard]] Held<T> hold(std::span<const T> items) const {
    Held<T> held = Held<T>::borrowed(items);
    if (!options_.borrow) held.edit();
    return held;
  }

  [[nodiscard]] HeldBytes read_bytes(const pairlane_bytes& bytes, const char* name) const {
    return hold(view(bytes, name));
  }

  std::vector<HeldBytes> read_list(const pairlane_bytes* list, size_t count,
                                   const char* name) const {
    std::vector<HeldBytes> held;
    held.reserve(count);
    for (const pairlane_bytes& bytes : array(list, count, name))
      held.push_back(read_bytes(bytes, name));
    return held;
  }

  void read_keys(const pairlane_item& item, BlsClaim& claim) const {
    const bool single = claim.shape == BlsShape::kSingle;
    const size_t count = single ? 1 : item.key_count;
    const auto read_bits = [&](bool has_closing_bit) {
      if (single) refuse_argument("bits", "cannot choose the key of a single signature");
      claim.selection = {read_bytes(item.bits, "bits"), has_closing_bit};
    };
    switch (item.key_source) {
      case PAIRLANE_KEYS_COMPRESSED:
        claim.keys =
            single ? read_list(&item.key, count, "key") : read_list(item.keys, count, "keys");
        break;
      case PAIRLANE_KEYS_BITS:
      case PAIRLANE_KEYS_BITLIST:
        read_bits(item.key_source == PAIRLANE_KEYS_BITLIST);
        [[fallthrough]];
      case PAIRLANE_KEYS_INDEXED:
        claim.key_indices = single ? Held<uint64_t>{item.key_index}
                                   : hold(array(item.key_indices, count, "key_indices"));
        break;
      case PAIRLANE_KEYS_DECODED_BITS:
      case PAIRLANE_KEYS_DECODED_BITLIST:
        read_bits(item.key_source == PAIRLANE_KEYS_DECODED_BITLIST);
        [[fallthrough]];
      case PAIRLANE_KEYS_DECODED: {
        const PointKind kind = {PointRole::kKey, key_group(claim.scheme)};
        claim.decoded.keys = single
                                 ? std::vector{read_decoded(item.decoded_key, kind, "decoded_key")}
                                 : read_decoded(item.decoded_keys, count, kind, "decoded_keys");
        break;
      }
      default:
        refuse_number("key_source", item.key_source);
    }
  }

  [[nodiscard]] BlsClaim read_signature(const pairlane_item& item) const {
    BlsClaim claim;
    claim.scheme = read_scheme(item.scheme);
    claim.shape = read_shape(item.shape);
    read_keys(item, claim);
    claim.messages = claim.shape == BlsShape::kAggregate
                         ? read_list(item.messages, item.message_count, "messages")
                         : read_list(&item.message, 1, "message");
    if (item.decoded_signature == nullptr) {
      claim.signature = read_bytes(item.signature, "signature");
    } else {
      if (item.signature.size != 0) refuse_argument("signature", "is set beside decoded_signature");
      const PointKind kind = {PointRole::kSignature, signature_group(claim.scheme)};
      claim.decoded.signature = read_decoded(item.decoded_signature, kind, "decoded_signature");
    }
    if (!options_.borrow) copy_decoded(claim);
    const ByteView dst = view(item.dst, "dst");
    if (dst.data() != nullptr) claim.dst.emplace(dst.begin(), dst.end());
    return claim;
  }

  [[nodiscard]] DepositClaim read_deposit(const pairlane_deposit& deposit) const {
    if (deposit.reserved != 0) refuse_number("deposit with reserved =", deposit.reserved);
    return {.key = read_bytes(deposit.key, "key"),
            .signature = read_bytes(deposit.signature, "signature"),
            .withdrawal_credentials = std::to_array(deposit.withdrawal_credentials),
            .amount_gwei = deposit.amount_gwei,
            .fork_version = std::to_array(deposit.fork_version),
            .message_root = read_digest(deposit.message_root),
            .data_root = read_digest(deposit.data_root)};
  }

  [[nodiscard]] BlsChangeClaim read_change(const pairlane_bls_change& change) const {
    const ForkVersion fork_version = std::to_array(change.fork_version);
    std::optional<Digest> root = read_digest(change.genesis_validators_root);
    if (!root) root = known_genesis_root(fork_version);
    if (!root) refuse_argument("genesis_validators_root", "is null, and the network's is unknown");
    return {.key = read_bytes(change.key, "key"),
            .signature = read_bytes(change.signature, "signature"),
            .validator_index = change.validator_index,
            .address = std::to_array(change.address),
            .fork_version = fork_version,
            .genesis_validators_root = *root};
  }

  [[nodiscard]] BeaconClaim read_beacon(const pairlane_beacon& beacon) const {
    const auto scheme = find_drand_scheme(required(beacon.scheme_id, "scheme_id"));
    if (!scheme) {
      throw Failure(PAIRLANE_ERROR_UNSUPPORTED,
                    std::string("drand has no scheme named \"") + beacon.scheme_id + "\"");
    }
    return {.chain = {*scheme, read_bytes(beacon.key, "key")},
            .round = beacon.round,
            .signature = read_bytes(beacon.signature, "signature"),
            .previous_signature = read_bytes(beacon.previous_signature, "previous_signature"),
            .randomness = read_digest(beacon.randomness)};
  }

  [[nodiscard]] PrecompileClaim read_call(const pairlane_item& item) const {
    // Any other item under this scheme would read as the empty call, which EIP-197 holds valid.
    if (has_signature_fields(item) || has_other_claim(item)) {
      refuse_argument("scheme", "takes `input` alone, and no signature, proof or other claim");
    }
    return {static_cast<Scheme>(item.scheme), read_bytes(item.input, "input")};
  }

  Groth16Claim read_proof(const pairlane_groth16_proof& proof) {
    if (required(proof.key, "key") != last_given_) {
      last_key_ = std::make_shared<const Groth16Key>(read_key(proof.key));
      last_given_ = proof.key;
    }
    std::vector<Integer> inputs(proof.input_count);
    const ByteView bytes = array(proof.inputs, inputs.size() * kScalarBytes, "inputs");
    for (size_t i = 0; i < inputs.size(); ++i) {
      inputs[i] = Integer::from_big_endian(bytes.subspan(i * kScalarBytes, kScalarBytes));
    }
    return {.key = last_key_,
            .inputs = std::make_shared<const std::vector<Integer>>(std::move(inputs)),
            .a = read_bytes(proof.a, "a"),
            .b = read_bytes(proof.b, "b"),
            .c = read_bytes(proof.c, "c"),
            .allow_forgeable_key = options_.allow_unsafe};
  }

  [[nodiscard]] KzgClaim read_opening(const pairlane_kzg_opening& opening) const {
    return {.commitment = read_bytes(opening.commitment, "commitment"),
            .proof = read_bytes(opening.proof, "proof"),
            .z = Integer::from_big_endian(opening.z),
            .y = Integer::from_big_endian(opening.y)};
  }

  [[nodiscard]] BlobClaim read_blob(const pairlane_kzg_blob& given) const {
    return {.blob = read_bytes(given.blob, "blob"),
            .commitment = read_bytes(given.commitment, "commitment"),
            .proof = read_bytes(given.proof, "proof")};
  }

  [[nodiscard]] CellsClaim read_cells(const pairlane_kzg_cells& given) const {
    if (given.column != nullptr && given.index_count != 0) {
      refuse_argument("cells", "has both a column and indices");
    }
    CellsClaim claim = {
        .commitments = read_list(given.commitments, given.commitment_count, "commitments"),
        .indices = hold(array(given.indices, given.index_count, "indices")),
        .cells = read_list(given.cells, given.cell_count, "cells"),
        .proofs = read_list(given.proofs, given.proof_count, "proofs")};
    if (given.column != nullptr) {
      // An empty column would be valid with any index. Keeping the index makes its lists differ.
      claim.indices.edit().assign(std::max<size_t>(given.cell_count, 1), *given.column);
    }
    return claim;
  }

  ItemOptions options_;
  // Neighbours that point to one key share one copy of it.
  const pairlane_groth16_key* last_given_ = nullptr;
  std::shared_ptr<const Groth16Key> last_key_;
};

}  // namespace

std::vector<Claim> read_items(const pairlane_item* items, size_t first, size_t count,
                              ItemOptions options) {
  std::vector<Claim> claims;
  claims.reserve(count);
  ItemReader reader(options);
  for (size_t i = first; i < first + count; ++i) {
    const pairlane_item item = read_element(items, i, "items");
    try {
      claims.push_back(reader.read(item));
    } catch (const Failure& failure) {
      throw Failure(failure.status(), "item " + std::to_string(i) + ": " + failure.what());
    }
  }
  return claims;
}

extern "C" {

const char* pairlane_network_name(uint64_t index) {
  return index < kNetworks.size() ? kNetworks[index].name.data() : "";
}

pairlane_status pairlane_network_find(uint8_t* fork_version, const char* name) {
  return guarded([&] {
    const Network* network = find_network(required(name, "name"));
    if (network == nullptr) refuse_name("network", name);
    std::ranges::copy(network->fork_version, required(fork_version, "fork_version"));
  });
}

pairlane_status pairlane_groth16_key_is_forgeable(int* forgeable, const pairlane_groth16_key* key) {
  return guarded([&] {
    *required(forgeable, "forgeable") = 1;  // Until the key has been read.
    *forgeable = is_forgeable(read_key(key)) ? 1 : 0;
  });
}

}  // extern "C"
}  // namespace pairlane::capi
