pairlane_library(eta_reference
  SOURCES reference.cpp wide_model.cpp
  PUBLIC pairlane_eta_kernels PkgConfig::GMP)
target_compile_definitions(pairlane_eta_reference PRIVATE PAIRLANE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The model's vectors never leave its file, so it does not matter how they are passed.
set_source_files_properties(wide_model.cpp PROPERTIES COMPILE_OPTIONS "-Wno-psabi;-O0")

pairlane_test(binary_eta
  SOURCES field_test.cpp pairing_test.cpp
  LINK pairlane_eta_reference)
