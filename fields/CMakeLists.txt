find_package(fmt REQUIRED)

pairlane_library(fields
  SOURCES field_name.cpp fields.cpp text.cpp
  PUBLIC pairlane_base
  PRIVATE fmt::fmt)
target_include_directories(pairlane_fields SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
# For hex. g++ 11 does not vectorise at -O2.
target_compile_options(pairlane_fields PRIVATE -ftree-vectorize)
