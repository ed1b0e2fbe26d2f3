// Each kernel's field, tower and point formulas on limbs of the fuzzer's choice, against the
// portable scalar code on the same residues, and against GMP.
#include <map>

#include "tests/engine/field_fixture.h"
#include "tests/fuzz/arithmetic.h"
#include "tests/fuzz/chosen_points.h"
#include "tests/fuzz/targets.h"

namespace pairlane::fuzz {
namespace {

using reference::Element;
using testing::LimbValues;
using testing::Subject;
using testing::Values;

// A probe on one curve.
class Bench {
 public:
  static const Bench& of(const Subject& subject, const Curve& curve) {
    static std::map<std::pair<const Subject*, const Curve*>, Bench> made;
    return made.try_emplace({&subject, &curve}, subject, curve).first->second;
  }

  Bench(const Subject& subject, const Curve& curve)
      : curve_(curve),
        probe_(subject.make(curve)),
        speller_(curve, subject.format, probe_->layout()),
        r_(curve, mpz_class(1) << probe_->layout().montgomery_bits),
        r_inverse_(inverse(r_)) {}

  [[nodiscard]] const Probe& probe() const { return *probe_; }

  // A few elements, each of which stands in many places.
  [[nodiscard]] std::array<Probe::Memory, 2> choose_operands(Choices& choices) const {
    std::vector<LimbValues> pool(1 + choices.below(8));
    for (LimbValues& limbs : pool) limbs = choose_limbs(choices);
    std::array operands = {speller_.blank(), speller_.blank()};
    for (size_t lane = 0; lane < probe_->layout().lanes; ++lane) {
      for (size_t i = 0; i < 24; ++i) {
        const size_t chosen = choices.byte() + lane * (i + 1) / 3;
        speller_.write(operands[i % 2], i / 2, lane, pool[chosen % pool.size()]);
      }
    }
    return operands;
  }

  // In the first lane.
  [[nodiscard]] Probe::Memory spelled(const Values& values) const {
    reference::Random random;
    Probe::Memory memory = speller_.blank();
    for (size_t i = 0; i < values.size(); ++i) {
      const Element stored = values[i] * r_;
      speller_.write(memory, 2 * i, 0, speller_.spell(stored.re, random));
      speller_.write(memory, 2 * i + 1, 0, speller_.spell(stored.im, random));
    }
    return memory;
  }

  [[nodiscard]] Values values(const Probe::Memory& memory, size_t lane) const {
    const auto value = [&](size_t element) {
      const LimbValues limbs = speller_.read(memory, element, lane);
      require(speller_.within_bound(limbs), "limbs keep the bound that their type claims");
      return speller_.value(limbs);
    };
    Values all;
    for (size_t i = 0; i < all.size(); ++i) {
      all[i] = Element(curve_, value(2 * i), value(2 * i + 1)) * r_inverse_;
    }
    return all;
  }

 private:
  [[nodiscard]] LimbValues choose_limbs(Choices& choices) const {
    const size_t kind = choices.below(4);
    if (kind >= 2) {
      reference::Random random;
      for (size_t skipped = choices.below(4); skipped > 0; --skipped) random.word();
      const Element residue(curve_, choose_residue(choices, curve_));
      return speller_.spell((kind == 2 ? residue : residue * r_).re, random);
    }
    const auto pattern = static_cast<int16_t>(choices.number(2));
    LimbValues limbs = speller_.extreme(static_cast<int64_t>(pattern));
    for (size_t moves = kind * choices.below(limbs.size() + 1); moves > 0; --moves) {
      LimbValues moved = limbs;
      mpz_class& limb = moved[choices.below(moved.size() - 1)];
      const mpz_class step = choices.number(choices.below(8));
      limb += limb > 0 ? mpz_class(-step) : step;
      if (speller_.within_bound(moved)) limbs = moved;
    }
    return limbs;
  }

  const Curve& curve_;
  std::unique_ptr<Probe> probe_;
  testing::Speller speller_;
  Element r_, r_inverse_;
};

Values fp12_product(const Values& a, const Values& b) {
  return testing::by_memory(testing::by_powers(a) * testing::by_powers(b));
}

// True where GMP has nothing simple to say. tests/engine has those formulas.
bool gmp_agrees(Probed operation, const Values& a, const Values& b, const Values& result) {
  const Curve& curve = *a[0].curve;
  const auto by_element = [&](const auto& function) {
    for (size_t i = 0; i < result.size(); ++i) {
      const Element expected(curve, function(a[i].re, b[i].re), function(a[i].im, b[i].im));
      if (result[i] != expected) return false;
    }
    return true;
  };
  using Number = const mpz_class&;
  switch (operation) {
    case Probed::kFpProducts:
      return by_element([](Number x, Number y) { return mpz_class(x * y); });
    case Probed::kFpSquares:
      return by_element([](Number x, Number) { return mpz_class(x * x); });
    case Probed::kFpInverses:
      return by_element([&](Number x, Number) { return inverse(Element(curve, x)).re; });
    case Probed::kFpIsZero:
      return by_element([](Number x, Number) { return mpz_class(x == 0 ? 1 : 0); });
    case Probed::kFpRoundTrips:
      return result == a;
    case Probed::kProduct:
      return result == fp12_product(a, b);
    case Probed::kSquare:
      return result == fp12_product(a, a);
    case Probed::kInverse:
      return std::ranges::all_of(a, &Element::is_zero) ||
             fp12_product(a, result) == reference::sextic_one(curve);
    default:
      return true;
  }
}

// Those without a curve of their own take any.
std::vector<Subject> all_subjects() {
  std::vector<Subject> subjects = testing::subjects_with_curves();
  std::ranges::copy(testing::generic_subjects(), std::back_inserter(subjects));
  return subjects;
}

void check_probe(Choices& choices) {
  static const std::vector<Subject> kSubjects = all_subjects();
  static const Subject kPortable = {"portable", nullptr, testing::kWords,
                                    testing::make_general_probe<fields::PortableScalar, 1>};
  const Subject& subject = choices.among(kSubjects);
  if (!subject.needs->runs_here()) return;
  const Curve& curve = subject.curve != nullptr
                           ? *subject.curve
                           : *find_curve(choices.among(built_in_curve_names()));
  const auto operation =
      static_cast<Probed>(choices.below(static_cast<size_t>(Probed::kPointDoubles) + 1));

  const Bench& bench = Bench::of(subject, curve);
  const Bench& portable = Bench::of(kPortable, curve);
  const auto [left, right] = bench.choose_operands(choices);
  const Probe::Memory computed = bench.probe().run(operation, left, right);
  for (size_t lane = 0; lane < bench.probe().layout().lanes; ++lane) {
    const Values a = bench.values(left, lane);
    const Values b = bench.values(right, lane);
    const Values result = bench.values(computed, lane);
    require(gmp_agrees(operation, a, b, result), "a kernel agrees with GMP");
    const Probe::Memory expected =
        portable.probe().run(operation, portable.spelled(a), portable.spelled(b));
    require(result == portable.values(expected, 0), "a kernel agrees with the portable code");
  }
}

}  // namespace

void fuzz_fields(ByteView input) {
  Choices choices(input);
  choices.one_of({check_probe, check_machine, check_eta_field})(choices);
}

}  // namespace pairlane::fuzz
