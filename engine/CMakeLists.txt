# The engine's arithmetic is in headers, which each kernel instantiates. This is the rest.
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET GLOBAL gmpxx)

pairlane_library(engine
  SOURCES plain.cpp
  PRIVATE PkgConfig::GMP)
