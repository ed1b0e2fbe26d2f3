// An array of limbs that lies off the stack.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

#include "base/pooled.h"

namespace pairlane {

template <class Limbs>
class PooledLimbs {
 public:
  using value_type = typename Limbs::value_type;

  static constexpr size_t size() { return std::tuple_size_v<Limbs>; }
  value_type& operator[](size_t i) { return (*limbs_)[i]; }
  const value_type& operator[](size_t i) const { return (*limbs_)[i]; }

 private:
  Pooled<Limbs> limbs_ = make_pooled<Limbs>();
};

// A product in Fp12 keeps dozens of wide numbers alive. Small ones are faster on the stack.
template <class Limbs>
using PooledIfLarge = std::conditional_t<(sizeof(Limbs) > 1024), PooledLimbs<Limbs>, Limbs>;

}  // namespace pairlane

template <class Limbs>
// NOLINTNEXTLINE(cert-dcl58-cpp): the standard invites this specialisation.
struct std::tuple_size<pairlane::PooledLimbs<Limbs>> : std::tuple_size<Limbs> {};
