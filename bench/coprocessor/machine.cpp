#include "bench/coprocessor/machine.h"

#include <algorithm>
#include <cassert>

#include "bench/coprocessor/datapath.h"
#include "bench/coprocessor/schedule.h"

namespace pairlane::bench::coprocessor {
namespace {

// j a + k b on every rower.
Wires combine(int j, const Wires& a, int k, const Wires& b) {
  Wires sum;
  for (size_t i = 0; i < kRowers; ++i) sum[i] = j * a[i] + k * b[i];
  return sum;
}

// A register's number, and for each base the tasks that made it.
struct Cell {
  Number number{};
  std::array<std::vector<size_t>, 2> makers;
};

using Memory = std::vector<Cell>;

struct Complex {
  Wires re{};
  Wires im{};
};

class Machine {
 public:
  explicit Machine(const Program& program) : program_(program), datapath_(program.p) {}

  Execution run(std::span<const Values> jobs) && {
    std::vector<Memory> memories;
    for (const Values& inputs : jobs) memories.push_back(load(inputs));
    for (const Group& group : program_.groups) {
      const uint64_t before = datapath_.busy_cycles();
      for (Memory& memory : memories) {
        for (const Addition& addition : group.additions) add(addition, memory);
        for (const Sum& sum : group.sums) accumulate_and_reduce(sum, memory);
      }
      counts().busy_cycles += datapath_.busy_cycles() - before;
      ++group_;
    }
    count_cycles();
    for (const Memory& memory : memories) execution_.outputs.push_back(unload(memory));
    return std::move(execution_);
  }

 private:
  [[nodiscard]] size_t stage_of(size_t group) const {
    return static_cast<size_t>(program_.groups[group].stage);
  }

  Counts& counts() { return execution_.stages[stage_of(group_)]; }

  [[nodiscard]] Memory load(const Values& inputs) const {
    assert(inputs.size() == program_.inputs.size());
    Memory memory(program_.registers);
    const auto put = [&](Register to, const mpz_class& value) {
      memory[to].number = to_digits(value * range_of(kB) % program_.p);
    };
    for (const auto& [to, value] : program_.constants) put(to, value);
    for (size_t i = 0; i < inputs.size(); ++i) put(program_.inputs[i], inputs[i]);
    return memory;
  }

  [[nodiscard]] Values unload(const Memory& memory) const {
    const mpz_class& p = program_.p;
    mpz_class scale = range_of(kB);
    mpz_invert(scale.get_mpz_t(), scale.get_mpz_t(), p.get_mpz_t());
    Values values;
    for (const Register from : program_.outputs) {
      values.emplace_back((from_digits(memory[from].number) * scale % p + p) % p);
    }
    return values;
  }

  static void add(const Addition& addition, Memory& memory) {
    const auto& [j, a] = addition.parts[0];
    const auto& [k, b] = addition.parts[1];
    Cell& result = memory[addition.result];
    for (const Base base : kBases) {
      result.number[base] =
          settle(base, combine(j, memory[a].number[base], k, memory[b].number[base]));
      result.makers[base] = memory[a].makers[base];
      std::ranges::copy(memory[b].makers[base], std::back_inserter(result.makers[base]));
    }
  }

  // The preadders' two patterns are equations (7) and (8).
  Complex multiply(Base base, const Operand& x, const Operand& y, const Memory& memory) {
    const auto times = [&](const Wires& a, const Wires& b) {
      if (base == kB) ++counts().multiplications;
      return datapath_.multiply(base, a, b);
    };
    const auto read = [&](Register from) { return memory[from].number[base]; };
    const Wires x0 = read(x.re);
    const Wires y0 = read(y.re);
    if (!x.im) return {times(x0, y0), y.im ? times(x0, read(*y.im)) : Wires{}};
    const Wires x1 = read(*x.im);
    if (!y.im) return {times(x0, y0), times(x1, y0)};
    if (x == y) {
      return {times(combine(1, x0, 1, x1), combine(1, x0, -1, x1)),
              times(combine(1, x0, 1, x0), x1)};
    }
    const Wires y1 = read(*y.im);
    const Wires low = times(x0, y0);
    const Wires high = times(x1, y1);
    const Wires both = times(combine(1, x0, 1, x1), combine(1, y0, 1, y1));
    return {combine(1, low, -1, high), combine(1, both, -1, combine(1, low, 1, high))};
  }

  void accumulate(Base base, const Sum& sum, const Memory& memory) {
    Complex& z = accumulators_[base];
    if (!sum.continues) {
      z = {datapath_.bias()[base], datapath_.bias()[base]};
      accumulating_[base] = add_task(base == kB ? 5 : 4, {});
      tasks_.back().cycles = 0;
    }
    Task& task = tasks_[accumulating_[base]];
    const uint64_t before = datapath_.busy_cycles();
    for (const auto& [x, y, factor] : sum.terms) {
      const Complex product = multiply(base, x, y, memory);
      z.re = combine(1, z.re, 1, combine(factor.re, product.re, -factor.im, product.im));
      z.im = combine(1, z.im, 1, combine(factor.im, product.re, factor.re, product.im));
      for (const Register read : {x.re, x.im.value_or(x.re), y.re, y.im.value_or(y.re)}) {
        std::ranges::copy(memory[read].makers[base], std::back_inserter(task.inputs));
      }
    }
    task.cycles += datapath_.busy_cycles() - before;
  }

  void accumulate_and_reduce(const Sum& sum, Memory& memory) {
    for (const Base base : kBases) accumulate(base, sum, memory);
    memory[sum.result.re] = reduce(&Complex::re);
    if (sum.result.im) memory[*sum.result.im] = reduce(&Complex::im);
  }

  // The tasks are the six cycles of Datapath::reduce().
  Cell reduce(Wires Complex::* part) {
    ++counts().reductions;
    const size_t xi_b = add_task(4, {accumulating_[kB]});
    const size_t q = add_task(3, {xi_b}, true);
    const size_t r = add_task(3, {accumulating_[kC]});
    const size_t xi_c = add_task(2, {q, r});
    const size_t u_b = add_task(1, {xi_c}, true);
    const size_t u_c = add_task(1, {xi_c});
    const Number t = {settle(kB, accumulators_[kB].*part), settle(kC, accumulators_[kC].*part)};
    return {datapath_.reduce(t), {std::vector{u_b}, std::vector{u_c}}};
  }

  size_t add_task(int passes_left, std::vector<size_t> inputs, bool reads_other_rowers = false) {
    tasks_.push_back({group_, passes_left, 1, std::move(inputs), reads_other_rowers});
    return tasks_.size() - 1;
  }

  void count_cycles() {
    const std::vector<uint64_t> starts = schedule(tasks_);
    uint64_t scheduled = 0;
    uint64_t end = 0;
    for (size_t i = 0; i < tasks_.size(); ++i) {
      scheduled += tasks_[i].cycles;
      const uint64_t later = std::max(end, starts[i] + tasks_[i].cycles);
      const uint64_t draining = i + 1 == tasks_.size() ? kPipelineDepth - 1 : 0;
      execution_.stages[stage_of(tasks_[i].group)].cycles += later - end + draining;
      end = later;
    }
    assert(scheduled == datapath_.busy_cycles());
  }

  const Program& program_;
  Datapath datapath_;
  size_t group_ = 0;
  // For each base: the two accumulators, and the task that fills them.
  std::array<Complex, 2> accumulators_;
  std::array<size_t, 2> accumulating_{};
  std::vector<Task> tasks_;
  Execution execution_;
};

}  // namespace

Counts Execution::total() const {
  Counts sum;
  for (const Counts& stage : stages) {
    sum.multiplications += stage.multiplications;
    sum.reductions += stage.reductions;
    sum.busy_cycles += stage.busy_cycles;
    sum.cycles += stage.cycles;
  }
  return sum;
}

Execution execute(const Program& program, std::span<const Values> jobs) {
  return Machine(program).run(jobs);
}

}  // namespace pairlane::bench::coprocessor
