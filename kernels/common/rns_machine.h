// Montgomery's multiplication in a residue number system, after Yao et al.: the channels of a base
// are the lanes of a register, which has the operations of avx512::Lanes.
// engine/horizontal/rns_bases.h has the method and its bounds.
#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "base/unrolled.h"
#include "engine/horizontal/rns_plan.h"

namespace pairlane::horizontal {

// N channels of each base are in use.
template <class L, int N>
class RnsMachine final : public Machine {
  static_assert(L::kCount == kChannels);

 public:
  explicit RnsMachine(const Integer& p) : bases_(p) {}

  [[nodiscard]] Integer radix() const override { return bases_.radix; }
  [[nodiscard]] Limits limits() const override { return bases_.limits; }

  [[gnu::flatten]] void load(Slot& out, const Integer& value) const override {
    [[maybe_unused]] const typename L::Environment environment;
    Channels digits;
    unrolled<N>([&](int i) { digits[i] = value.bits(kChannelBits * i, kChannelBits); });
    reinterpret_cast<Number&>(out) = {
        Base(bases_.gaps_b).reduce(extend(Wide{}, digits.data(), rows_of(bases_.digits_to_b))),
        Base(bases_.gaps_c).reduce(extend(Wide{}, digits.data(), rows_of(bases_.digits_to_c)))};
  }

  [[nodiscard]] Integer store(const Slot& x) const override { return bases_.residue(x); }
  [[nodiscard]] bool is_zero(const Slot& x) const override { return bases_.is_zero(x); }

  [[nodiscard]] std::unique_ptr<const Program> compile(Recording recording) const override {
    return std::make_unique<RnsProgram>(bases_, plan_rns(std::move(recording), *this, bases_));
  }

 private:
  // The residues in B, and in C.
  using Number = std::array<L, 2>;
  using Rows = std::array<L, N>;

  // low + 2^52 high, in each channel.
  struct Wide {
    L low, high;

    void add_product(const L& a, const L& b) {
      low = low.plus_low(a, b);
      high = high.plus_high(a, b);
    }
  };

  static const L& lanes(const Channels& words) { return reinterpret_cast<const L&>(words); }

  static Rows rows_of(const RnsBases::Matrix& matrix) {
    Rows rows;
    unrolled<N>([&](int i) { rows[i] = lanes(matrix[i]); });
    return rows;
  }

  // Channel reductions. In each channel 2^50 is congruent to the gap.
  class Base {
   public:
    explicit Base(const Channels& gaps) : gap_(lanes(gaps)), gap_52_(times_four(gap_)) {}

    // The high word must be below 2^52.
    [[nodiscard]] L reduce(const Wide& x) const {
      const L low = x.low.plus_low(x.high, gap_52_);
      const L above = times_four(L{}.plus_high(x.high, gap_52_));
      return fold(low, low.template shifted_right<kChannelBits>() + above);
    }

    // x must be below 2^52.
    [[nodiscard]] L scale(const L& x, const L& factor, const L& four_times_factor) const {
      return fold(L{}.plus_low(x, factor), L{}.plus_high(x, four_times_factor));
    }

   private:
    // By additions, since shifts compete with the multiplier for its port.
    static L times_four(const L& x) { return (x + x) + (x + x); }

    [[nodiscard]] L fold(const L& low, const L& above) const {
      return (low & L::all((uint64_t{1} << kChannelBits) - 1)).plus_low(above, gap_);
    }

    L gap_, gap_52_;
  };

  // sum + digits matrix, in two chains that do not wait for each other.
  static Wide extend(const Wide& sum, const uint64_t* digits, const Rows& rows) {
    std::array<Wide, 2> halves = {sum, Wide{}};
    unrolled<N>([&](int i) { halves[i % 2].add_product(rows[i], L::all(digits[i])); });
    return {halves[0].low + halves[1].low, halves[0].high + halves[1].high};
  }

  // Each phase is a loop over all the reductions of a level, so that the processor overlaps them.
  class RnsProgram final : public Program {
   public:
    RnsProgram(const RnsBases& bases, RnsPlan plan) : bases_(bases), plan_(std::move(plan)) {}

    [[gnu::flatten]] void run(Slot* const* arguments, size_t times) const override {
      [[maybe_unused]] const typename L::Environment environment;
      plan_.frame.template run<Number>(arguments, times, [&](std::byte* frame) {
        for (const RnsPlan::Level& level : plan_.levels) {
          combine(frame, level);
          multiply(frame, level);
          extend_to_c(frame, level);
          extend_to_b(frame, level);
        }
      });
    }

   private:
    // A reduction's slot holds this until the first extension.
    struct Pending {
      L quotient;  // In B.
      Wide in_c;   // The sum's share of the result.
    };

    [[gnu::noinline, gnu::flatten]] void combine(std::byte* frame,
                                                 const RnsPlan::Level& level) const {
      const std::array<Base, 2> bases = {Base(bases_.gaps_b), Base(bases_.gaps_c)};
      for (const RnsPlan::Combination& c : level.combinations) {
        unrolled<2>([&](int base) {
          const auto residues = [&](Offset offset) -> L& {
            return at<Number>(frame, offset)[base];
          };
          residues(c.out) = bases[base].scale(residues(c.a) + residues(c.b) - residues(c.c),
                                              L::all(c.scale), L::all(c.four_times_scale));
        });
      }
    }

    [[gnu::noinline, gnu::flatten]] void multiply(std::byte* frame,
                                                  const RnsPlan::Level& level) const {
      const Base base_b(bases_.gaps_b);
      const RnsPlan::Product* product = level.products.data();
      for (const RnsPlan::Reduction& reduction : level.reductions) {
        Wide in_b{};
        Wide in_c{};
        const auto add_products = [&](size_t count) {
#pragma GCC unroll 2
          for (const RnsPlan::Product* end = product + count; product != end; ++product) {
            const Number& a = at<Number>(frame, product->a);
            const Number& b = at<Number>(frame, product->b);
            in_b.add_product(a[0], b[0]);
            in_c.add_product(a[1], b[1]);
          }
        };
        if (reduction.subtracted != 0) {
          add_products(reduction.subtracted);
          const RnsBases::Zero& zero = bases_.zeros[reduction.subtracted];
          in_b = {lanes(zero.low_b) - in_b.low, lanes(zero.high_b) - in_b.high};
          in_c = {lanes(zero.low_c) - in_c.low, lanes(zero.high_c) - in_c.high};
        }
        add_products(reduction.added);
        Wide divided{};
        divided.add_product(in_c.low, lanes(reduction.extension->low));
        divided.add_product(in_c.high + in_c.low.template shifted_right<52>(),
                            lanes(reduction.extension->high));
        auto& pending = at<Pending>(frame, reduction.out);
        pending.quotient = base_b.reduce(in_b);
        pending.in_c.low = divided.low;
        pending.in_c.high = divided.high;
      }
    }

    // Inexact: a few times M_B too much or too little in the quotient is a few p in the result.
    [[gnu::noinline, gnu::flatten]] void extend_to_c(std::byte* frame,
                                                     const RnsPlan::Level& level) const {
      const Base base_c(bases_.gaps_c);
      for (const RnsPlan::Reduction& reduction : level.reductions) {
        const Wide& share = at<Pending>(frame, reduction.out).in_c;
        const uint64_t* quotient = at<Slot>(frame, reduction.out).words.data();
        at<Number>(frame, reduction.out)[1] =
            base_c.reduce(extend(share, quotient, rows_of(reduction.extension->rows)));
      }
    }

    // Exact.
    [[gnu::noinline, gnu::flatten]] void extend_to_b(std::byte* frame,
                                                     const RnsPlan::Level& level) const {
      const Base base_b(bases_.gaps_b);
      const Rows rows = rows_of(bases_.c_to_b);
      for (const RnsPlan::Reduction& reduction : level.reductions) {
        const uint64_t* in_c = &at<Slot>(frame, reduction.out).words[kChannels];
        const size_t excess = RnsBases::excess(in_c, N);
        // Has the words read again: a broadcast from memory, unlike one from a register, is free.
        std::atomic_signal_fence(std::memory_order_seq_cst);
        Wide sum = extend(Wide{}, in_c, rows);
        sum.low = sum.low + lanes(bases_.corrections[excess]);
        at<Number>(frame, reduction.out)[0] = base_b.reduce(sum);
      }
    }

    const RnsBases& bases_;
    RnsPlan plan_;
  };

  RnsBases bases_;
};

// Null if the prime is too long.
template <class L>
std::unique_ptr<const Machine> make_rns_machine(const Integer& p) {
  const size_t channels = RnsBases::channels_for(p.bit_length());
  if (channels == 6) return std::make_unique<RnsMachine<L, 6>>(p);
  if (channels == 8) return std::make_unique<RnsMachine<L, 8>>(p);
  return nullptr;
}

}  // namespace pairlane::horizontal
