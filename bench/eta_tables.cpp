// Prints the tables of docs/eta.md: each operation by kernel, multiplier and mode.
//   eta_tables [ROUNDS [TEXT]] times only the rows whose names contain TEXT, such as "509 avx2".
// Rounds are short and interleaved, and each figure is the least of its rounds.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <deque>
#include <functional>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include "bench/instruments.h"
#include "bench/papers/eta_figures.h"
#include "binary_eta/batch.h"
#include "binary_eta/group.h"
#include "dispatch/eta_kernel.h"

namespace pairlane::eta {
namespace {

double read_ns(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return 1e9 * static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec);
}

struct Cell {
  std::function<void()> work;
  int repeats = 1;
  double least_ns = std::numeric_limits<double>::infinity();

  // The thread's own clock leaves out other programs' turns, but is too slow to read for short
  // work.
  void time(clockid_t clock = CLOCK_MONOTONIC) {
    const double start = read_ns(clock);
    for (int i = 0; i < repeats; ++i) work();
    least_ns = std::min(least_ns, (read_ns(clock) - start) / repeats);
  }
};

std::string_view name(Layout layout) {
  return layout == Layout::kVertical ? "vertical" : "horizontal";
}

struct Variant {
  const Curve* curve;
  const EtaKernel* kernel;
  Layout layout;

  [[nodiscard]] std::string title() const {
    return fmt::format("{} {} {} {}", curve->name, kernel->kernel, kernel->instruction,
                       name(layout));
  }

  // The paper's four times in the field and that of a pairing, if it has this variant.
  [[nodiscard]] std::vector<double> paper_figures() const {
    for (const bench::EtaRow& row : bench::kEtaRows) {
      if (title() != fmt::format("{} {} comb {}", row.curve, row.kernel, row.mode)) continue;
      return {row.field[0], row.field[1], row.field[2], row.field[3], row.pairing};
    }
    return {};
  }
};

class Row {
 public:
  explicit Row(const Variant& chosen)
      : variant_(chosen),
        field_(chosen.kernel->routines(*chosen.curve->field, chosen.layout)),
        points_(sample_points(*chosen.curve, field_, series<uint64_t>(1))),
        lanes_(series<const Point*>(points_.data())),
        p_(Affine::load(field_, lanes_)),
        wide_(p_.x, p_.y),
        result_(p_.x),
        field_cells_{{{[this] { result_ += p_.x; }, 256},
                      {[this] { multiply(); }, 8},
                      {[this] { result_.apply_frobenius(); }, 32},
                      {[this] { result_.apply_root(); }, 32}}},
        inversion_{[this] { result_ = inverse(p_.x); }},
        subgroup_{[this] { in_subgroup(*variant_.curve, p_); }},
        pairing_{[this] { pairings(*variant_.curve, field_, lanes_, lanes_); }} {}

  [[nodiscard]] const Curve& curve() const { return *variant_.curve; }

  // For long enough that the caches and the wide vector units are awake.
  void time_field() {
    const double end = read_ns(CLOCK_MONOTONIC) + 1e6;
    while (read_ns(CLOCK_MONOTONIC) < end) {
      for (Cell& cell : field_cells_) cell.time();
    }
  }
  void time_the_rest() {
    for (Cell* cell : {&pairing_, &inversion_, &subgroup_}) cell->time(CLOCK_THREAD_CPUTIME_ID);
  }

  void print(double cycle_ns) const {
    const auto cycles = [&](const Cell& cell) { return cell.least_ns / cycle_ns / field_.lanes; };
    const std::vector<double> paper = variant_.paper_figures();
    const auto beside = [&](size_t column) {
      return paper.empty() ? "" : fmt::format(" ({})", paper.at(column));
    };
    fmt::print("| `{}` | {} | {} |", variant_.kernel->kernel, variant_.kernel->instruction,
               name(variant_.layout));
    for (size_t i = 0; i < field_cells_.size(); ++i) {
      fmt::print(" {:.0f}{} |", cycles(field_cells_[i]), beside(i));
    }
    fmt::print(" {:.0f} | {:.0f} | {:.2f}{} | {:.2f} |\n", cycles(inversion_) / 1e3,
               cycles(subgroup_) / 1e3, cycles(pairing_) / 1e6, beside(field_cells_.size()),
               pairing_.least_ns / 1e6);
  }

 private:
  // One for each lane.
  template <class T>
  [[nodiscard]] std::vector<T> series(T first) const {
    std::vector<T> list(field_.lanes);
    std::iota(list.begin(), list.end(), first);
    return list;
  }

  void multiply() {
    wide_.set_product(result_, p_.y);
    result_ = wide_;
  }

  Variant variant_;
  Routines field_;
  std::vector<Point> points_;
  std::vector<const Point*> lanes_;
  Affine p_;
  Wide wide_;
  Element result_;
  std::array<Cell, 4> field_cells_;
  Cell inversion_, subgroup_, pairing_;
};

void add_rows(std::deque<Row>& rows, const Curve& curve, std::string_view wanted) {
  for (const EtaKernel& kernel : all_eta_kernels()) {
    if (!kernel.runs_here() || !kernel.serves(*curve.field)) continue;
    for (const Layout layout : {Layout::kHorizontal, Layout::kVertical}) {
      if (layout == Layout::kHorizontal && kernel.kernel == "scalar") continue;
      const Variant variant = {&curve, &kernel, layout};
      if (variant.title().find(wanted) != std::string::npos) rows.emplace_back(variant);
    }
  }
}

void print_heading(const Curve& curve) {
  fmt::print("\n### {}\n\n", curve.name);
  fmt::print("| Kernel | Multiplier | Mode | Add | Multiply | {} | Root | Invert, k | Subgroup, k ",
             curve.field->characteristic == 2 ? "Square" : "Cube");
  fmt::print("| Pairing, M | Batch, ms |\n");
  fmt::print("| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |\n");
}

void print_tables(int rounds, std::string_view wanted) {
  std::deque<Row> rows;
  for (const Curve& curve : all_curves()) add_rows(rows, curve, wanted);
  double gigahertz = 0;
  for (int round = 0; round < rounds; ++round) {
    for (Row& row : rows) {
      gigahertz = std::max(gigahertz, bench::core_gigahertz());
      row.time_field();
      row.time_the_rest();
    }
  }
  fmt::print("The clock ran at {:.2f} GHz.\n", gigahertz);
  for (size_t i = 0; i < rows.size(); ++i) {
    if (i == 0 || &rows[i].curve() != &rows[i - 1].curve()) print_heading(rows[i].curve());
    rows[i].print(1 / gigahertz);
  }
}

}  // namespace
}  // namespace pairlane::eta

int main(int argc, char** argv) {
  pairlane::eta::print_tables(argc > 1 ? std::stoi(argv[1]) : 30, argc > 2 ? argv[2] : "");
}
