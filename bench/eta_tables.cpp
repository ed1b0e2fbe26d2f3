// Prints the tables of docs/eta.md: each operation by kernel, mode and multiplier.
//   eta_tables [ROUNDS [TEXT]] times only the rows whose names contain TEXT.
// Rounds are short and interleaved, and each figure is the least of its rounds.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <functional>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include "binary_eta/batch.h"
#include "binary_eta/group.h"
#include "kernels/eta_kernel.h"

namespace pairlane::eta {
namespace {

double nanoseconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

// A multiplication of 64-bit integers takes three cycles on the x86 cores of the last decade.
double cycle_ns() {
  constexpr int kChain = 10'000;
  return nanoseconds([] {
           uint64_t x = 3;
           for (int i = 0; i < kChain; ++i) {
             x *= x;
             asm volatile("" : "+r"(x));
           }
         }) /
         (3.0 * kChain);
}

struct Cell {
  std::function<void()> work;
  int repeats;
  double least_ns = std::numeric_limits<double>::infinity();

  void time() {
    const double total = nanoseconds([&] {
      for (int i = 0; i < repeats; ++i) work();
    });
    least_ns = std::min(least_ns, total / repeats);
  }
};

class Row {
 public:
  Row(std::string name, const Curve& curve, const Routines& field)
      : name_(std::move(name)),
        field_(field),
        points_(sample_points(curve, field_, indices(field.lanes))),
        lanes_(addresses(points_)),
        p_(Affine::load(field_, lanes_)),
        wide_(p_.x, p_.y),
        result_(p_.x) {
    field_cells_ = {{[this] { result_ += p_.x; }, 256},
                    {[this] {
                       wide_.set_product(result_, p_.y);
                       result_ = wide_;
                     },
                     8},
                    {[this] { result_.apply_frobenius(); }, 32},
                    {[this] { result_.apply_root(); }, 32}};
    long_cells_ = {{[this] { result_ = inverse(p_.x); }, 1},
                   {[this, &curve] { in_subgroup(curve, p_); }, 1},
                   {[this, &curve] { pairings(curve, field_, lanes_, lanes_); }, 1}};
  }

  void time_field() {
    for (Cell& cell : field_cells_) cell.time();
  }
  void time_pairing() {
    for (Cell& cell : long_cells_) cell.time();
  }

  void print(double cycle) const {
    const auto cycles = [&](const Cell& cell) { return cell.least_ns / cycle / field_.lanes; };
    fmt::print("| {:<38} |", name_);
    for (const Cell& cell : field_cells_) fmt::print(" {:>6.0f} |", cycles(cell));
    fmt::print(" {:>6.0f} | {:>6.0f} | {:>6.2f} | {:>8.0f} |\n", cycles(long_cells_[0]) / 1e3,
               cycles(long_cells_[1]) / 1e3, cycles(long_cells_[2]) / 1e6,
               long_cells_[2].least_ns / 1e3);
  }

 private:
  static std::vector<uint64_t> indices(int count) {
    std::vector<uint64_t> list(count);
    std::iota(list.begin(), list.end(), 1);
    return list;
  }
  static std::vector<const Point*> addresses(const std::vector<Point>& points) {
    std::vector<const Point*> list(points.size());
    std::iota(list.begin(), list.end(), points.data());
    return list;
  }

  std::string name_;
  Routines field_;
  std::vector<Point> points_;
  std::vector<const Point*> lanes_;
  Affine p_;
  Wide wide_;
  Element result_;
  std::vector<Cell> field_cells_, long_cells_;
};

void add_rows(std::deque<Row>& rows, const Curve& curve, std::string_view wanted) {
  for (const EtaKernel& kernel : all_eta_kernels()) {
    if (!kernel.runs_here() || !kernel.serves(*curve.field)) continue;
    for (const Layout layout : {Layout::kHorizontal, Layout::kVertical}) {
      const bool vertical = layout == Layout::kVertical;
      if (!vertical && kernel.kernel == "scalar") continue;
      const std::string name =
          fmt::format("{} {} {} {}", curve.name, kernel.kernel, kernel.instruction,
                      vertical ? "vertical" : "horizontal");
      if (name.find(wanted) == std::string::npos) continue;
      rows.emplace_back(name, curve, kernel.routines(*curve.field, layout));
    }
  }
}

void print_tables(int rounds, std::string_view wanted) {
  constexpr int kFieldRoundsPerRound = 20;
  std::deque<Row> rows;
  for (const Curve& curve : all_curves()) add_rows(rows, curve, wanted);
  double cycle = cycle_ns();
  for (int round = 0; round < rounds; ++round) {
    for (int i = 0; i < kFieldRoundsPerRound; ++i) {
      cycle = std::min(cycle, cycle_ns());
      for (Row& row : rows) row.time_field();
    }
    for (Row& row : rows) row.time_pairing();
  }
  fmt::print("Cycles a lane, at {:.2f} GHz; k is thousands and M millions\n\n", 1 / cycle);
  fmt::print("| Row | Add | Multiply | Frobenius | Root | Invert, k | Subgroup, k | Pairing, M |");
  fmt::print(" Batch, us |\n| --- | --- | --- | --- | --- | --- | --- | --- | --- |\n");
  for (const Row& row : rows) row.print(cycle);
}

}  // namespace
}  // namespace pairlane::eta

int main(int argc, char** argv) {
  pairlane::eta::print_tables(argc > 1 ? std::stoi(argv[1]) : 20, argc > 2 ? argv[2] : "");
}
