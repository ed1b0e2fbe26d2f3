// What is behind the handles that several parts of the C API use.
#pragma once

#include <atomic>
#include <memory>

#include "capi/boundary.h"
#include "dispatch/kernel.h"
#include "engine/curves/curve.h"
#include "groups/key_table.h"
#include "pairings/pairing.h"
#include "schemes/verifier.h"

struct pairlane_key_table {
  std::shared_ptr<const pairlane::KeyTable> keys;
  pairlane::KeyTable* growing = nullptr;  // The same, unless it is from a file.
};

struct pairlane_verifier {
  ~pairlane_verifier() { delete idle.load(); }

  const pairlane::Kernel* kernel = nullptr;
  bool each = false;
  bool allow_unsafe = false;
  std::shared_ptr<const pairlane::KeyTable> keys;
  pairlane::PairOptions pairing;
  // Passes from call to call, since it learns whether bad signatures are common. A call that finds
  // none makes one, so threads need no lock that a forked child could find held.
  mutable std::atomic<pairlane::Verifier*> idle = nullptr;
};

namespace pairlane::capi {

inline const Kernel& kernel_of(const pairlane_verifier* verifier) {
  return *required(verifier, "verifier")->kernel;
}

inline std::shared_ptr<const KeyTable> keys_of(const pairlane_key_table* table) {
  return table == nullptr ? nullptr : table->keys;
}

// A curve's handle is its address.
inline const pairlane_curve* handle_of(PairingCurve curve) {
  return static_cast<const pairlane_curve*>(curve.address());
}

inline PairingCurve curve_of(const pairlane_curve* handle) {
  for (const eta::Curve& curve : eta::all_curves()) {
    if (handle == handle_of(&curve)) return &curve;
  }
  return reinterpret_cast<const Curve*>(required(handle, "curve"));
}

inline const Curve& prime_curve_of(const pairlane_curve* handle) {
  const PairingCurve curve = curve_of(handle);
  if (curve.prime() != nullptr) return *curve.prime();
  throw Failure(PAIRLANE_ERROR_UNSUPPORTED, "the eta curves have only pairings");
}

}  // namespace pairlane::capi
