// Runs a program on the model of the datapath, and counts what it does.
#pragma once

#include <gmpxx.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "bench/coprocessor/microcode.h"

namespace pairlane::bench::coprocessor {

struct Counts {
  uint64_t multiplications = 0;  // In Fp, without their reductions.
  uint64_t reductions = 0;
  uint64_t busy_cycles = 0;
  uint64_t cycles = 0;  // With the idle ones.
};

// Residues mod p, in the order of the program's inputs or outputs.
using Values = std::vector<mpz_class>;

struct Execution {
  std::vector<Values> outputs;
  // Of all the jobs together. A stage's cycles end with its last product, and the last stage's
  // when the pipeline is empty.
  std::array<Counts, kStageCount> stages;

  [[nodiscard]] Counts total() const;
};

// The jobs are interleaved: each pipeline group holds the work of all of them.
Execution execute(const Program& program, std::span<const Values> jobs);

}  // namespace pairlane::bench::coprocessor
