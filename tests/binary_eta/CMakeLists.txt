pairlane_test(binary_eta
  SOURCES field_test.cpp pairing_test.cpp reference.cpp
  LINK pairlane_eta_kernels PkgConfig::GMP)
