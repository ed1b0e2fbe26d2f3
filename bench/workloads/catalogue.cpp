#include "bench/workloads/catalogue.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "curves/verify.h"
#include "dispatch/automatic.h"
#include "fields/text.h"
#include "schemes/catalogue.h"

namespace pairlane::bench {
namespace {

std::vector<const Curve*> added_curves;

bool in_domain(const Workload& workload, const Case& subject) {
  const Domain domain = workload.domain;
  const PairingCurve curve = curve_named(subject.curve);
  if (const std::optional<Scheme> scheme = find_scheme(subject.scheme)) {
    const bool of_one_message =
        find_option(entry_of(*scheme).sample_options, kSameMessageFlag) != nullptr;
    return (domain == Domain::kSchemes || workload.scheme == subject.scheme ||
            (domain == Domain::kSchemesOfOneMessage && of_one_message)) &&
           curve_of_scheme(subject.scheme) == subject.curve;
  }
  if (curve.eta() != nullptr) return domain == Domain::kEtaCurves;
  if (curve.prime() == nullptr) return false;
  return domain == Domain::kPrimeCurves ||
         (domain == Domain::kBls12Curves && curve.prime()->family == CurveFamily::kBls12) ||
         (domain == Domain::kPrimeCurvesWithoutSimd && subject.kernel == "scalar" &&
          subject.mode != "rns");
}

// Null if this build lacks the kernel, or the kernel lacks the mode.
const Kernel* kernel_of(const Case& subject) {
  const Kernel* kernel = find_kernel(subject.kernel);
  const std::optional<Mode> mode = find_mode(subject.mode);
  return kernel != nullptr && mode ? find_in_mode(*kernel, *mode) : nullptr;
}

// What the CPU lacks, or nothing.
std::string_view missing_feature(const Case& subject, const Kernel& kernel) {
  if (!kernel.runs_here()) return kernel.requirement;
  const eta::Curve* curve = eta::find_curve(subject.curve);
  const Multiplier wanted = multiplier_of(subject);
  if (curve == nullptr || find_eta_kernel(kernel, *curve->field, wanted) != nullptr) return {};
  for (const EtaKernel& candidate : all_eta_kernels()) {
    if (candidate.kernel != kernel.name) continue;
    if (wanted == Multiplier::kAuto || wanted == candidate.multiplier()) {
      return candidate.requirement;
    }
  }
  return "a carry-less multiplier";
}

}  // namespace

const Kernel& witness_for(const Kernel& kernel) {
  const Kernel& scalar = *find_kernel("scalar");
  for (const Kernel* other : all_kernels()) {
    if (kernel.name == scalar.name && other != &scalar && other->runs_here()) {
      return in_mode(*other, Mode::kVertical);
    }
  }
  return in_mode(scalar, Mode::kVertical);
}

Multiplier multiplier_of(const Case& subject) {
  if (subject.variant == "comb") return Multiplier::kComb;
  return subject.variant == "clmul" ? Multiplier::kClmul : Multiplier::kAuto;
}

std::span<const Workload> all_workloads() {
  static const std::vector<Workload> kAll = [] {
    std::vector<Workload> all;
    for (const auto family :
         {prime_workloads, multi_scalar_workloads, eta_workloads, verification_workloads}) {
      for (Workload& workload : family()) all.push_back(std::move(workload));
    }
    return all;
  }();
  return kAll;
}

Names kernel_names() {
  Names names = {PAIRLANE_KERNEL_NAMES};
  std::erase(names, "scalar");
  names.insert(names.begin(), "scalar");
  return names;
}

bool add_curve(const Curve& curve) {
  const PairingCurve namesake = curve_named(curve.name);
  if (namesake.prime() != nullptr) return curves::same_groups(*namesake.prime(), curve);
  if (namesake != nullptr || curve.name == "all") return false;
  added_curves.push_back(&curve);
  return true;
}

PairingCurve curve_named(std::string_view name) {
  const auto added = std::ranges::find(added_curves, name, &Curve::name);
  return added != added_curves.end() ? *added : PairingCurve::find(name);
}

Names curve_names() {
  Names names(built_in_curve_names().begin(), built_in_curve_names().end());
  for (const eta::Curve& curve : eta::all_curves()) names.emplace_back(curve.name);
  for (const Curve* curve : added_curves) names.push_back(curve->name);
  return names;
}

// As `sample` makes its records by default.
std::string curve_of_scheme(std::string_view scheme) {
  thread_local std::map<Scheme, std::string> curves;
  const Scheme known = find_scheme(scheme).value_or(kDefaultScheme);
  std::string& curve = curves[known];
  if (curve.empty()) curve = curve_of(sample_claims(best_kernel(), {known}, 0, 1)[0].claim).name;
  return curve;
}

std::string_view level_of(std::string_view operation) {
  const auto found = std::ranges::find(all_workloads(), operation, &Workload::operation);
  return found == all_workloads().end() ? "" : found->level;
}

int field_bits(std::string_view curve) {
  const PairingCurve found = curve_named(curve);
  if (found.prime() != nullptr) return found.prime()->p.bit_length();
  const eta::FieldShape& field = *found.eta()->field;
  return static_cast<int>(std::ceil(field.degree * std::log2(field.characteristic)));
}

const Workload* find_workload(const Case& subject) {
  for (const Workload& workload : all_workloads()) {
    if (workload.operation == subject.operation && in_domain(workload, subject) &&
        (subject.variant == "auto" || std::ranges::count(workload.variants, subject.variant) > 0)) {
      return &workload;
    }
  }
  return nullptr;
}

bool exists(const Case& subject) {
  if (find_workload(subject) == nullptr) return false;
  const PairingCurve curve = curve_named(subject.curve);
  if (curve.eta() != nullptr) {
    const bool binary = curve.eta()->field->characteristic == 2;
    if (subject.mode == "rns" || (subject.variant == "clmul" && !binary)) return false;
  }
  if (find_kernel(subject.kernel) == nullptr) {
    return std::ranges::any_of(all_kernels(), [&](const Kernel* native) {
      Case here = subject;
      here.kernel = native->name;
      return exists(here);
    });
  }
  const Kernel* kernel = kernel_of(subject);
  return kernel != nullptr &&
         (curve.eta() != nullptr || !kernel->runs_here() || offers(*kernel, *curve.prime()));
}

Names absent_modes(const Names& curves, const Names& kernels, const Names& modes) {
  Names notes;
  for (const std::string& name : curves) {
    const Curve* curve = curve_named(name).prime();
    for (const std::string& mode : modes) {
      std::string lacking;
      for (const std::string& on : kernels) {
        const Kernel* kernel = kernel_of({"", name, on, mode});
        if (curve == nullptr || kernel == nullptr || !kernel->runs_here()) continue;
        if (!offers(*kernel, *curve)) append_to_list(lacking, on);
      }
      if (!lacking.empty())
        notes.push_back(fmt::format("{} has no {} mode on {}.", name, mode, lacking));
    }
  }
  return notes;
}

std::variant<Job, std::string> prepare(const Case& subject, const Host& host) {
  if (!exists(subject)) return "pairlane has no such mode or variant for the curve";
  const Kernel* kernel = kernel_of(subject);
  if (kernel == nullptr) return "it is for another architecture";
  if (const std::string_view missing = missing_feature(subject, *kernel); !missing.empty()) {
    return fmt::format("it needs {}", missing);
  }
  if (!host.emulator.empty()) return fmt::format("it is emulated by {}", host.emulator);
  const Workload& workload = *find_workload(subject);
  if (workload.largest_batch != nullptr && subject.batch > workload.largest_batch(subject))
    return fmt::format("its largest batch is {}", workload.largest_batch(subject));
  std::variant<Job, std::string> prepared = workload.prepare(subject, *kernel);
  Job* job = std::get_if<Job>(&prepared);
  if (job != nullptr && subject.mode == "auto") job->warm_up_calls = kChancesBeforeRecording + 1;
  return prepared;
}

}  // namespace pairlane::bench
