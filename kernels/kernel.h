// The instruction sets that pairlane runs on, and the choice among them.
#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace pairlane {

class Backend;
struct Curve;

struct Kernel {
  std::string_view name;
  std::string_view description;
  // What the CPU needs, for people: "AVX2 and FMA".
  std::string_view requirement;
  int lanes;
  // Whether this CPU and operating system can run it. `bind` must not be called otherwise.
  bool (*runs_here)();
  // Prepares the kernel's constants for a curve, which must outlive the result.
  std::unique_ptr<Backend> (*bind)(const Curve&);
};

// Every kernel in this build, slowest first, whether or not it runs here.
std::span<const Kernel* const> all_kernels();

// Null if this build has no kernel of that name.
const Kernel* find_kernel(std::string_view name);

// The fastest kernel that runs here.
const Kernel& best_kernel();

// The kernel that a user asked for by name; "auto" is best_kernel(). Throws std::invalid_argument,
// with a message for people, if there is none or if it cannot run here.
const Kernel& select_kernel(std::string_view name);

// The kernel bound to the curve. It is made on first use and kept, so the curve must never be
// destroyed. Thread-safe.
const Backend& backend_for(const Kernel& kernel, const Curve& curve);

}  // namespace pairlane
