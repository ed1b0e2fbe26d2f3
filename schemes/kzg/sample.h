// What the samples of blobs and cells share.
#pragma once

#include <functional>

#include "schemes/logarithms.h"

namespace pairlane::sampling {

// The points of so many cells, from cell 0 on, end to end.
std::vector<mpz_class> cell_points(size_t cells);

// As a blob or a cell holds them.
Bytes values_at(std::span<const mpz_class> points,
                const std::function<mpz_class(const mpz_class&)>& polynomial);

}  // namespace pairlane::sampling
