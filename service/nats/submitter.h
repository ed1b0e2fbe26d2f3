// Sends records to the workers, in bounded memory.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "records/judging.h"
#include "records/sink.h"
#include "service/options.h"

namespace pairlane::service {

struct ResultListener {
  std::function<void(std::string_view file, const records::Label&, const Outcome&)> on_result;
  std::function<void()> on_pause;  // No more results are ready for now.
};

// For one thread, on which it also reports. Throws, with a message for people, when there is no
// broker at first; and so does the sink when no worker has been heard from within the timeout.
// Destroying it withdraws the jobs that have no result.
std::unique_ptr<records::Sink> open_submitter(const records::Judging& judging,
                                              const ServiceOptions& options,
                                              ResultListener listener);

}  // namespace pairlane::service
