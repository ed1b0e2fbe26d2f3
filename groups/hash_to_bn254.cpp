#include "groups/hash_to_bn254.h"

#include <array>

namespace pairlane {

std::vector<NativeG1> hash_to_bn254(const Backend& backend, std::span<const HashInput> inputs,
                                    const ParallelFor& parallel_for) {
  constexpr size_t kBytesPerResidue = 48;  // The suite's L.
  return join_slices(parallel_for, inputs.size(), kPointsPerSlice, [&](size_t first, size_t count) {
    std::vector<FieldHash<1>> hashes;
    for (const HashInput& input : inputs.subspan(first, count)) {
      std::array<uint8_t, 2 * kBytesPerResidue> bytes;
      expand_message_xmd(input, bytes, kKeccak256);
      hashes.push_back({{{Integer::from_big_endian(std::span(bytes).first(kBytesPerResidue))},
                         {Integer::from_big_endian(std::span(bytes).last(kBytesPerResidue))}}});
    }
    return backend.run(op::MapToCurve<1>{}, hashes);  // The cofactor is 1.
  });
}

}  // namespace pairlane
