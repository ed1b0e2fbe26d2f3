#include "scheduler/team.h"

#include <omp.h>

#include <algorithm>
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

// Threads spin at the barriers that open and close a region. In a team that fills the machine, they
// hold up the very thread they wait for: 2 ms to start and up to 6 ms to stop, measured on 2 CPUs.
// With more threads than CPUs, libgomp hardly spins (see GOMP_SPINCOUNT in its manual), so such a
// team asks for a spare thread, which only sleeps.
size_t threads_to_ask_for(size_t wanted) {
  const bool fills_machine = wanted > 1 && std::cmp_equal(wanted, omp_get_num_procs());
  return fills_machine ? wanted + 1 : wanted;
}

}  // namespace

Team::Team(size_t wanted, std::function<void(size_t)> granted, std::function<void(size_t)> member)
    : granted_(std::move(granted)), member_(std::move(member)) {
  const size_t asked = threads_to_ask_for(wanted);
  if (asked > 1) try_out_threads(asked);
  leader_ = std::thread([this, wanted, asked] {
#pragma omp parallel num_threads(asked)
    take_part(omp_get_thread_num(), std::min<size_t>(omp_get_num_threads(), wanted));
  });
  sized_.wait();
}

void Team::take_part(size_t index, size_t size) {
  if (index == 0) {
    granted_(size);
    sized_.count_down();
    member_(index);
    first_returned_.count_down();
  } else if (index < size) {
    sized_.wait();
    member_(index);
  } else {
    first_returned_.wait();
  }
}

void Team::join() {
  const std::lock_guard lock(joining_);
  if (leader_.joinable()) leader_.join();
}

}  // namespace pairlane
