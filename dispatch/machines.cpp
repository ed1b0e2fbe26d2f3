// Compiled once for each field type. The build names it and its header.
#include "dispatch/machines.h"

#include "engine/horizontal/limb_plan.h"
#include "engine/horizontal/rns_plan.h"
#include "engine/numbers/inverter.h"

// clang-format off
#include "dispatch/begin_region.h"
#include PAIRLANE_FIELD_HEADER
#include "engine/field/sized_field.h"
#include "kernels/common/limb_machine.h"
#include "kernels/common/rns_machine.h"
#include "kernels/scalar/channels.h"
// clang-format on

namespace pairlane {
namespace {

using horizontal::LimbMachine;
using horizontal::Machine;

// Each number of limbs is compiled separately. These cover the curves that people use.
constexpr int kShortestPrime = 254;
constexpr int kLongestPrime = 282;

template <class Fields, int Limbs = limbs_for<Fields, kShortestPrime>()>
std::unique_ptr<const Machine> make_sized_machine(const Integer& p) {
  if (p.bit_length() <= Fields::most_bits(Limbs - 1)) return nullptr;
  if (p.bit_length() <= Fields::most_bits(Limbs)) {
    return std::make_unique<LimbMachine<SizedField<Fields, Limbs>>>(p);
  }
  if constexpr (Fields::most_bits(Limbs) < kLongestPrime)
    return make_sized_machine<Fields, Limbs + 1>(p);
  return nullptr;
}

template <class Fields>
std::unique_ptr<const Machine> machine_for(Layout layout, const Curve& curve) {
  using Bls12Field = typename Fields::template For<Bls12Shape>;
  if constexpr (Bls12Field::kLanes == 1) {
    return layout == Layout::kResidues ? horizontal::make_rns_machine<scalar::Channels>(curve.p)
                                       : nullptr;
  } else {
    [[maybe_unused]] const typename Bls12Field::Environment environment;
    if (layout == Layout::kLimbs) {
      if (has_shape<Bls12Shape>(curve)) return std::make_unique<LimbMachine<Bls12Field>>(curve.p);
      return make_sized_machine<Fields>(curve.p);
    }
    using Lanes = typename Bls12Field::Limbs::value_type;
    if constexpr (requires(Lanes x) { x.plus_low(x, x); }) {
      return horizontal::make_rns_machine<Lanes>(curve.p);
    }
    return nullptr;
  }
}

}  // namespace
}  // namespace pairlane

#include "dispatch/end_region.h"

namespace pairlane {

namespace fields {
struct PAIRLANE_FIELDS;
}

template <class Fields>
std::unique_ptr<const horizontal::Machine> make_machine(Layout layout, const Curve& curve) {
  return region::machine_for<region::fields::PAIRLANE_FIELDS>(layout, curve);
}

template std::unique_ptr<const horizontal::Machine> make_machine<fields::PAIRLANE_FIELDS>(
    Layout layout, const Curve& curve);

}  // namespace pairlane
