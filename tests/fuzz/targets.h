// The fuzz targets. Each throws Violation if the product breaks a promise on its input.
#pragma once

#include <stdexcept>
#include <string>

#include "base/bytes.h"

namespace pairlane::fuzz {

void fuzz_points(ByteView input);
void fuzz_records(ByteView input);
void fuzz_curves(ByteView input);
void fuzz_key_tables(ByteView input);
void fuzz_fields(ByteView input);
void fuzz_backends(ByteView input);
void fuzz_scalars(ByteView input);
void fuzz_products(ByteView input);
void fuzz_maps(ByteView input);
void fuzz_precompiles(ByteView input);
void fuzz_kzg(ByteView input);
// These two need the service.
void fuzz_http(ByteView input);
void fuzz_jobs(ByteView input);

// No code of the product catches this kind.
class Violation : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

inline void require(bool kept, const char* promise) {
  if (!kept) throw Violation(std::string("broken promise: ") + promise);
}

}  // namespace pairlane::fuzz
