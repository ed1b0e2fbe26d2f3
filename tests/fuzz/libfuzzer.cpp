// Hands one target, which the build names, to libFuzzer.
#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  pairlane::fuzz::PAIRLANE_FUZZ_TARGET({data, size});
  return 0;
}
