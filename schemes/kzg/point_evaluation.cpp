#include "schemes/kzg/point_evaluation.h"

#include <algorithm>

namespace pairlane {
namespace {

// The input is three words (the hash, z and y) and two points (the commitment and the proof).
constexpr size_t kEvaluationWordBytes = 32;
constexpr size_t kEvaluationPointBytes = 48;
constexpr size_t kEvaluationBytes = 3 * kEvaluationWordBytes + 2 * kEvaluationPointBytes;

ByteView evaluation_word(ByteView input, size_t index) {
  return input.subspan(index * kEvaluationWordBytes, kEvaluationWordBytes);
}

ByteView evaluation_point(ByteView input, size_t index) {
  return input.subspan(3 * kEvaluationWordBytes + index * kEvaluationPointBytes,
                       kEvaluationPointBytes);
}

}  // namespace

Digest versioned_hash(ByteView commitment) {
  constexpr uint8_t kKzgVersion = 1;
  Digest hash = sha256({commitment});
  hash[0] = kKzgVersion;
  return hash;
}

Reason point_evaluation_fault(ByteView input) {
  if (input.size() != kEvaluationBytes) return Reason::kInputBadLength;
  const Digest hash = versioned_hash(evaluation_point(input, 0));
  return std::ranges::equal(hash, evaluation_word(input, 0)) ? Reason::kValid
                                                             : kVersionedHashMismatch;
}

KzgClaim point_evaluation_claim(ByteView input) {
  return {.commitment = copy_of(evaluation_point(input, 0)),
          .proof = copy_of(evaluation_point(input, 1)),
          .z = Integer::from_big_endian(evaluation_word(input, 1)),
          .y = Integer::from_big_endian(evaluation_word(input, 2))};
}

Bytes point_evaluation_output() {
  constexpr Integer kElementsPerBlob = {{4096}};
  Bytes output(2 * kEvaluationWordBytes);
  kElementsPerBlob.to_big_endian(std::span(output).first(kEvaluationWordBytes));
  bls12_381().r.to_big_endian(std::span(output).last(kEvaluationWordBytes));
  return output;
}

}  // namespace pairlane
