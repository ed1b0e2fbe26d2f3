// A multi-scalar product as it waits in a queue.
#pragma once

#include <span>
#include <vector>

#include "groups/elements.h"

namespace pairlane {

// One list for multi_scalar(), with a copy of its bytes.
class MultiScalarRequest {
 public:
  MultiScalarRequest(ElementGroup group, std::vector<GroupTerm> terms);
  MultiScalarRequest(MultiScalarRequest&&) = default;
  MultiScalarRequest& operator=(MultiScalarRequest&&) = default;

  [[nodiscard]] const ElementGroup& group() const { return group_; }
  [[nodiscard]] std::span<const GroupTerm> terms() const { return terms_; }

 private:
  ElementGroup group_;
  Bytes bytes_;
  std::vector<GroupTerm> terms_;
};

struct ElementResult {
  Outcome outcome;
  Bytes element = {};  // Not compressed. Empty unless the outcome is valid.
};

// The requests are all in the group of `operations`.
void multi_scalar(const GroupOperations& operations,
                  std::span<const MultiScalarRequest* const> requests,
                  std::span<ElementResult> results);

}  // namespace pairlane
