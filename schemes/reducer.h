// Where each family hands in what its claims reduce to.
#pragma once

#include <deque>
#include <vector>

#include "schemes/bls/reduce.h"

namespace pairlane {

// What the claims of one batch become: equations at once, or signatures that then go on together.
class Reducer {
 public:
  explicit Reducer(CurveBatch& equations) : batch(equations) {}

  void add_signature(const BlsCase& c) { signatures_.push_back(c); }
  void add_signature(BlsClaim claim, Outcome* outcome) {
    add_signature({&derived_.emplace_back(std::move(claim)), outcome});
  }

  void reduce_signatures(const KeyTable* table) { reduce_bls(signatures_, table, batch); }

  CurveBatch& batch;

 private:
  std::deque<BlsClaim> derived_;
  std::vector<BlsCase> signatures_;
};

}  // namespace pairlane
