// Curves: those that are built in, and those that a caller defines.
#include <algorithm>
#include <optional>

#include "capi/convert.h"
#include "capi/handles.h"
#include "curves/error.h"
#include "curves/expression.h"
#include "curves/verify.h"
#include "groups/plain_elements.h"
#include "groups/point_codec.h"
#include "pairings/eta_pairing.h"

namespace pairlane::capi {
namespace {

template <size_t Degree>
Point<Degree> read_generator(pairlane_bytes given, AffineLayout layout, const char* name) {
  if (given.size != layout.size(Degree)) refuse_argument(name, "is not of the affine size");
  return affine_point<Degree>(view(given, name), layout);
}

// The generator of G1 or of G2, in affine form.
template <size_t Degree>
Bytes generator_bytes(PairingCurve curve) {
  if (const eta::Curve* eta = curve.eta()) return eta_point_bytes(*eta, eta->generator());
  return encode_affine(generator<Degree>(*curve.prime()), plain_layout(*curve.prime()));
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
  definition.twist = read_enum("twist", given.twist, {Twist::kD, Twist::kM});
  const AffineLayout layout = plain_layout(Curve(definition));
  definition.g1 = read_generator<1>(given.g1, layout, "g1");
  definition.g2 = read_generator<2>(given.g2, layout, "g2");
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
      handle = handle_of(
          &curves::verified_curve(read_definition(read_struct(parameters, "parameters"))));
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
    std::ranges::copy(generator_bytes<1>(chosen), array(g1, g1_size, "g1").begin());
    std::ranges::copy(generator_bytes<2>(chosen), array(g2, g2_size, "g2").begin());
  });
}

pairlane_status pairlane_curve_primes(const pairlane_curve* curve, uint8_t* p, size_t p_size,
                                      uint8_t* r, size_t r_size) {
  return guarded([&] {
    const Curve& chosen = prime_curve_of(curve);
    const auto room = [](const Integer& prime, uint8_t* bytes, size_t size, const char* name) {
      if (size < static_cast<size_t>(prime.bit_length() + 7) / 8) {
        refuse_argument(name, "has too little room");
      }
      return array(bytes, size, name);
    };
    const std::span p_bytes = room(chosen.p, p, p_size, "p");
    chosen.r.to_big_endian(room(chosen.r, r, r_size, "r"));
    chosen.p.to_big_endian(p_bytes);
  });
}

}  // extern "C"
}  // namespace pairlane::capi
