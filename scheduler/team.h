// An OpenMP team that works in the background.
#pragma once

#include <cstddef>
#include <functional>
#include <latch>
#include <mutex>
#include <thread>

namespace pairlane {

// The parallel region belongs to a thread of the team's own, not to the caller. OpenMP ties its
// pool to that thread, so the caller's own OpenMP state is untouched, and a forked child, whose
// copy of the pool would be dead, starts a new team safely.
class Team {
 public:
  // Calls member(0) ... member(size - 1), each on its own thread. OpenMP may grant fewer threads
  // than `wanted`, as under OMP_THREAD_LIMIT, OMP_DYNAMIC or OMP_MAX_ACTIVE_LEVELS=0; `granted`
  // learns the size before any member starts or this returns. Neither may throw. Throws
  // std::system_error if the system has not that many threads to give.
  Team(size_t wanted, std::function<void(size_t size)> granted,
       std::function<void(size_t index)> member);
  ~Team() { join(); }

  // Waits until every member has returned. Any thread but a member's may call it, at any time.
  void join();

 private:
  void take_part(size_t index, size_t size);

  const std::function<void(size_t)> granted_;
  const std::function<void(size_t)> member_;
  std::latch sized_{1};
  std::latch first_returned_{1};
  std::mutex joining_;
  std::thread leader_;
};

}  // namespace pairlane
