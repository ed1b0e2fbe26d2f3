// Takes jobs from the queue, and publishes their results.
#pragma once

#include <functional>

#include "records/judging.h"
#include "service/options.h"

namespace pairlane::service {

// Calls `ready` once it can take jobs, and returns after SIGTERM or SIGINT, when the jobs that it
// took are done. It outlasts the broker's restarts. Throws, with a message for people, if it
// cannot start, or if the broker refuses it for good.
void work(const records::Judging& judging, const ServiceOptions& options, Log& log,
          const std::function<void()>& ready);

}  // namespace pairlane::service
