# The engine's arithmetic is in headers, which each kernel instantiates. This is the rest.
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET GLOBAL gmpxx)

pairlane_library(engine
  SOURCES
    batch/backend.cpp batch/buckets.cpp batch/chunked_backend.cpp batch/unit_digits.cpp
    curves/bls12_381.cpp curves/built_in_curves.cpp
    curves/curve.cpp horizontal/backend.cpp horizontal/frame.cpp horizontal/graph.cpp
    horizontal/limb_plan.cpp horizontal/polynomial.cpp horizontal/rns_bases.cpp
    horizontal/rns_plan.cpp horizontal/runner.cpp numbers/chains.cpp numbers/inverter.cpp
    numbers/integers.cpp numbers/plain.cpp numbers/split_scalar.cpp scalars/scalars.cpp
  PUBLIC pairlane_base
  PRIVATE PkgConfig::GMP)
# The engine only calls programs here, so it need not be optimised much. It reads its structs as
# arrays of slots.
set_source_files_properties(horizontal/backend.cpp
  PROPERTIES COMPILE_OPTIONS "-O1;-fno-strict-aliasing")
