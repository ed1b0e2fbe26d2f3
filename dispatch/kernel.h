// The instruction sets that pairlane runs on, and the choice among them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace pairlane {

class Backend;
class Scalars;
struct Curve;

// How work is laid across a register.
enum class Mode : uint8_t {
  kAuto,        // For each batch, whichever finishes first.
  kVertical,    // One job a lane.
  kHorizontal,  // One job across the lanes.
  kRns,         // One job, with the residues of each number across the lanes.
};

std::string_view name(Mode mode);
std::optional<Mode> find_mode(std::string_view name);

// An instruction set in one mode.
struct Kernel {
  std::string_view name;
  std::string_view description;
  // What the CPU needs, for people: "AVX2 and FMA".
  std::string_view requirement;
  int lanes;
  // Whether this CPU and operating system can run it. `bind` must not be called otherwise.
  bool (*runs_here)();
  // Prepares the kernel's constants for a curve, which must outlive the result. Null if the curve
  // lacks this mode.
  std::unique_ptr<Backend> (*bind)(const Curve&);
  // In every mode, scalars take a lane each.
  std::unique_ptr<const Scalars> (*make_scalars)(const Curve&);
  Mode mode = Mode::kAuto;
};

// Every kernel in this build, in Mode::kAuto and slowest first, whether or not it runs here.
std::span<const Kernel* const> all_kernels();

// Null if this build has no kernel of that name.
const Kernel* find_kernel(std::string_view name);

// Whether `scalar` is estimated to beat `neon` on the AArch64 core with this MIDR_EL1.
bool prefers_scalar(uint32_t arm_core_id);

// The fastest kernel that runs here.
const Kernel& best_kernel();

// The kernel that a user asked for by name; "auto" is best_kernel(). Throws std::invalid_argument,
// with a message for people, if there is none or if it cannot run here.
const Kernel& select_kernel(std::string_view name);

// The same instruction set in another mode. Null if it lacks that mode.
const Kernel* find_in_mode(const Kernel& kernel, Mode mode);
// Likewise, but throws std::invalid_argument, with a message that lists the kernel's modes.
const Kernel& in_mode(const Kernel& kernel, Mode mode);

// Whether the curve has the kernel's mode. Binds it, as backend_for() does.
bool offers(const Kernel& kernel, const Curve& curve);
// Throws std::invalid_argument if not, with a message that lists the curve's modes.
void require_curve(const Kernel& kernel, const Curve& curve);

// The kernel bound to the curve. It is made on first use and kept, so the curve must never be
// destroyed. Thread-safe. Throws as require_curve() does.
const Backend& backend_for(const Kernel& kernel, const Curve& curve);

}  // namespace pairlane
