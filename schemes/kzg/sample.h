// What the samples of openings, blobs and cells share.
#pragma once

#include <functional>

#include "schemes/logarithms.h"

namespace pairlane::sampling {

// The points of so many cells, from cell 0 on, end to end.
std::vector<mpz_class> cell_points(size_t cells);

// As a blob or a cell holds them.
Bytes values_at(std::span<const mpz_class> points,
                const std::function<mpz_class(const mpz_class&)>& polynomial);

struct CommittedLine {
  Bytes commitment;
  Bytes proof;  // The same at every point.
};

// For each record, the line with its intercept, whose slope is the record's secret.
std::vector<CommittedLine> commit_to_lines(const Sampling& range,
                                           std::span<const Integer> intercepts);

}  // namespace pairlane::sampling
