// Names and sizes: the functions that only look something up.
#include <limits>
#include <string>

#include "capi/convert.h"
#include "capi/handles.h"
#include "schemes/precompiles/call.h"

namespace pairlane::capi {
namespace {

constexpr const char* kUnknown = "unknown";

// The enums are narrower than their C numbers, and a large number must not wrap to a real one.
template <class Enum>
const char* text_of(std::string_view (*text)(Enum), uint32_t number) {
  if (number > std::numeric_limits<std::underlying_type_t<Enum>>::max()) return kUnknown;
  return text(static_cast<Enum>(number)).data();
}

}  // namespace

extern "C" {

const char* pairlane_version() { return PAIRLANE_RELEASE; }

const char* pairlane_verdict_name(pairlane_verdict verdict) {
  return text_of<Verdict>(name, verdict);
}

const char* pairlane_reason_name(pairlane_reason reason) { return text_of<Reason>(name, reason); }

const char* pairlane_reason_description(pairlane_reason reason) {
  return text_of<Reason>(describe, reason);
}

const char* pairlane_scheme_name(pairlane_scheme scheme) {
  const std::optional<Scheme> known = known_scheme(scheme);
  return known ? name(*known).data() : kUnknown;
}

pairlane_status pairlane_scheme_find(pairlane_scheme* scheme, const char* name) {
  return guarded([&] {
    const std::optional<Scheme> found = find_scheme(required(name, "name"));
    if (!found) {
      throw Failure(PAIRLANE_ERROR_UNSUPPORTED, std::string("there is no scheme named \"") + name +
                                                    "\"; " + scheme_advice(name));
    }
    *required(scheme, "scheme") = static_cast<pairlane_scheme>(*found);
  });
}

const char* pairlane_precompile_name(pairlane_precompile precompile) {
  return text_of<Precompile>(name, precompile);
}

pairlane_status pairlane_precompile_find(pairlane_precompile* precompile, const char* name) {
  return guarded([&] {
    const std::optional<Precompile> found = find_precompile(required(name, "name"));
    if (!found) {
      throw Failure(PAIRLANE_ERROR_UNSUPPORTED, std::string("there is no precompile named \"") +
                                                    name + "\"; choose among " +
                                                    precompile_names());
    }
    *required(precompile, "precompile") = static_cast<pairlane_precompile>(*found);
  });
}

size_t pairlane_key_size(pairlane_scheme scheme) {
  const std::optional<Scheme> known = known_scheme(scheme);
  return known && is_bls(*known) ? compressed_size(key_group(*known)) : 0;
}

size_t pairlane_signature_size(pairlane_scheme scheme) {
  const std::optional<Scheme> known = known_scheme(scheme);
  return known && is_bls(*known) ? compressed_size(signature_group(*known)) : 0;
}

pairlane_status pairlane_curve_find(const pairlane_curve** curve, const char* name) {
  return guarded([&] {
    const pairlane_curve*& handle = cleared(curve, "curve");
    const PairingCurve found = PairingCurve::find(required(name, "name"));
    if (found == nullptr) refuse_name("curve", name);
    handle = handle_of(found);
  });
}

size_t pairlane_curve_g1_size(const pairlane_curve* curve) {
  return curve == nullptr ? 0 : affine_size(curve_of(curve), 1);
}

size_t pairlane_curve_g2_size(const pairlane_curve* curve) {
  return curve == nullptr ? 0 : affine_size(curve_of(curve), 2);
}

size_t pairlane_curve_gt_size(const pairlane_curve* curve) {
  return curve == nullptr ? 0 : gt_size(curve_of(curve));
}

}  // extern "C"
}  // namespace pairlane::capi
