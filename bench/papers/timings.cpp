#include "bench/papers/timings.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "bench/papers/eta_figures.h"
#include "bench/report/rows.h"
#include "bench/workloads/catalogue.h"
#include "dispatch/kernel.h"

namespace pairlane::bench {
namespace {

// Null if the case was not run. Which cases a table asks for never depends on the answers.
using Lookup = std::function<const Timing*(const Case&)>;

constexpr size_t kPapersBatch = 8;

std::string best() { return std::string(best_kernel().name); }

Cell here(const Lookup& lookup, const Case& subject) {
  const Timing* timing = lookup(subject);
  return timing != nullptr ? duration(timing->ns) : "not run";
}

Cell quotient(const Cell& a, const Cell& b) {
  return a.number && b.number ? factor(*a.number / *b.number) : "not run";
}

Case lone(const std::string& operation, const std::string& curve, const std::string& variant) {
  return {operation, curve, "scalar", "vertical", variant};
}

Case batched(Case subject) {
  subject.kernel = best();
  subject.batch = kPapersBatch;
  return subject;
}

std::string batched_heading() { return fmt::format("Here, {} x{}", best(), kPapersBatch); }

// Each paper's best cycles for a pairing: Beuchat et al.'s Table 3, and Azarderakhsh et al.'s
// Table 8.
constexpr double kBeuchatCycles = 2.33e6;
constexpr double kAzarderakhshCycles = 1.50e6;

Table pairing_cycles(const Lookup& lookup) {
  Table table = {
      "cycles",
      "Core cycles for one pairing without SIMD: the papers' best assembly, and scalar here",
      {"Curve", "Paper", "Paper's cycles", "Cycles here", "Here / paper", "Best round",
       "Best / paper"}};
  std::string source;
  const auto add = [&](const char* paper, double printed, const Case& subject) {
    Row& row = table.rows.emplace_back(Row{subject.curve, paper, whole(printed)});
    const Timing* timing = lookup(subject);
    if (timing == nullptr || !timing->cycles) return row.resize(table.columns.size(), "not run");
    for (const double cycles : {timing->cycles->median, timing->cycles->best}) {
      row.insert(row.end(), {whole(cycles), factor(cycles / printed)});
    }
    source = timing->events[0]
                 ? "The processor counted the cycles here."
                 : fmt::format(
                       "The processor's counters were not available, so the cycles here are each "
                       "sample's CPU time "
                       "at the core's clock rate, about {:.2f} GHz. A chain of dependent "
                       "instructions measured that rate right "
                       "after the sample. They are not ticks of the time-stamp counter.",
                       timing->cycles->median / timing->ns);
  };
  add("Beuchat et al.", kBeuchatCycles, lone("pairing", "bn254b", "exact"));
  add("Azarderakhsh et al.", kAzarderakhshCycles, lone("pairing", "bn254n", "projective"));
  table.notes = {
      "Below 1×, pairlane takes fewer cycles than the paper. \"Cycles here\" is the median round; "
      "work on "
      "the core's other thread, as on a shared host, raises it. Each pairing has its paper's final "
      "exponent: "
      "the exact one on bn254b, and the faster multiple on bn254n. The papers' processors, a Core "
      "i7 860 "
      "and an Opteron, do less in a cycle than today's."};
  if (!source.empty()) table.notes.push_back(source);
  return table;
}

// Table 8, in millions of cycles.
struct OpteronRow {
  const char* curve;
  double affine;
  double projective;
  double inversion_in_products;
};
constexpr double kOpteronGigahertz = 2.4;
constexpr std::array<OpteronRow, 3> kOpteronInC = {
    {{"bn254n", 3.81, 3.29, 29.1}, {"bn446", 11.48, 9.99, 27.1}, {"bn638", 24.63, 22.16, 25.0}}};

Table azarderakhsh_x86(const Lookup& lookup) {
  Table table = {
      "azarderakhsh-x86",
      "Azarderakhsh et al., Table 8: a pairing on an AMD Opteron II at 2.4 GHz",
      {"Curve", "Coordinates", "Paper's code", "Paper", "Here, scalar", batched_heading()}};
  const auto add = [&](const char* curve, const char* coordinates, const char* code,
                       double millions) {
    const Case subject = lone("pairing", curve, coordinates);
    table.rows.push_back({curve, coordinates, code, duration(millions * 1e6 / kOpteronGigahertz),
                          here(lookup, subject), here(lookup, batched(subject))});
  };
  add("bn254n", "projective", "assembly", kAzarderakhshCycles / 1e6);
  for (const OpteronRow& row : kOpteronInC) {
    add(row.curve, "projective", "C", row.projective);
    add(row.curve, "affine", "C", row.affine);
  }
  return table;
}

Table azarderakhsh_neon(const Lookup& lookup) {
  const Cell paper_plain = duration(4639e3);
  const Cell paper_neon = duration(3582e3);
  const Cell plain = here(lookup, lone("pairing", "bn254n", "projective"));
  Table table = {
      "azarderakhsh-neon",
      "Azarderakhsh et al., Table 7: horizontal SIMD on bn254n, on a Cortex-A15 at 1.7 GHz",
      {"Kernel", "Non-SIMD", "Horizontal", "Speed-up"},
      {{"Paper's NEON", paper_plain, paper_neon, quotient(paper_plain, paper_neon)}}};
  for (const std::string& kernel : kernel_names()) {
    if (kernel == "scalar") continue;
    const Cell across = here(lookup, {"pairing", "bn254n", kernel, "horizontal", "projective"});
    table.rows.push_back({kernel, plain, across, quotient(plain, across)});
  }
  return table;
}

Table affine_crossover(const Lookup& lookup) {
  constexpr std::array<size_t, 5> kRegisters = {1, 2, 4, 8, 16};
  Table table = {
      "affine-crossover",
      "Azarderakhsh et al., Section 6.3: an affine pairing's time over a projective one's",
      {"Curve", "Kernel", "I/M"}};
  for (const size_t registers : kRegisters)
    table.columns.push_back(fmt::format("n = {}", registers));
  table.columns.emplace_back("Affine leads from");
  for (const OpteronRow& paper : kOpteronInC) {
    Row printed = {paper.curve, "Paper's Opteron", figure(paper.inversion_in_products),
                   factor(paper.affine / paper.projective)};
    printed.resize(table.columns.size(), "");
    table.rows.push_back(std::move(printed));

    const Cell inversion = quotient(here(lookup, lone("field-inverse", paper.curve, "auto")),
                                    here(lookup, lone("field-product", paper.curve, "auto")));
    for (const Kernel* kernel : {find_kernel("scalar"), &best_kernel()}) {
      const std::string name(kernel->name);
      Row row = {paper.curve, name,
                 name == "scalar" && inversion.number ? figure(*inversion.number) : Cell("")};
      Cell leads_from = "none of these";
      for (const size_t registers : kRegisters) {
        const auto time = [&](const char* coordinates) {
          return here(lookup, {"pairing", paper.curve, name, "vertical", coordinates,
                               registers * kernel->lanes});
        };
        const Cell& ratio = row.emplace_back(quotient(time("affine"), time("projective")));
        if (ratio.number.value_or(1) >= 1) {
          leads_from = "none of these";
        } else if (!leads_from.number) {
          leads_from = whole(registers);
        }
      }
      row.push_back(leads_from);
      table.rows.push_back(std::move(row));
      if (kernel == &best_kernel()) break;
    }
  }
  table.notes = {
      "I/M is the time of an inversion in Fp over that of a product. On Arm, the paper finds that "
      "affine coordinates win where it is below about 10. Here n full registers of pairings share "
      "each inversion, which divides its cost."};
  return table;
}

Table beuchat(const Lookup& lookup) {
  constexpr double kGigahertz = 2.8;
  Table table = {"beuchat",
                 "Beuchat et al., Table 3: bn254b on an Intel Core i7 860 at 2.8 GHz",
                 {"Operation", "Paper, cycles", "Paper", "Here, scalar", batched_heading()}};
  const auto add = [&](const char* operation, const char* variant, double cycles) {
    const Case subject = lone(operation, "bn254b", variant);
    table.rows.push_back({operation, whole(cycles), duration(cycles / kGigahertz),
                          here(lookup, subject), here(lookup, batched(subject))});
  };
  add("fp2-product", "auto", 435);
  add("miller-loop", "jacobian", 1'330'000);
  add("final-exponentiation", "exact", 1'000'000);
  add("pairing", "exact", kBeuchatCycles);
  table.notes = {"The last row's Miller loop is projective here, and Jacobian in the paper."};
  return table;
}

Case eta_case(const EtaRow& row, const char* operation) {
  return {operation, row.curve, row.kernel, row.mode, "comb", kPapersBatch};
}

bool is_plain(const EtaRow& row) { return std::string_view(row.kernel) == "scalar"; }

std::string eta_method(const EtaRow& row) {
  return is_plain(row) ? "non-SIMD" : fmt::format("{} {}", row.kernel, row.mode);
}

Table bhattacharya_pairings(const Lookup& lookup) {
  Table table = {
      "bhattacharya-pairings",
      "Bhattacharya et al., Table 3: an eta pairing on an Intel Core i7-4770S at 3.1 GHz",
      {"Curve", "Method", "Paper", "Paper's speed-up", "Here", "Speed-up here"}};
  Cell paper_plain = "";
  Cell plain = "";
  for (const EtaRow& row : kEtaRows) {
    const Cell paper = duration(row.pairing * 1e6 / kHaswellGigahertz);
    const Cell ours = here(lookup, eta_case(row, "pairing"));
    if (is_plain(row)) std::tie(paper_plain, plain) = std::pair(paper, ours);
    table.rows.push_back({row.curve, eta_method(row), paper, quotient(paper_plain, paper), ours,
                          quotient(plain, ours)});
  }
  table.notes = {"Both multiply by the comb method. These curves are broken for security."};
  return table;
}

Table bhattacharya_fields(const Lookup& lookup) {
  constexpr std::array kOperations = {"field-sum", "field-product", "field-frobenius",
                                      "field-root"};
  Table table = {"bhattacharya-fields",
                 "Bhattacharya et al., Tables 1 and 2: field operations on the same machine",
                 {"Curve", "Method", "Source", "Sum", "Product", "Square or cube", "Root"}};
  for (const EtaRow& row : kEtaRows) {
    Row paper = {row.curve, eta_method(row), "paper"};
    Row ours = {row.curve, eta_method(row), "here"};
    for (size_t i = 0; i < kOperations.size(); ++i) {
      paper.push_back(duration(row.field[i] / kHaswellGigahertz));
      ours.push_back(here(lookup, eta_case(row, kOperations[i])));
    }
    table.rows.insert(table.rows.end(), {paper, ours});
  }
  return table;
}

Table yao(const Lookup& lookup) {
  const std::string kernel = find_in_mode(best_kernel(), Mode::kRns) != nullptr ? best() : "scalar";
  Table table = {"yao",
                 "Yao et al., Table 4: a pairing in RNS on a Xilinx Virtex-6 at 230 MHz",
                 {"Curve", "Pairings at once", "Paper", "Here, rns on " + kernel}};
  const auto add = [&](const char* curve, size_t batch, double microseconds) {
    table.rows.push_back({curve, whole(batch), duration(microseconds * 1e3),
                          here(lookup, {"pairing", curve, kernel, "rns", "exact", batch})});
  };
  add("bn254n", 1, 409.1);
  add("bn254n", 3, 338.1);
  add("bn258", 1, 430.5);
  add("bn258", 3, 357.8);
  table.notes = {"The paper's moduli have 67 bits; pairlane's suit a 52-bit multiplier."};
  return table;
}

std::vector<Table> tables(const Lookup& lookup) {
  return {pairing_cycles(lookup),
          azarderakhsh_x86(lookup),
          azarderakhsh_neon(lookup),
          affine_crossover(lookup),
          beuchat(lookup),
          bhattacharya_pairings(lookup),
          bhattacharya_fields(lookup),
          yao(lookup)};
}

}  // namespace

std::vector<Case> paper_cases() {
  std::vector<Case> cases;
  tables([&](const Case& subject) {
    if (std::ranges::count(cases, subject) == 0) cases.push_back(subject);
    return nullptr;
  });
  return cases;
}

std::vector<Table> paper_timings(std::span<const Measurement> measurements) {
  return tables([&](const Case& subject) { return find_timing(measurements, subject); });
}

}  // namespace pairlane::bench
