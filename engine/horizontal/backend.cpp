// One copy of the engine for each family of curves serves every machine.
#include "engine/horizontal/backend.h"

#include <utility>

#include "engine/batch/lane_backend.h"
#include "engine/horizontal/field.h"

namespace pairlane::horizontal {
namespace {

// Bls12Shape without the tower, which reaches a recording as data.
struct OpenBls12Shape {
  static constexpr int kMinBits = Bls12Shape::kBits;
  static constexpr int kMaxBits = Bls12Shape::kBits;
  static constexpr int kBeta = Bls12Shape::kBeta;
  static constexpr CurveFamily kFamily = Bls12Shape::kFamily;
  static constexpr Twist kTwist = Bls12Shape::kTwist;
  static constexpr int kSmallB = Bls12Shape::kSmallB;
};

}  // namespace

std::unique_ptr<Backend> backend_on(const Curve& curve, std::unique_ptr<const Machine> machine) {
  if (machine == nullptr) return nullptr;
  if (has_shape<Bls12Shape>(curve)) {
    return make_backend<Field<OpenBls12Shape>>(curve, std::move(machine));
  }
  return make_backend<Field<AnyBnShape>>(curve, std::move(machine));
}

}  // namespace pairlane::horizontal
