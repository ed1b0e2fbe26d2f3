#include "bench/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "fields/text.h"
#include "schemes/registry.h"

namespace pairlane::bench {
namespace {

constexpr size_t kFullBatch = 128;

bool has(const Names& names, std::string_view name) { return std::ranges::count(names, name) > 0; }

void add_once(Names& names, std::string_view name) {
  if (!name.empty() && !has(names, name)) names.emplace_back(name);
}

// One of the filters that take names.
struct Dimension {
  std::string_view option;
  Names Filters::* chosen;
  std::string Case::* value;  // Null for the level, which follows from the operation.
  Names known;

  [[nodiscard]] Names values_in(const std::vector<Case>& cases) const {
    Names found;
    for (const Case& subject : cases) {
      add_once(found, value != nullptr ? subject.*value : level_of(subject.operation));
    }
    return found;
  }
};

Names level_names() { return {"field", "tower", "miller", "final", "stage", "end-to-end"}; }

Names mode_names() { return {"auto", "vertical", "horizontal", "rns"}; }

// By level.
Names operation_names() {
  Names names;
  for (const std::string& level : level_names()) {
    for (const Workload& workload : all_workloads()) {
      if (workload.level == level) add_once(names, workload.operation);
    }
  }
  return names;
}

std::vector<Dimension> dimensions() {
  Names variants = {"auto"};
  for (const Workload& workload : all_workloads()) {
    for (const std::string_view variant : workload.variants) add_once(variants, variant);
  }
  Names schemes;
  for (const Scheme scheme : all_schemes()) add_once(schemes, name(scheme));
  return {{"--variant", &Filters::variants, &Case::variant, variants},
          {"--mode", &Filters::modes, &Case::mode, mode_names()},
          {"--operation", &Filters::operations, &Case::operation, operation_names()},
          {"--level", &Filters::levels, nullptr, level_names()},
          {"--scheme", &Filters::schemes, &Case::scheme, schemes},
          {"--curve", &Filters::curves, &Case::curve, curve_names()},
          {"--kernel", &Filters::kernels, &Case::kernel, kernel_names()}};
}

template <class T>
std::vector<T> or_else(const std::vector<T>& chosen, const std::vector<T>& usual) {
  return chosen.empty() ? usual : chosen;
}

Names chosen_operations(const Filters& filters) {
  if (filters.operations.empty() && filters.levels.empty()) return {"pairing", "verify"};
  Names operations = or_else(filters.operations, operation_names());
  std::erase_if(operations, [&](const std::string& operation) {
    return !filters.levels.empty() && !has(filters.levels, level_of(operation));
  });
  return operations;
}

void add_methods(std::vector<Case>& cases, Case subject, const Filters& filters) {
  for (const std::string& variant : or_else(filters.variants, {"auto"})) {
    for (const std::string& kernel : or_else(filters.kernels, kernel_names())) {
      for (const std::string& mode : or_else(filters.modes, {"auto"})) {
        subject.variant = variant;
        subject.kernel = kernel;
        subject.mode = mode;
        if (exists(subject)) cases.push_back(subject);
      }
    }
  }
}

// The operation's own. Else the default, unless the filters leave out its curve: then the last
// scheme on a curve of theirs.
std::string usual_scheme(std::string_view operation, const Filters& filters) {
  const Workload& workload = *std::ranges::find(all_workloads(), operation, &Workload::operation);
  if (workload.domain == Domain::kOneScheme) return std::string(workload.scheme);
  const auto fits = [&](Scheme scheme) {
    return has(filters.curves, curve_of_scheme(name(scheme)));
  };
  Scheme usual = kDefaultScheme;
  if (!filters.curves.empty() && !fits(usual)) {
    for (const Scheme scheme : all_schemes()) usual = fits(scheme) ? scheme : usual;
  }
  return std::string(name(usual));
}

void add_operation(std::vector<Case>& cases, const std::string& operation, const Filters& filters) {
  // Schemes alone ask for verifications alone.
  if (filters.schemes.empty() || !filters.curves.empty() || !filters.operations.empty() ||
      !filters.levels.empty()) {
    for (const std::string& curve : or_else(filters.curves, {"bls12-381", "bn254"})) {
      add_methods(cases, {operation, curve, ""}, filters);
    }
  }
  for (const std::string& scheme : or_else(filters.schemes, {usual_scheme(operation, filters)})) {
    const std::string curve = curve_of_scheme(scheme);
    if (!filters.curves.empty() && !has(filters.curves, curve)) continue;
    add_methods(cases, {.operation = operation, .curve = curve, .kernel = "", .scheme = scheme},
                filters);
  }
}

// At a batch of one, on one thread.
std::vector<Case> matching(const Filters& filters) {
  std::vector<Case> cases;
  for (const std::string& operation : chosen_operations(filters)) {
    add_operation(cases, operation, filters);
  }
  if (!cases.empty() || !filters.curves.empty() || !filters.schemes.empty()) return cases;
  Filters on_eta_curves = filters;
  on_eta_curves.curves = {"eta2-1223", "eta3-509"};
  return matching(on_eta_curves);
}

// Blames a filter that could have matched with another name, if there is one.
void require_matches(const Filters& given, const Filters& filters, const std::vector<Case>& cases) {
  for (const Dimension& dimension : dimensions()) {
    const Names found = dimension.values_in(cases);
    for (const std::string& name : given.*dimension.chosen) {
      if (has(found, name) || (name == "all" && !found.empty())) continue;
      Filters widened = filters;
      widened.*dimension.chosen = dimension.known;
      const Names choices = dimension.values_in(matching(widened));
      if (choices.empty() && cases.empty()) break;
      throw std::invalid_argument(fmt::format(
          "{} {} matches nothing with the other filters; {}", dimension.option, name,
          choices.empty() ? "they leave no choice for it" : "choose among " + joined(choices)));
    }
  }
  if (cases.empty()) {
    throw std::invalid_argument("the filters match nothing together; the operations are " +
                                joined(operation_names()));
  }
}

}  // namespace

std::string joined(const Names& names) {
  std::string text;
  for (const std::string& name : names) append_to_list(text, name);
  return text;
}

Names checked_names(std::string_view option, const Names& given, const Names& known) {
  Names names;
  for (const std::string& name : given) {
    if (name != "all" && !has(known, name)) {
      throw std::invalid_argument(fmt::format("{} {} matches nothing; choose among all, {}", option,
                                              excerpt(name), joined(known)));
    }
    add_once(names, name);
  }
  return has(names, "all") ? known : names;
}

Names absent_modes(const Filters& filters, const std::vector<Case>& cases) {
  Names curves;
  for (const Case& subject : cases) add_once(curves, subject.curve);
  return absent_modes(curves,
                      checked_names("--kernel", or_else(filters.kernels, {"all"}), kernel_names()),
                      checked_names("--mode", filters.modes, mode_names()));
}

std::vector<Case> select_cases(const Filters& filters, size_t cpus) {
  Filters checked = filters;
  for (const Dimension& dimension : dimensions()) {
    checked.*dimension.chosen =
        checked_names(dimension.option, filters.*dimension.chosen, dimension.known);
  }
  const std::vector<Case> matched = matching(checked);
  require_matches(filters, checked, matched);

  std::vector<Case> cases;
  for (Case subject : matched) {
    for (const size_t batch : or_else(filters.batches, {1, kFullBatch})) {
      std::vector<size_t> usual_threads = {1};
      if (cpus > 1 && batch > 1 && level_of(subject.operation) == "end-to-end") {
        usual_threads.push_back(cpus);
      }
      for (const size_t threads : or_else(filters.threads, usual_threads)) {
        subject.batch = batch;
        subject.threads = threads;
        cases.push_back(subject);
      }
    }
  }
  return cases;
}

}  // namespace pairlane::bench
