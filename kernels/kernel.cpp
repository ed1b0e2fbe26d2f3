#include "kernels/kernel.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <stdexcept>
#include <string>

#include "engine/backend.h"
#include "kernels/instance.h"
#include "kernels/machines.h"

namespace pairlane {
namespace {

constexpr std::array kModes = {Mode::kAuto, Mode::kVertical, Mode::kHorizontal, Mode::kRns};

bool always() { return true; }

constexpr Kernel variant(Kernel kernel, Mode mode, decltype(Kernel::bind) bind) {
  kernel.mode = mode;
  kernel.bind = bind;
  return kernel;
}

constexpr Kernel kScalar = {.name = "scalar",
                            .description = "64-bit words, with mulx and adx where the CPU has them",
                            .requirement = "nothing",
                            .lanes = 1,
                            .runs_here = always,
                            .bind = bind_among<fields::Scalar, Bls12Shape, Bn254Shape, AnyBnShape>};

#if defined(__x86_64__)

// These tests include that the operating system saves the registers.
bool has_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }
bool has_ifma() {
  return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512ifma");
}

constexpr Kernel kSse2 = {.name = "sse2",
                          .description = "48-bit limbs in doubles, multiplied by halves",
                          .requirement = "x86-64",
                          .lanes = 2,
                          .runs_here = always,
                          .bind = bind_among<fields::Sse2, Bls12Shape, AnyBnShape>};
constexpr Kernel kAvx2 = {.name = "avx2",
                          .description = "48-bit limbs in doubles",
                          .requirement = "AVX2 and FMA",
                          .lanes = 4,
                          .runs_here = has_avx2,
                          .bind = bind_among<fields::Avx2, Bls12Shape, Bn254Shape, AnyBnShape>};
constexpr Kernel kAvx512 = {
    .name = "avx512",
    .description = "52-bit limbs on the integer multiply-add",
    .requirement = "AVX-512 F, DQ and IFMA",
    .lanes = 8,
    .runs_here = has_ifma,
    .bind = bind_among<fields::Avx512, Bls12Shape, Bn254Shape, Bn254nShape, AnyBnShape>};
constexpr std::array kKernels = {&kSse2, &kScalar, &kAvx2, &kAvx512};
constexpr std::array kVariants = {
    variant(kScalar, Mode::kVertical, kScalar.bind),
    variant(kScalar, Mode::kRns, bind_machine<fields::Scalar, Layout::kResidues>),
    variant(kSse2, Mode::kVertical, kSse2.bind),
    variant(kSse2, Mode::kHorizontal, bind_machine<fields::Sse2, Layout::kLimbs>),
    variant(kAvx2, Mode::kVertical, kAvx2.bind),
    variant(kAvx2, Mode::kHorizontal, bind_machine<fields::Avx2, Layout::kLimbs>),
    variant(kAvx512, Mode::kVertical, kAvx512.bind),
    variant(kAvx512, Mode::kRns, bind_machine<fields::Avx512, Layout::kResidues>),
    variant(kAvx512, Mode::kHorizontal, bind_machine<fields::Avx512, Layout::kLimbs>)};

#elif defined(__aarch64__)

constexpr Kernel kNeon = {.name = "neon",
                          .description = "48-bit limbs in doubles",
                          .requirement = "AArch64",
                          .lanes = 2,
                          .runs_here = always,
                          .bind = bind_among<fields::Neon, Bls12Shape, Bn254Shape, AnyBnShape>};
constexpr std::array kKernels = {&kScalar, &kNeon};
constexpr std::array kVariants = {
    variant(kScalar, Mode::kVertical, kScalar.bind),
    variant(kScalar, Mode::kRns, bind_machine<fields::Scalar, Layout::kResidues>),
    variant(kNeon, Mode::kVertical, kNeon.bind),
    variant(kNeon, Mode::kHorizontal, bind_machine<fields::Neon, Layout::kLimbs>)};

#else

constexpr std::array kKernels = {&kScalar};
constexpr std::array kVariants = {
    variant(kScalar, Mode::kVertical, kScalar.bind),
    variant(kScalar, Mode::kRns, bind_machine<fields::Scalar, Layout::kResidues>)};

#endif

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
    if (!made) made = std::make_unique<Binding>(Binding{&kernel, &curve, kernel.bind(curve), head});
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
    list.append(list.empty() ? "" : ", ").append(name(mode));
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

std::optional<Mode> find_mode(std::string_view text) {
  for (const Mode mode : kModes) {
    if (name(mode) == text) return mode;
  }
  return std::nullopt;
}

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

const Kernel* find_in_mode(const Kernel& kernel, Mode mode) {
  if (kernel.mode == mode) return &kernel;
  if (mode == Mode::kAuto) return find_kernel(kernel.name);
  const auto* found = std::ranges::find_if(kVariants, [&](const Kernel& other) {
    return other.name == kernel.name && other.mode == mode;
  });
  return found == kVariants.end() ? nullptr : found;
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
