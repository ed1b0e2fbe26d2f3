pairlane_test(binary_eta
  SOURCES field_test.cpp pairing_test.cpp reference.cpp wide_model.cpp
  LINK pairlane_eta_kernels PkgConfig::GMP)
# The model's vectors never leave its file, so it does not matter how they are passed.
set_source_files_properties(wide_model.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
