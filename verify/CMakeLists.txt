pairlane_library(verify
  SOURCES combination.cpp equations.cpp late_tests.cpp merged_terms.cpp
  PUBLIC pairlane_groups)
