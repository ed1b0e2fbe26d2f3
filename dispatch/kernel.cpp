#include "dispatch/kernel.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <stdexcept>
#include <string>

#include "base/lists_for_people.h"
#include "base/os.h"
#include "dispatch/catalogue.h"
#include "engine/batch/backend.h"

namespace pairlane {
namespace {

constexpr std::array kModes = {Mode::kAuto, Mode::kVertical, Mode::kHorizontal, Mode::kRns};

struct ArmCore {
  uint32_t implementer;
  uint32_t part;

  bool operator==(const ArmCore&) const = default;
};

// On these cores the scalar kernel should beat two lanes of doubles, which it does not on Neoverse
// N1. That is an estimate, by bench/neon_estimate.sh, and its margin on V1 and V2 is small. The
// eta pairings follow the same choice.
constexpr auto kCoresForScalar = std::to_array<ArmCore>({
    {0x41, 0xd40},  // Neoverse V1
    {0x41, 0xd49},  // Neoverse N2
    {0x41, 0xd4f},  // Neoverse V2
    {0x41, 0xd84},  // Neoverse V3, which llvm-mca takes for a V2
    {0x41, 0xd8e},  // Neoverse N3, which it takes for an N2
    {0x6d, 0xd49},  // Cobalt 100, an N2 under Microsoft's name
});

// A list that only grows, and takes no lock that a forked child could find held.
struct Binding {
  const Kernel* kernel;
  const Curve* curve;
  std::unique_ptr<Backend> backend;
  const Binding* next;
};

std::atomic<const Binding*> bindings = nullptr;

const Backend* bound(const Kernel& kernel, const Curve& curve) {
  std::unique_ptr<Binding> made;
  for (const Binding* head = bindings.load();;) {
    for (const Binding* binding = head; binding != nullptr; binding = binding->next) {
      if (binding->kernel == &kernel && binding->curve == &curve) return binding->backend.get();
    }
    if (!made) {
      made = std::make_unique<Binding>(Binding{&kernel, &curve, kernel.bind(curve), head});
      if (made->backend) made->backend->set_scalars(kernel.make_scalars);
    }
    made->next = head;
    if (bindings.compare_exchange_strong(head, made.get())) return made.release()->backend.get();
  }
}

[[noreturn]] void refuse_mode(const std::string& subject, const Kernel& kernel, Mode missing,
                              const Curve* curve) {
  std::string list;
  for (const Mode mode : kModes) {
    const Kernel* other = find_in_mode(kernel, mode);
    if (other == nullptr || (curve != nullptr && !offers(*other, *curve))) continue;
    append_to_list(list, name(mode));
  }
  throw std::invalid_argument(subject + " has no mode " + std::string(name(missing)) + "; it has " +
                              list);
}

}  // namespace

std::string_view name(Mode mode) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"auto", "vertical", "horizontal", "rns"});
  return kNames.at(static_cast<size_t>(mode));
}

std::optional<Mode> find_mode(std::string_view name) {
  for (const Mode mode : kModes) {
    if (pairlane::name(mode) == name) return mode;
  }
  return std::nullopt;
}

const Kernel* find_kernel(std::string_view name) {
  const auto found = std::ranges::find(all_kernels(), name, &Kernel::name);
  return found == all_kernels().end() ? nullptr : *found;
}

bool prefers_scalar(uint32_t arm_core_id) {
  // The other fields tell the revision.
  const ArmCore core = {.implementer = arm_core_id >> 24, .part = arm_core_id >> 4 & 0xfff};
  return std::ranges::count(kCoresForScalar, core) > 0;
}

const Kernel& best_kernel() {
  // Asked once, so that the choice holds when a thread moves to a core of another design.
  static const bool kScalarIsBest = prefers_scalar(os::arm_core_id());
  if (kScalarIsBest) return *find_kernel("scalar");
  const Kernel* best = all_kernels().front();
  for (const Kernel* kernel : all_kernels()) {
    if (kernel->runs_here()) best = kernel;
  }
  return *best;
}

const Kernel& select_kernel(std::string_view name) {
  if (name == "auto") return best_kernel();
  const Kernel* kernel = find_kernel(name);
  if (kernel == nullptr) {
    std::string message = "there is no kernel \"" + std::string(name) + "\"; choose among auto";
    for (const Kernel* known : all_kernels()) message.append(", ").append(known->name);
    throw std::invalid_argument(message);
  }
  if (!kernel->runs_here()) {
    throw std::invalid_argument("the kernel " + std::string(name) + " cannot run here: it needs " +
                                std::string(kernel->requirement));
  }
  return *kernel;
}

const Kernel* find_in_mode(const Kernel& kernel, Mode mode) {
  if (kernel.mode == mode) return &kernel;
  if (mode == Mode::kAuto) return find_kernel(kernel.name);
  for (const Kernel* other : kernels_in_named_modes()) {
    if (other->name == kernel.name && other->mode == mode) return other;
  }
  return nullptr;
}

const Kernel& in_mode(const Kernel& kernel, Mode mode) {
  if (const Kernel* found = find_in_mode(kernel, mode)) return *found;
  refuse_mode("the kernel " + std::string(kernel.name), kernel, mode, nullptr);
}

bool offers(const Kernel& kernel, const Curve& curve) { return bound(kernel, curve) != nullptr; }

void require_curve(const Kernel& kernel, const Curve& curve) { backend_for(kernel, curve); }

const Backend& backend_for(const Kernel& kernel, const Curve& curve) {
  if (const Backend* backend = bound(kernel, curve)) return *backend;
  refuse_mode("the curve " + curve.name + " on " + std::string(kernel.name), kernel, kernel.mode,
              &curve);
}

}  // namespace pairlane
