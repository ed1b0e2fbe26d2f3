#include "bench/study/plan.h"

#include <algorithm>

#include "binary_eta/curve.h"
#include "schemes/registry.h"

namespace pairlane::bench {
namespace {

std::vector<Subject> subjects_on(const Names& curves) {
  std::vector<Subject> subjects;
  for (const std::string& curve : curves) {
    const eta::Curve* eta_curve = eta::find_curve(curve);
    subjects.push_back({curve, eta_curve == nullptr ? "auto" : "comb"});
    if (eta_curve != nullptr && eta_curve->field->characteristic == 2) {
      subjects.push_back({curve, "clmul"});
    }
  }
  return subjects;
}

}  // namespace

// Okabe and Ito's, which stay apart under colour blindness.
std::string_view Method::colour() const {
  if (is_baseline()) return "#8c8c8c";
  if (mode == "horizontal") return "#e69f00";
  if (mode == "rns") return "#009e73";
  return mode == "vertical" ? "#0072b2" : "#000000";
}

Plan::Plan(const Filters& filters, size_t cpus)
    : subjects(subjects_on(checked_names("--curve", filters.curves, curve_names()))),
      threads(filters.threads) {
  if (subjects.empty()) {
    subjects = subjects_on({"bn254", "bls12-381", "eta2-1223", "eta3-509"});
    families = {subjects_on({"bn158", "bn258", "bn318", "bn382", "bn478", "bn606"}),
                {{"eta2-1223", "clmul"}, {"eta2-3041", "clmul"}}};
  }
  const Names chosen = checked_names("--kernel", filters.kernels, kernel_names());
  for (const std::string& name : kernel_names()) {
    if (!chosen.empty() && std::ranges::count(chosen, name) == 0) continue;
    kernels.push_back(name);
    const Kernel* kernel = find_kernel(name);
    if (kernel != nullptr && kernel->runs_here()) widest = name;
  }
  if (threads.empty()) {
    for (size_t count = 2; count < cpus; count *= 2) threads.push_back(count);
    threads.push_back(cpus);
  }
  threads.push_back(1);
  std::ranges::sort(threads);
  threads.erase(std::unique(threads.begin(), threads.end()), threads.end());
}

std::vector<Method> Plan::methods(const std::string& kernel) {
  if (kernel == "scalar") return {{}, {kernel, "rns"}};
  return {{}, {kernel, "horizontal"}, {kernel, "rns"}, {kernel, "vertical"}};
}

Names Plan::operations(const Subject& subject) {
  Names names = {"field-product", "fp2-product", "tower-product", "cyclotomic-square"};
  if (eta::find_curve(subject.curve) != nullptr) {
    names = {"field-sum", "field-product", "field-frobenius", "field-root", "tower-product"};
  }
  names.insert(names.end(), {"miller-loop", "final-exponentiation", "pairing"});
  if (subject.curve == "bls12-381") names.emplace_back("verify-each");
  return names;
}

std::vector<size_t> Plan::batches(const Subject& subject) {
  std::vector<size_t> sizes = {1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16};
  if (eta::find_curve(subject.curve) == nullptr) sizes.insert(sizes.end(), {32, 64});
  return sizes;
}

Case Plan::make_case(const Subject& subject, const Method& method, const std::string& operation,
                     size_t batch, size_t threads) {
  return {operation,       subject.curve,
          method.kernel,   method.mode,
          subject.variant, batch,
          threads,         operation == "verify-each" ? std::string(name(kDefaultScheme)) : ""};
}

std::vector<Case> Plan::cases() const {
  std::vector<Case> all;
  const auto add = [&](const Case& subject) {
    if (std::ranges::count(all, subject) == 0 && exists(subject)) all.push_back(subject);
  };
  // Neighbours in time are the ones that are compared.
  const auto add_methods = [&](const Subject& subject, const Names& on,
                               const std::string& operation, size_t batch, size_t thread_count) {
    for (const std::string& kernel : on) {
      for (const Method& method : methods(kernel)) {
        add(make_case(subject, method, operation, batch, thread_count));
      }
    }
  };
  Names with_lanes = kernels;
  std::erase(with_lanes, "scalar");
  for (const Subject& subject : subjects) {
    for (const std::string& operation : operations(subject)) {
      add_methods(subject, kernels, operation, kFullBatch, 1);
    }
    for (const size_t batch : batches(subject)) {
      add_methods(subject, with_lanes, "pairing", batch, 1);
      add(make_case(subject, {widest, "auto"}, "pairing", batch));
    }
    add_methods(subject, kernels, "pairing", 1, 1);
    for (const size_t count : threads) add_methods(subject, {widest}, "pairing", kFullBatch, count);
  }
  for (const std::vector<Subject>& family : families) {
    for (const Subject& subject : family) add_methods(subject, {widest}, "pairing", kFullBatch, 1);
  }
  return all;
}

}  // namespace pairlane::bench
