// What the coprocessor's sequencer runs: pipeline groups of sums of products.
#pragma once

#include <gmpxx.h>

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pairlane::bench::coprocessor {

// The columns of the paper's Table 4.
enum class Stage : uint8_t { kMillerLoop, kFinalAdditions, kToP6Less1, kToP2Plus1, kHardPart };
inline constexpr size_t kStageCount = 5;

// A number in the rowers' memory. Each is written once, so the memory's size is not modelled.
using Register = uint32_t;

// re + im i, or an element of Fp.
struct Operand {
  Register re = 0;
  std::optional<Register> im = std::nullopt;

  friend bool operator==(const Operand&, const Operand&) = default;
};

// A small re + im i, by which the accumulators multiply at no cost.
struct Factor {
  int re = 1;
  int im = 0;

  friend Factor operator*(Factor a, Factor b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
};

// factor x y. It is a squaring if x and y are the same.
struct Term {
  Operand x;
  Operand y;
  Factor factor = {};
};

// Products that are accumulated, and then reduced once for each coefficient.
struct Sum {
  std::vector<Term> terms;
  Operand result;
  // The accumulators go on from the previous sum's value.
  bool continues = false;
};

// The adder's work: a small multiple of each of two numbers.
struct Addition {
  Register result;
  std::array<std::pair<int, Register>, 2> parts;
};

// The sums of a group are independent: they read its additions, and the results of earlier groups.
struct Group {
  Stage stage = Stage::kMillerLoop;
  std::vector<Addition> additions;
  std::vector<Sum> sums;
};

struct Program {
  mpz_class p;
  size_t registers = 0;
  // The host loads these in Montgomery form.
  std::vector<std::pair<Register, mpz_class>> constants;
  std::vector<Register> inputs;
  std::vector<Register> outputs;
  std::vector<Group> groups;
};

// Writes a program, and proves on the way that no sum can leave the range of a reduction.
class Assembler {
 public:
  explicit Assembler(const mpz_class& p);

  Register input();
  Register constant(const mpz_class& value);
  void output(Register value) { program_.outputs.push_back(value); }

  // j a + k b.
  Register add(int j, Register a, int k, Register b);
  // These two throw std::logic_error if the sum could be too large, or reads its own group's
  // result.
  Operand sum(std::vector<Term> terms);
  // The previous sum and these terms.
  Operand continue_sum(std::vector<Term> terms);

  void end_group();
  void begin_stage(Stage stage) { open_.stage = stage; }
  Program finish() &&;

 private:
  struct Facts {
    int magnitude;       // The value is within this many p of zero.
    size_t first_group;  // That may read it.
  };

  Register allocate(Facts facts);
  [[nodiscard]] int magnitude(Register value) const;
  [[nodiscard]] int magnitude(const Operand& value) const;
  Operand append(Sum sum);

  Program program_;
  Group open_;
  std::vector<Facts> facts_;
  int accumulated_ = 0;  // In p^2.
};

}  // namespace pairlane::bench::coprocessor
