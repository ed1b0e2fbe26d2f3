#include "scheduler/ticket.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace pairlane {

Ticket::Ticket(std::unique_ptr<Request> submitted, const SubmitOptions& submit_options)
    : request(std::move(submitted)), options(submit_options), unsettled(request->size()) {
  for (size_t index = 0; index < unsettled; ++index) {
    const JobShape shape = request->shape(index);
    assert(shape.cost > 0);
    auto part = std::ranges::find(parts, shape.group, &Part::group);
    if (part == parts.end()) part = parts.insert(part, {.group = shape.group});
    part->jobs.push_back({index, shape.cost, std::max(shape.cost, shape.bytes / kBytesPerRoom)});
    room += part->jobs.back().room;
    cost += shape.cost;
  }
  const bool urgent = options.priority == Priority::kHigh && cost <= kUrgentCost;
  level = urgent ? 0 : 1 + static_cast<size_t>(options.priority);
}

}  // namespace pairlane
