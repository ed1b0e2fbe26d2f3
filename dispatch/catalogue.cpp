#include "dispatch/catalogue.h"

#include <array>

#include "dispatch/automatic.h"
#include "dispatch/table.h"

namespace pairlane {
namespace table {
namespace {

// Each count is about the time of a register over that of one item alone. They are tuned for Zen 5,
// and those of bn254 on avx2 and avx512 for Ice Lake.
//
// Unless a kernel has its own below: words are faster than half a register of two lanes, and than a
// whole one for a signature's two pairs. For NEON that is an estimate, by bench/neon_estimate.sh.
template <const Kernel&>
Crossovers crossovers(const Curve& /*curve*/) {
  constexpr Alone kOne = {&kScalar, 1};
  return {{&kScalar, 2}, kOne, kOne, kOne, kOne, kOne};
}

#if defined(__x86_64__)

constexpr Alone by_limbs(size_t most) { return {&kAvx2Horizontal, most}; }
constexpr Alone by_eight_limbs(size_t most) { return {&kAvx512fHorizontal, most}; }
constexpr Alone by_words(size_t most) { return {&kScalar, most}; }
constexpr Alone by_residues(size_t most) { return {&kAvx512Rns, most}; }

// The BN curves for which the horizontal mode exists, and residues take six channels.
bool about_256_bits(const Curve& curve) {
  return curve.p.bit_length() >= 235 && curve.p.bit_length() <= 282;
}

// In the order of Crossovers: Miller loops, final exponentiations, ladders in G1 and in G2, roots,
// and light work.
template <>
Crossovers crossovers<kAvx2>(const Curve& curve) {
  if (has_shape<Bls12Shape>(curve))
    return {by_limbs(2), by_limbs(1), by_words(1), by_limbs(2), by_words(1), by_words(2)};
  if (has_shape<Bn254Shape>(curve))
    return {by_limbs(2), by_limbs(1), by_words(1), by_words(1), by_words(2), by_words(2)};
  if (about_256_bits(curve))
    return {by_limbs(2), by_limbs(2), by_words(2), by_limbs(2), by_words(1), by_words(1)};
  return {by_words(2), by_words(1), by_words(2), by_words(1), by_words(1), by_words(1)};
}

template <>
Crossovers crossovers<kAvx512f>(const Curve& curve) {
  constexpr Alone kOne = by_words(1);
  if (has_shape<Bls12Shape>(curve))
    return {by_eight_limbs(3), by_eight_limbs(2), kOne, kOne, kOne, by_words(2)};
  if (has_shape<Bn254Shape>(curve))
    return {by_eight_limbs(2), by_words(2), kOne, kOne, kOne, by_words(2)};
  return {by_words(2), by_words(2), by_words(3), by_words(2), kOne, kOne};
}

template <>
Crossovers crossovers<kAvx512>(const Curve& curve) {
  constexpr Alone kOne = by_residues(1);
  if (has_shape<Bls12Shape>(curve))
    return {by_residues(4), by_residues(3), kOne, by_residues(2), kOne, kOne};
  if (has_shape<Bn254Shape>(curve) || has_shape<Bn254nShape>(curve))
    return {by_residues(2), kOne, kOne, kOne};
  if (about_256_bits(curve)) return {by_residues(3), by_residues(2), kOne, kOne, {}, kOne};
  return {by_residues(5), by_residues(4), by_residues(3), by_residues(3), {}, kOne};
}

#endif

template <const Kernel& K>
std::unique_ptr<Backend> bind_with_crossovers(const Curve& curve) {
  return K.lanes == 1 ? K.bind(curve) : bind_automatic(K, crossovers<K>(curve), curve);
}

template <const Kernel& K>
constexpr Kernel kAutomatic = variant(K, Mode::kAuto, bind_with_crossovers<K>);

template <const Kernel&... K>
constexpr auto automatic(List<K...> /*kernels*/) {
  return std::array{&kAutomatic<K>...};
}

constexpr std::array kKernels = automatic(Vertical{});

}  // namespace
}  // namespace table

std::span<const Kernel* const> all_kernels() { return table::kKernels; }
std::span<const Kernel* const> kernels_in_named_modes() { return table::kInNamedModes; }

}  // namespace pairlane
