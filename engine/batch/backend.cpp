#include "engine/batch/backend.h"

namespace pairlane {

Backend::~Backend() { delete scalars_.load(); }

// With no lock that a forked child could find held.
const Scalars& Backend::scalars() const {
  const Scalars* known = scalars_.load();
  if (known != nullptr) return *known;
  std::unique_ptr<const Scalars> made = make_scalars_(curve_);
  return scalars_.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
}

}  // namespace pairlane
