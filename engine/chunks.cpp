#include "engine/chunks.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace pairlane {

std::vector<Chunk> cut_into_chunks(std::span<const size_t> lengths, size_t lanes,
                                   ChunkLimits limits) {
  const auto divide_up = [](size_t a, size_t b) { return (a + b - 1) / b; };
  const size_t total = std::reduce(lengths.begin(), lengths.end());
  const size_t longest = std::clamp(divide_up(total, lanes), limits.shortest, limits.longest);

  std::vector<Chunk> chunks;
  for (size_t list = 0; list < lengths.size(); ++list) {
    size_t first = 0;
    for (size_t pieces = divide_up(lengths[list], longest); pieces > 0; --pieces) {
      const size_t count = divide_up(lengths[list] - first, pieces);
      chunks.push_back({list, first, count});
      first += count;
    }
  }
  const auto order = [](const Chunk& c) { return std::tuple(~c.count, c.list, c.first); };
  if (!std::ranges::is_sorted(chunks, {}, order)) std::ranges::sort(chunks, {}, order);
  return chunks;
}

}  // namespace pairlane
