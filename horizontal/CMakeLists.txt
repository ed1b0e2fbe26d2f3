pairlane_library(horizontal
  SOURCES backend.cpp frame.cpp graph.cpp limb_plan.cpp polynomial.cpp rns_bases.cpp
    rns_plan.cpp runner.cpp
  PUBLIC pairlane_engine
  PRIVATE PkgConfig::GMP)
# The engine only calls programs here, so it need not be optimised much. It reads its structs as
# arrays of slots.
set_source_files_properties(backend.cpp PROPERTIES COMPILE_OPTIONS "-O1;-fno-strict-aliasing")
