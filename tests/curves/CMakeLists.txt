pairlane_test(curves
  SOURCES derive_test.cpp file_test.cpp
  LINK pairlane_curve_file)
