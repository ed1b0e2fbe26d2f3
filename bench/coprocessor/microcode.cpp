#include "bench/coprocessor/microcode.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "bench/coprocessor/datapath.h"

namespace pairlane::bench::coprocessor {

Assembler::Assembler(const mpz_class& p) { program_.p = p; }

Register Assembler::allocate(Facts facts) {
  facts_.push_back(facts);
  return program_.registers++;
}

Register Assembler::input() { return program_.inputs.emplace_back(allocate({1, 0})); }

Register Assembler::constant(const mpz_class& value) {
  return program_.constants.emplace_back(allocate({1, 0}), value).first;
}

int Assembler::magnitude(Register value) const {
  if (facts_.at(value).first_group > program_.groups.size()) {
    throw std::logic_error("a pipeline group reads its own result");
  }
  return facts_[value].magnitude;
}

int Assembler::magnitude(const Operand& value) const {
  return std::max(magnitude(value.re), value.im ? magnitude(*value.im) : 0);
}

Register Assembler::add(int j, Register a, int k, Register b) {
  const Register result =
      allocate({std::abs(j) * magnitude(a) + std::abs(k) * magnitude(b), program_.groups.size()});
  open_.additions.push_back({result, {{{j, a}, {k, b}}}});
  return result;
}

Operand Assembler::sum(std::vector<Term> terms) {
  accumulated_ = 0;
  return append({.terms = std::move(terms), .result = {}});
}

Operand Assembler::continue_sum(std::vector<Term> terms) {
  if (open_.sums.empty()) throw std::logic_error("there is no sum to continue");
  return append({.terms = std::move(terms), .result = {}, .continues = true});
}

Operand Assembler::append(Sum sum) {
  bool complex = sum.continues && open_.sums.back().result.im;
  for (const auto& [x, y, factor] : sum.terms) {
    const int products = x.im && y.im ? 2 : 1;
    accumulated_ +=
        products * magnitude(x) * magnitude(y) * (std::abs(factor.re) + std::abs(factor.im));
    complex = complex || x.im || y.im || factor.im != 0;
  }
  if (accumulated_ > kLargestSum) throw std::logic_error("a sum may be too large to reduce");
  const Facts reduced = {2, program_.groups.size() + 1};
  sum.result.re = allocate(reduced);
  if (complex) sum.result.im = allocate(reduced);
  return open_.sums.emplace_back(std::move(sum)).result;
}

void Assembler::end_group() {
  program_.groups.push_back(std::exchange(open_, {open_.stage, {}, {}}));
}

Program Assembler::finish() && {
  if (!open_.additions.empty() || !open_.sums.empty()) end_group();
  return std::move(program_);
}

}  // namespace pairlane::bench::coprocessor
