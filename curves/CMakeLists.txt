pairlane_library(curves
  SOURCES arithmetic.cpp conditions.cpp derive.cpp expression.cpp provenance.cpp search.cpp
    verify.cpp
  PUBLIC pairlane_engine PkgConfig::GMP)

# Apart, so that the C library needs no JSON parser.
if(PAIRLANE_BUILD_PROGRAM)
  find_package(fmt REQUIRED)
  pairlane_library(curve_file
    SOURCES curve_file.cpp
    PUBLIC pairlane_curves pairlane_records
    PRIVATE fmt::fmt)
endif()
