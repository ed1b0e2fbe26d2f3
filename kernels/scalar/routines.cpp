#include "kernels/scalar/routines.h"

#include "kernels/scalar/counting.h"
#include "kernels/scalar/rows.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace pairlane::scalar {
namespace {

template <class Rows, size_t N>
struct Over {
  using Single = typename Routines<N>::Single;
  using Double = typename Routines<N>::Double;
  using Constants = typename Routines<N>::Constants;

  [[gnu::flatten]] static void multiply(Double& out, const Single& a, const Single& b) {
    std::array<Word, 2 * N> t{};
#pragma GCC unroll 16
    for (size_t i = 0; i < N; ++i) {
      Rows::template add<N>(&t[i], a.words[i], b.words.data());
      out.words[i] = t[i];
    }
#pragma GCC unroll 16
    for (size_t i = N; i < 2 * N; ++i) out.words[i] = t[i];
    out.words[2 * N] = 0;
  }

  // The rows start from the sum's low half, which leaves only its upper half to add.
  [[gnu::flatten]] static void multiply_add(Double& out, const Double& sum, const Single& a,
                                            const Single& b) {
    std::array<Word, 2 * N> t;
#pragma GCC unroll 16
    for (size_t i = 0; i < N; ++i) t[i] = sum.words[i];
#pragma GCC unroll 16
    for (size_t i = 0; i < N; ++i) {
      Rows::template add<N>(&t[i], a.words[i], b.words.data());
      out.words[i] = t[i];
    }
    add_upper_halves(&out.words[N], sum, t);
  }

  // The rounds run on the low half alone, and leave at most p to add to the signed upper half.
  [[gnu::flatten]] static void montgomery(Single& out, const Double& wide, const Constants& c) {
    std::array<Word, 2 * N> t;
#pragma GCC unroll 16
    for (size_t i = 0; i < N; ++i) t[i] = wide.words[i];
#pragma GCC unroll 16
    for (size_t i = 0; i < N; ++i) {
      Rows::template add<N>(&t[i], t[i] * c.negated_inverse, c.p.words.data());
    }
    add_upper_halves(out.words.data(), wide, t);
  }

  static void add_upper_halves(Word* out, const Double& wide, const std::array<Word, 2 * N>& t) {
    add_words<N + 1, N>(out, &wide.words[N], &t[N]);
  }

  static constexpr Routines<N> kRoutines = {multiply, multiply_add, montgomery};
};

template <size_t N>
Routines<N> counting_routines() {
  static constexpr Routines<N> kPlain = Over<PortableRows, N>::kRoutines;
  return {[](auto& out, const auto& a, const auto& b) {
            ++field_counts.products;
            if (&a == &b) ++field_counts.squares;
            kPlain.multiply(out, a, b);
          },
          [](auto& out, const auto& sum, const auto& a, const auto& b) {
            ++field_counts.products;
            kPlain.multiply_add(out, sum, a, b);
          },
          [](auto& out, const auto& wide, const auto& constants) {
            ++field_counts.reductions;
            kPlain.montgomery(out, wide, constants);
          }};
}

#ifdef __x86_64__
bool has_adx() {
  std::array<unsigned, 4> registers{};
  auto& [eax, ebx, ecx, edx] = registers;
  return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ebx & bit_BMI2) != 0 &&
         (ebx & bit_ADX) != 0;
}
#endif

}  // namespace

template <size_t N>
Routines<N> Routines<N>::choose([[maybe_unused]] Instructions instructions) {
  if (bind_counting) return counting_routines<N>();
#ifdef __x86_64__
  if constexpr (N == 4 || N == 6) {
    if (instructions == Instructions::kBest && has_adx()) return Over<AdxRows, N>::kRoutines;
  }
#endif
  return Over<PortableRows, N>::kRoutines;
}

template struct Routines<3>;
template struct Routines<4>;
template struct Routines<5>;
template struct Routines<6>;
template struct Routines<7>;
template struct Routines<8>;
template struct Routines<9>;
template struct Routines<10>;

}  // namespace pairlane::scalar
