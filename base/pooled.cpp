#include "base/pooled.h"

#include "base/os.h"

namespace pairlane::pool {
namespace {

void sweep() {
  for (size_t list = 0; list < idle_blocks.size(); ++list) {
    while (idle_blocks[list] != nullptr) ::operator delete(take(list), kAlignment);
  }
}

}  // namespace

constinit thread_local std::array<void*, 8> idle_blocks = {};

void* allocate(size_t list) {
  constinit thread_local os::ExitTask sweeping = {sweep};
  os::at_thread_exit(sweeping);
  return ::operator new(kSmallestBytes << list, kAlignment);
}

}  // namespace pairlane::pool
