#include "kernels/kernel.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <stdexcept>
#include <string>

#include "engine/backend.h"
#include "kernels/instance.h"

namespace pairlane {
namespace {

constexpr Kernel kScalar = {"scalar",
                            "64-bit words, with mulx and adx where the CPU has them",
                            "nothing",
                            1,
                            [] { return true; },
                            bind_any_shape<fields::Scalar>};

#ifdef __x86_64__

// These tests include that the operating system saves the registers.
bool has_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }
bool has_ifma() {
  return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512ifma");
}

constexpr Kernel kAvx2 = {"avx2",   "48-bit limbs in doubles",   "AVX2 and FMA", 4,
                          has_avx2, bind_any_shape<fields::Avx2>};
constexpr Kernel kAvx512 = {"avx512",
                            "52-bit limbs on the integer multiply-add",
                            "AVX-512 F, DQ and IFMA",
                            8,
                            has_ifma,
                            bind_any_shape<fields::Avx512>};
constexpr std::array kKernels = {&kScalar, &kAvx2, &kAvx512};

#else

constexpr std::array kKernels = {&kScalar};

#endif

// A list that only grows, and takes no lock that a forked child could find held.
struct Binding {
  const Kernel* kernel;
  const Curve* curve;
  std::unique_ptr<Backend> backend;
  const Binding* next;
};

std::atomic<const Binding*> bindings = nullptr;

}  // namespace

std::span<const Kernel* const> all_kernels() { return kKernels; }

const Kernel* find_kernel(std::string_view name) {
  const auto* found = std::ranges::find(kKernels, name, &Kernel::name);
  return found == kKernels.end() ? nullptr : *found;
}

const Kernel& best_kernel() {
  const Kernel* best = kKernels.front();
  for (const Kernel* kernel : kKernels) {
    if (kernel->runs_here()) best = kernel;
  }
  return *best;
}

const Kernel& select_kernel(std::string_view name) {
  if (name == "auto") return best_kernel();
  const Kernel* kernel = find_kernel(name);
  if (kernel == nullptr) {
    std::string message = "there is no kernel \"" + std::string(name) + "\"; choose among auto";
    for (const Kernel* known : kKernels) message.append(", ").append(known->name);
    throw std::invalid_argument(message);
  }
  if (!kernel->runs_here()) {
    throw std::invalid_argument("the kernel " + std::string(name) + " cannot run here: it needs " +
                                std::string(kernel->requirement));
  }
  return *kernel;
}

const Backend& backend_for(const Kernel& kernel, const Curve& curve) {
  std::unique_ptr<Binding> made;
  for (const Binding* head = bindings.load();;) {
    for (const Binding* binding = head; binding != nullptr; binding = binding->next) {
      if (binding->kernel == &kernel && binding->curve == &curve) return *binding->backend;
    }
    if (!made) made = std::make_unique<Binding>(Binding{&kernel, &curve, kernel.bind(curve), head});
    made->next = head;
    if (bindings.compare_exchange_strong(head, made.get())) return *made.release()->backend;
  }
}

}  // namespace pairlane
