// Curves: those that are built in, and those that a caller defines.
#include <algorithm>
#include <optional>
#include <string>

#include "capi/convert.h"
#include "capi/handles.h"
#include "curves/error.h"
#include "curves/expression.h"
#include "curves/verify.h"
#include "schemes/eta_pairing.h"

namespace pairlane::capi {
namespace {

Twist read_twist(pairlane_twist twist) {
  if (twist == PAIRLANE_TWIST_D) return Twist::kD;
  if (twist == PAIRLANE_TWIST_M) return Twist::kM;
  refuse_number("twist", twist);
}

template <size_t Degree>
Point<Degree> read_generator(pairlane_bytes given, size_t residue_size, const char* name) {
  if (given.size != 2 * Degree * residue_size) refuse_argument(name, "is not of the affine size");
  return read_affine<Degree>(array(given.data, given.size, name));
}

template <size_t Degree>
void write_generator(const Curve& curve, const Point<Degree>& point, std::span<uint8_t> bytes) {
  for (const Residues<Degree>& coordinate : {point.x, point.y}) {
    for (const Integer& residue : coordinate) {
      residue.to_big_endian(bytes.first(curve.field_bytes()));
      bytes = bytes.subspan(curve.field_bytes());
    }
  }
}

CurveDefinition read_definition(const pairlane_curve_parameters& given) {
  if (given.reserved != 0) refuse_number("curve with reserved =", given.reserved);
  const std::optional<mpz_class> u = curves::parse_expression(required(given.u, "u"));
  if (!u) refuse_argument("u", "is not a whole number");
  CurveDefinition definition;
  definition.name = required(given.name, "name");
  curves::set_parameter(definition, *u);
  definition.b = given.b;
  definition.beta = given.beta;
  definition.xi = {given.xi[0], given.xi[1]};
  definition.twist = read_twist(given.twist);
  const size_t residue_size = Curve(definition).field_bytes();
  definition.g1 = read_generator<1>(given.g1, residue_size, "g1");
  definition.g2 = read_generator<2>(given.g2, residue_size, "g2");
  return definition;
}

}  // namespace

extern "C" {

size_t pairlane_built_in_curve_count() { return built_in_curve_names().size(); }

const char* pairlane_built_in_curve_name(size_t index) {
  return index < built_in_curve_names().size() ? built_in_curve_names()[index].data() : "";
}

size_t pairlane_eta_curve_count() { return eta::all_curves().size(); }

const char* pairlane_eta_curve_name(size_t index) {
  return index < eta::all_curves().size() ? eta::all_curves()[index].name.data() : "";
}

pairlane_status pairlane_curve_define(const pairlane_curve** curve,
                                      const pairlane_curve_parameters* parameters) {
  return guarded([&] {
    const pairlane_curve*& handle = cleared(curve, "curve");
    try {
      handle =
          handle_of(curves::verified_curve(read_definition(read_struct(parameters, "parameters"))));
    } catch (const curves::CurveError& error) {
      throw Failure(PAIRLANE_ERROR_REFUSED, error.what());
    }
  });
}

pairlane_status pairlane_curve_generators(const pairlane_curve* curve, uint8_t* g1, size_t g1_size,
                                          uint8_t* g2, size_t g2_size) {
  return guarded([&] {
    const PairingCurve chosen = curve_of(curve);
    if (g1_size != affine_size(chosen, 1)) refuse_argument("g1_size", "is not the affine size");
    if (g2_size != affine_size(chosen, 2)) refuse_argument("g2_size", "is not the affine size");
    if (const Curve* prime = chosen.prime()) {
      write_generator(*prime, prime->g1, array(g1, g1_size, "g1"));
      write_generator(*prime, prime->g2, array(g2, g2_size, "g2"));
    } else {
      const Bytes both = eta_point_bytes(*chosen.eta(), chosen.eta()->generator());
      std::ranges::copy(both, array(g1, g1_size, "g1").begin());
      std::ranges::copy(both, array(g2, g2_size, "g2").begin());
    }
  });
}

}  // extern "C"
}  // namespace pairlane::capi
