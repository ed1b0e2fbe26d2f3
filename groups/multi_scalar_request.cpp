#include "groups/multi_scalar_request.h"

#include <algorithm>
#include <utility>

namespace pairlane {

MultiScalarRequest::MultiScalarRequest(ElementGroup group, std::vector<GroupTerm> terms)
    : group_(group), terms_(std::move(terms)) {
  // What is too long is cut, and stays too long.
  size_t size = 0;
  for (auto& [element, scalar] : terms_) {
    element = element.first(std::min(element.size(), group.element_bytes() + 1));
    scalar = scalar.first(std::min(scalar.size(), kMaxScalarBytes + 1));
    size += element.size() + scalar.size();
  }
  bytes_.resize(size);
  std::span<uint8_t> room = bytes_;
  for (GroupTerm& term : terms_) {
    for (ByteView* view : {&term.element, &term.scalar}) {
      std::ranges::copy(*view, room.begin());
      *view = room.first(view->size());
      room = room.subspan(view->size());
    }
  }
}

void multi_scalar(const GroupOperations& operations,
                  std::span<const MultiScalarRequest* const> requests,
                  std::span<ElementResult> results) {
  std::vector<std::span<const GroupTerm>> lists(requests.size());
  std::ranges::transform(requests, lists.begin(), &MultiScalarRequest::terms);
  const size_t size = operations.group.element_bytes();
  std::vector<Outcome> outcomes(lists.size());
  Bytes elements(lists.size() * size);
  operations.multi_scalar(lists, {outcomes, elements});
  for (size_t i = 0; i < lists.size(); ++i) {
    results[i] = {outcomes[i]};
    if (outcomes[i].valid())
      results[i].element = copy_of(ByteView(elements).subspan(i * size, size));
  }
}

}  // namespace pairlane
