pkg_search_module(CRYPTOPP REQUIRED IMPORTED_TARGET GLOBAL libcrypto++ libcryptopp cryptopp)

pairlane_library(schemes
  SOURCES bls.cpp bls_points.cpp bls_rules.cpp claim.cpp combination.cpp equations.cpp
    hash_to_curve.cpp outcome.cpp pairing.cpp point_codec.cpp sample.cpp verifier.cpp weights.cpp
  PUBLIC pairlane_kernels
  PRIVATE PkgConfig::CRYPTOPP)

# Key tables. xxHash is used as a header only.
pkg_check_modules(XXHASH REQUIRED libxxhash>=0.8)
target_sources(pairlane_schemes PRIVATE key_table.cpp key_table_add.cpp key_table_file.cpp)
target_include_directories(pairlane_schemes SYSTEM PRIVATE ${XXHASH_INCLUDE_DIRS})
