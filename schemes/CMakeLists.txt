pairlane_library(schemes
  SOURCES claim.cpp outcome.cpp
  PUBLIC pairlane_engine)
