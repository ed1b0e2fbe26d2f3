#include "base/chunks.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace pairlane {

std::vector<Chunk> cut_into_chunks(std::span<const size_t> lengths, size_t lanes,
                                   ChunkLimits limits) {
  const auto divide_up = [](size_t a, size_t b) { return (a + b - 1) / b; };
  const size_t total = std::reduce(lengths.begin(), lengths.end());
  const size_t longest = std::clamp(divide_up(total, lanes), limits.shortest, limits.longest);

  Lists<Chunk> by_shortfall;
  by_shortfall.add_dealt(longest, [&](const auto& put) {
    for (size_t list = 0; list < lengths.size(); ++list) {
      if (lengths[list] - 1 < longest) {  // Not empty, and whole. Most are.
        put(longest - lengths[list], Chunk{list, 0, lengths[list]});
        continue;
      }
      size_t first = 0;
      for (size_t pieces = divide_up(lengths[list], longest); pieces > 0; --pieces) {
        const size_t count = divide_up(lengths[list] - first, pieces);
        put(longest - count, Chunk{list, first, count});
        first += count;
      }
    }
  });
  return std::move(by_shortfall).items();
}

}  // namespace pairlane
