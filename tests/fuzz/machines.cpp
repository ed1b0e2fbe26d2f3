// Formulas of the fuzzer's choice, planned for a horizontal or an RNS machine, against GMP.
#include <map>

#include "dispatch/table.h"
#include "engine/field/rounding.h"
#include "engine/horizontal/runner.h"
#include "tests/fuzz/arithmetic.h"
#include "tests/fuzz/chosen_points.h"
#include "tests/fuzz/targets.h"

namespace pairlane::fuzz {
namespace {

using horizontal::Graph;
using horizontal::Recorder;
using horizontal::Runner;
using horizontal::Slot;

struct MachineKind {
  const char* kernel;  // That must run here.
  Layout layout;
  std::unique_ptr<const horizontal::Machine> (*make)(Layout, const Curve&);
};

const std::vector<MachineKind> kMachineKinds = {
    {"scalar", Layout::kLimbs, make_machine<fields::Avx512Model>},
    {"scalar", Layout::kResidues, make_machine<fields::Scalar>},
#ifdef __x86_64__
    {"sse2", Layout::kLimbs, make_machine<fields::Sse2>},
    {"avx2", Layout::kLimbs, make_machine<fields::Avx2>},
    {"avx512f", Layout::kLimbs, make_machine<fields::Avx512f>},
    {"avx512", Layout::kLimbs, make_machine<fields::Avx512>},
    {"avx512", Layout::kResidues, make_machine<fields::Avx512>},
#elif defined(__aarch64__)
    {"neon", Layout::kLimbs, make_machine<fields::Neon>},
#endif
};

// A node, and the residue that it should come to.
struct Term {
  horizontal::NodeId node;
  reference::Element value;
};

Term choose_term(Choices& choices, Graph& graph, const std::vector<Term>& terms) {
  const auto recent = [&] { return terms[terms.size() - 1 - choices.below(terms.size())]; };
  const auto coefficient = [&] {
    const int digit = choices.between(-8, 7);
    return digit * (1 << choices.one_of({0, 0, 3, 7, 12, 18, 25}));
  };
  const size_t kind = choices.below(8);
  const Term a = recent();
  if (kind == 0) return {graph.reduce(a.node), a.value};
  const Curve& curve = *a.value.curve;
  if (kind == 1) {
    const mpz_class constant = choose_residue(choices, curve);
    return {graph.constant(to_integer(constant)), {curve, constant}};
  }
  const Term b = recent();
  if (kind < 5) return {graph.product(a.node, b.node), a.value * b.value};
  const int j = coefficient();
  const int k = coefficient();
  return {graph.sum(j, a.node, k, b.node), j * a.value + k * b.value};
}

// Returns the outputs.
std::vector<Slot> check_formula(Choices& choices, const Curve& curve, const Runner& runner,
                                std::vector<Slot> inputs) {
  std::vector<Term> terms;
  std::unique_ptr<const horizontal::Program> program;
  {
    Recorder recorder(runner);
    std::vector<Slot> symbols(inputs.size());
    recorder.add_argument(symbols);
    for (size_t i = 0; i < inputs.size(); ++i) {
      terms.push_back({recorder.read(symbols[i]), {curve, to_mpz(runner.residue_of(inputs[i]))}});
    }
    for (size_t steps = 1 + choices.below(80); steps > 0; --steps) {
      terms.push_back(choose_term(choices, recorder.graph(), terms));
    }
    terms.erase(terms.begin(), terms.end() - 1 - choices.below(std::min<size_t>(terms.size(), 12)));
    recorder.add_outputs(symbols);
    symbols.resize(terms.size());
    for (size_t i = 0; i < terms.size(); ++i) Recorder::write(symbols[i], terms[i].node);
    recorder.add_outputs(symbols);
    program = recorder.compile();
  }
  std::vector<Slot> outputs(terms.size());
  program->run(std::array{inputs.data(), outputs.data()}.data(), 1);
  for (size_t i = 0; i < outputs.size(); ++i) {
    require(to_mpz(runner.residue_of(outputs[i])) == terms[i].value.re &&
                runner.machine().is_zero(outputs[i]) == terms[i].value.is_zero(),
            "a machine agrees with GMP");
  }
  return outputs;
}

}  // namespace

void check_machine(Choices& choices) {
  const MachineKind& kind = choices.among(kMachineKinds);
  const Curve& curve = *find_curve(choices.one_of({"bls12-381", "bn254", "bn254n", "bn258"}));
  if (!find_kernel(kind.kernel)->runs_here()) return;
  const DefaultRounding rounding;
  static std::map<std::pair<const MachineKind*, const Curve*>, std::unique_ptr<Runner>> made;
  std::unique_ptr<Runner>& runner = made[{&kind, &curve}];
  if (!runner) runner = std::make_unique<Runner>(curve.p, kind.make(kind.layout, curve));

  std::vector<Slot> slots(1 + choices.below(12));
  for (Slot& slot : slots) runner->machine().load(slot, to_integer(choose_residue(choices, curve)));
  // The second formula takes numbers as a program leaves them.
  check_formula(choices, curve, *runner, check_formula(choices, curve, *runner, slots));
}

}  // namespace pairlane::fuzz
