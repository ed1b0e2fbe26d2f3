#include "scheduler/team.h"

#include <omp.h>

#include <future>
#include <utility>
#include <vector>

namespace pairlane {
namespace {

// OpenMP ends the process when it cannot start a thread, where std::thread throws. So first see
// that this many can be alive at once.
void try_out_threads(size_t count) {
  std::mutex gate;
  std::vector<std::jthread> threads;
  const std::lock_guard closed(gate);
  while (threads.size() < count) {
    threads.emplace_back([&gate] { const std::lock_guard pass(gate); });
  }
}

}  // namespace

Team::Team(size_t wanted, const std::function<void(size_t)>& granted,
           std::function<void(size_t)> member) {
  if (wanted > 1) try_out_threads(wanted);

  std::promise<void> started;
  const std::future<void> has_started = started.get_future();
  leader_ = std::thread(
      [wanted, &granted, member = std::move(member), started = std::move(started)]() mutable {
  // Members wait on the scheduler's condition variables: OpenMP's own waits spin.
#pragma omp parallel num_threads(wanted)
        {
#pragma omp single
          {
            granted(omp_get_num_threads());
            started.set_value();
          }
          member(omp_get_thread_num());
        }
      });
  has_started.wait();
}

void Team::join() {
  const std::lock_guard lock(joining_);
  if (leader_.joinable()) leader_.join();
}

}  // namespace pairlane
