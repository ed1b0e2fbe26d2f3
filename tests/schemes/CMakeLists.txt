pairlane_test(schemes
  SOURCES batch_test.cpp entropy_test.cpp kzg_test.cpp
    late_tests_test.cpp membership_test.cpp hash_to_bn254_test.cpp
    other_schemes_test.cpp points_test.cpp rules_test.cpp
    call_test.cpp
  LINK pairlane_catalogue pairlane_model pairlane_reference PkgConfig::CRYPTOPP)
