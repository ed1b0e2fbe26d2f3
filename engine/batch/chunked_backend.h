// The part of a backend that is the same for all lanes and operations: it cuts lists into chunks
// that fill the lanes, shares slices out among threads, and merges the chunks' results.
#pragma once

#include "engine/batch/backend.h"

namespace pairlane {

class ChunkedBackend : public Backend {
 protected:
  using Backend::Backend;

 private:
  // A lane for each item, on this thread.
  virtual void answer_in_lanes(const AnyCall& call) const = 0;

  void answer(const AnyCall& call, const ParallelFor& parallel_for) const final;

  template <class Op>
  ResultsOf<Op> results_of(const Op& operation, ItemsOf<Op> items,
                           const ParallelFor& parallel_for) const;
  template <size_t Degree>
  std::vector<NativePoint<Degree>> results_of(const op::PackedSum<Degree>& operation,
                                              ListViews<const uint64_t*> lists,
                                              const ParallelFor& parallel_for) const;
  template <size_t Degree>
  std::vector<NativePoint<Degree>> results_of(const op::MultiScalar<Degree>& operation,
                                              ListViews<Multiple<Degree>> lists,
                                              const ParallelFor& parallel_for) const;

  template <ListOperation Op>
  ResultsOf<Op> in_chunks(const Op& operation, ItemsOf<Op> lists,
                          const ParallelFor& parallel_for) const;
  template <class Op>
  ResultsOf<Op> in_lanes(const Op& operation, ItemsOf<Op> items) const;
};

}  // namespace pairlane
