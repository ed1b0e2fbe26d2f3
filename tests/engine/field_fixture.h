// Feeds a probe chosen limbs, and compares what comes back with GMP's result and the stored bound.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "dispatch/arithmetic.h"
#include "tests/engine/limbs.h"
#include "tests/engine/probe.h"
#include "tests/engine/reference.h"
#include "tests/kernels.h"

namespace pairlane::testing {

using reference::Element;
using reference::Random;
using reference::Sextic;
using reference::sextic_one;
using reference::xi;

struct Subject {
  std::string name;
  const Kernel* needs;
  LimbFormat format;
  std::unique_ptr<Probe> (*make)(const Curve&);
  const Curve* curve = nullptr;
};

inline constexpr LimbFormat kWords = {64, 0, false, {{0, 17}, {}}};
inline constexpr LimbFormat kIfmaLimbs = {52, 52, false, {{0, 48}, {0, 1}}};
inline constexpr LimbFormat kDoubles = {48, 43, true, {{-10, 10}, {-17, 17}}};

template <class Fields, int Lanes>
std::unique_ptr<Probe> make_general_probe(const Curve& curve) {
  return probe_on<Lanes>(curve, make_arithmetic<Fields>(curve));
}

// Every kernel's arithmetic for moduli of any length.
inline std::vector<Subject> generic_subjects() {
  const Kernel* always = find_kernel("scalar");
  return {
      {"scalar", always, kWords, make_general_probe<fields::Scalar, 1>},
      {"portable", always, kWords, make_general_probe<fields::PortableScalar, 1>},
      {"avx512_model", always, kIfmaLimbs, make_general_probe<fields::Avx512Model, 8>},
#if defined(__x86_64__)
      {"sse2", always, kDoubles, make_general_probe<fields::Sse2, 2>},
      {"avx2", find_kernel("avx2"), kDoubles, make_general_probe<fields::Avx2, 4>},
      {"avx512f", find_kernel("avx512f"), kDoubles, make_general_probe<fields::Avx512f, 8>},
      {"avx512", find_kernel("avx512"), kIfmaLimbs, make_general_probe<fields::Avx512, 8>},
#elif defined(__aarch64__)
      {"neon", always, kDoubles, make_general_probe<fields::Neon, 2>},
#endif
  };
}

inline std::vector<Subject> subjects_with_curves() {
  const Kernel* always = find_kernel("scalar");
  const Curve* bls = &bls12_381();
  const Curve* bn = &bn254();
  std::vector<Subject> all = {
      {"scalar", always, kWords, make_probe<fields::Scalar, Bls12Shape>, bls},
      {"scalar", always, kWords, make_probe<fields::Scalar, Bn254Shape>, bn},
      {"avx512_model", always, kIfmaLimbs, make_probe<fields::Avx512Model, Bls12Shape>, bls},
      {"avx512_model", always, kIfmaLimbs, make_probe<fields::Avx512Model, Bn254Shape>, bn},
      {"neon", always, kDoubles, make_probe<fields::Neon, Bls12Shape>, bls},
#ifdef __x86_64__
      {"sse2", always, kDoubles, make_probe<fields::Sse2, Bls12Shape>, bls},
      {"avx2", find_kernel("avx2"), kDoubles, make_probe<fields::Avx2, Bls12Shape>, bls},
      {"avx2", find_kernel("avx2"), kDoubles, make_probe<fields::Avx2, Bn254Shape>, bn},
      {"avx512f_simde", always, kDoubles, make_probe<fields::Avx512fSimde, Bn254Shape>, bn},
      {"avx512f", find_kernel("avx512f"), kDoubles, make_probe<fields::Avx512f, Bls12Shape>, bls},
      {"avx512f", find_kernel("avx512f"), kDoubles, make_probe<fields::Avx512f, Bn254Shape>, bn},
      {"avx512", find_kernel("avx512"), kIfmaLimbs, make_probe<fields::Avx512, Bls12Shape>, bls},
      {"avx512", find_kernel("avx512"), kIfmaLimbs, make_probe<fields::Avx512, Bn254Shape>, bn},
      {"avx512", find_kernel("avx512"), kIfmaLimbs, make_probe<fields::Avx512, Bn254nShape>,
       find_curve("bn254n")},
#endif
  };
  // The commonest tower with an M twist, the largest xi, and another beta.
  for (Subject subject : generic_subjects()) {
    for (const char* name : {"bn254m", "bn190", "bn254b"}) {
      subject.curve = find_curve(name);
      all.push_back(subject);
    }
  }
  return all;
}

// The six Fp2 coefficients in the order of memory, which is that of Gt.
using Values = std::array<Element, 6>;

inline Sextic by_powers(const Values& v) { return {v[0], v[3], v[1], v[4], v[2], v[5]}; }
inline Values by_memory(const Sextic& s) { return {s[0], s[2], s[4], s[1], s[3], s[5]}; }

class FieldTest : public ::testing::TestWithParam<Subject> {
 protected:
  using Expected = std::function<Values(const Values& a, const Values& b)>;

  void SetUp() override {
    if (!GetParam().needs->runs_here()) GTEST_SKIP() << "this CPU cannot run the kernel";
    if (GetParam().curve != nullptr) use(*GetParam().curve);
  }

  void use(const Curve& chosen) {
    curve_ = &chosen;
    probe_ = GetParam().make(chosen);
    speller_ = std::make_unique<Speller>(chosen, GetParam().format, probe_->layout());
    r_ = number(mpz_class(1) << probe_->layout().montgomery_bits);
    r_inverse_ = inverse(r_);
  }

  [[nodiscard]] const Curve& curve() const { return *curve_; }
  [[nodiscard]] Element number(const mpz_class& n) const { return {curve(), n}; }
  [[nodiscard]] size_t lanes() const { return probe_->layout().lanes; }

  void check(Probed operation, const Probe::Memory& a, const Probe::Memory& b,
             const Expected& expected) const {
    const Probe::Memory result = probe_->run(operation, a, b);
    for (size_t lane = 0; lane < lanes(); ++lane) {
      ASSERT_EQ(values(result, lane), expected(values(a, lane), values(b, lane)))
          << "lane " << lane;
    }
  }

  // On `samples_` elements of each kind, and on every pair of uniform extremes.
  void check(Probed operation, const Expected& expected) {
    constexpr uint64_t kTop = uint64_t{1} << 63;
    constexpr std::array<uint64_t, 4> kUniform = {0, ~uint64_t{0}, kTop, ~kTop};
    const std::vector<std::function<LimbValues()>> kinds = {
        [&] { return speller_->spell(random_.below(to_mpz(curve().p)), random_); },
        [&] { return speller_->spell(random_.below(3) - 1, random_); },
        [&] { return speller_->extreme(random_.word()); },
        [&] { return speller_->extreme(kUniform[random_.index(2)]); },
        [&] { return speller_->extreme(kUniform[random_.index(4)]); }};
    for (const auto& kind : kinds) {
      for (size_t round = 0; round < samples_ / lanes() && !HasFailure(); ++round) {
        check(operation, filled(kind), filled(kind), expected);
      }
    }
    for (const uint64_t first : kUniform) {
      for (const uint64_t second : kUniform) {
        check(operation, filled([&] { return speller_->extreme(first); }),
              filled([&] { return speller_->extreme(second); }), expected);
      }
    }
  }

  void check_elementwise(Probed operation, const auto& function) {
    check(operation, [&](const Values& a, const Values& b) {
      Values result;
      for (size_t i = 0; i < 6; ++i) {
        result[i] = {curve(), function(number(a[i].re), number(b[i].re)).re,
                     function(number(a[i].im), number(b[i].im)).re};
      }
      return result;
    });
  }

  void write(Probe::Memory& memory, size_t lane, const Values& v) {
    for (size_t i = 0; i < 6; ++i) {
      speller_->write(memory, 2 * i, lane, speller_->spell((v[i] * r_).re, random_));
      speller_->write(memory, 2 * i + 1, lane, speller_->spell((v[i] * r_).im, random_));
    }
  }

  [[nodiscard]] Sextic line(const Element& y, const Element& x, const Element& constant) const {
    const Element zero = number(0);
    if (curve().twist == Twist::kD) return {y, x, zero, constant, zero, zero};
    return {constant, zero, x, y, zero, zero};
  }

  [[nodiscard]] Expected times_monic_line() const {
    return [this](const Values& a, const Values& b) {
      return by_memory(by_powers(a) * line(number(1), 2 * b[0], 2 * b[1]));
    };
  }

  // An element of the cyclotomic subgroup whose g2 is zero.
  Sextic cyclotomic_with_zero_g2() {
    const Element e = xi(curve());
    for (;;) {
      const Element c = random_.element(curve(), 2);
      const auto t = square_root((e * c * c * c - number(1)) / (3 * e), 2);
      if (!t) continue;
      const Element g4 = 2 * c / (number(3) + e * *t * *t);
      const Element g5 = *t * g4;
      const Element g3 = c * g4;
      const Element g1 = 2 * g4 * g5 / g3;
      return {e * (2 * g1 * g1 - 3 * g3 * g4) + number(1), number(0), g4, g1, g3, g5};
    }
  }

  size_t samples_ = 48;
  Random random_;
  std::unique_ptr<Probe> probe_;
  std::unique_ptr<Speller> speller_;

 private:
  Probe::Memory filled(const std::function<LimbValues()>& kind) const {
    Probe::Memory memory = speller_->blank();
    for (size_t lane = 0; lane < lanes(); ++lane) {
      for (size_t i = 0; i < 12; ++i) speller_->write(memory, i, lane, kind());
    }
    return memory;
  }

  [[nodiscard]] Values values(const Probe::Memory& memory, size_t lane) const {
    const auto value = [&](size_t element) {
      const LimbValues limbs = speller_->read(memory, element, lane);
      EXPECT_TRUE(speller_->within_bound(limbs)) << "element " << element;
      return speller_->value(limbs);
    };
    Values v;
    for (size_t i = 0; i < 6; ++i)
      v[i] = Element(curve(), value(2 * i), value(2 * i + 1)) * r_inverse_;
    return v;
  }

  const Curve* curve_ = nullptr;
  Element r_, r_inverse_;
};

}  // namespace pairlane::testing
