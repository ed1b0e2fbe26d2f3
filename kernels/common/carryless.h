// The carry-less product of two words, lane by lane. Products add without being unpacked.
//
// Register::clmul<I, J>(a, b) multiplies, in each 128 bits, part I of a by part J of b.
#pragma once

#include "kernels/common/bit_word.h"
#include "kernels/common/unrolled.h"

namespace pairlane {

// Each 64-bit part times the same part of the other word.
template <class W>
struct PartProducts {
  using Register = typename W::Register;
  W of_even_parts, of_odd_parts;

  static PartProducts of(W a, W b) {
    return {{Register::template clmul<0, 0>(a.raw, b.raw)},
            {Register::template clmul<1, 1>(a.raw, b.raw)}};
  }
  friend PartProducts operator^(PartProducts a, PartProducts b) {
    return {a.of_even_parts ^ b.of_even_parts, a.of_odd_parts ^ b.of_odd_parts};
  }
  [[nodiscard]] W low() const { return half<0>(); }
  [[nodiscard]] W high() const { return half<1>(); }

 private:
  template <int Half>
  [[nodiscard]] W half() const {
    constexpr auto kSource = [](int i) { return i / 2 * 2 + Half + i % 2 * Register::kParts; };
    return W::template shuffled<kSource>(of_even_parts, of_odd_parts);
  }
};

// A general-purpose register's product stays in the vector register that made it.
template <class W>
  requires(W::Register::kParts == 1)
struct PartProducts<W> {
  typename W::Register::Product raw;

  static PartProducts of(W a, W b) { return {W::Register::clmul(a.raw, b.raw)}; }
  friend PartProducts operator^(PartProducts a, PartProducts b) { return {a.raw ^ b.raw}; }
  [[nodiscard]] W low() const { return {raw[0]}; }
  [[nodiscard]] W high() const { return {raw[1]}; }
};

// One whole register times another.
template <class W>
struct RegisterProduct {
  using Register = typename W::Register;
  W lower, upper;

  // Horner's rule over the 128-bit blocks of a. A block times b falls on three offsets, a part
  // apart, and its lowest is the highest of the next block.
  static RegisterProduct of(const W& a, W b) {
    RegisterProduct sum{};
    unrolled<W::kSpan / 2>([&](int step) {
      const auto block = Register::broadcast_block(a.raw, W::kSpan / 2 - 1 - step);
      const W middle = W{Register::template clmul<0, 1>(block, b.raw)} ^
                       W { Register::template clmul<1, 0>(block, b.raw) };
      sum.add_and_shift({Register::template clmul<1, 1>(block, b.raw)});
      sum.add_and_shift(middle);
      sum.lower = sum.lower ^ W { Register::template clmul<0, 0>(block, b.raw) };
    });
    return sum;
  }
  friend RegisterProduct operator^(RegisterProduct a, RegisterProduct b) {
    return {a.lower ^ b.lower, a.upper ^ b.upper};
  }
  [[nodiscard]] W low() const { return lower; }
  [[nodiscard]] W high() const { return upper; }

 private:
  void add_and_shift(W term) {
    upper = W::template funnel<W::kBits - 64>(lower ^ term, upper);
    lower = W::template funnel<W::kBits - 64>(W{}, lower ^ term);
  }
};

// With two parts, the middle terms of a sum of products are shifted once for all.
template <class W>
  requires(W::kSpan == 2)
struct RegisterProduct<W> {
  using Register = typename W::Register;
  W lower, middle, upper;

  static RegisterProduct of(W a, W b) {
    return {{Register::template clmul<0, 0>(a.raw, b.raw)},
            {Register::template clmul<0, 1>(a.raw, b.raw) ^
             Register::template clmul<1, 0>(a.raw, b.raw)},
            {Register::template clmul<1, 1>(a.raw, b.raw)}};
  }
  friend RegisterProduct operator^(RegisterProduct a, RegisterProduct b) {
    return {a.lower ^ b.lower, a.middle ^ b.middle, a.upper ^ b.upper};
  }
  [[nodiscard]] W low() const { return lower ^ W::template funnel<64>(W{}, middle); }
  [[nodiscard]] W high() const { return upper ^ W::template funnel<64>(middle, W{}); }
};

template <class W>
using LaneProducts = std::conditional_t<W::kSpan == 1, PartProducts<W>, RegisterProduct<W>>;

}  // namespace pairlane
