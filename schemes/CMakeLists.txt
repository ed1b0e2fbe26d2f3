pkg_search_module(CRYPTOPP REQUIRED IMPORTED_TARGET GLOBAL libcrypto++ libcryptopp cryptopp)

# Loading the shared Crypto++ takes as long as thirty verifications. A target that sets the property
# PAIRLANE_STATIC_CRYPTOPP gets the few parts that we use from its archive, if there is one.
find_library(CRYPTOPP_ARCHIVE libcryptopp.a HINTS ${CRYPTOPP_LIBDIR})
add_library(cryptopp INTERFACE IMPORTED GLOBAL)
if(CRYPTOPP_ARCHIVE)
  target_link_libraries(cryptopp INTERFACE
    $<$<BOOL:$<TARGET_PROPERTY:PAIRLANE_STATIC_CRYPTOPP>>:${CRYPTOPP_ARCHIVE}>)
endif()

pairlane_library(schemes
  SOURCES bls.cpp bls_points.cpp bls_rules.cpp claim.cpp combination.cpp equations.cpp
    hash_to_curve.cpp membership.cpp outcome.cpp pairing.cpp point_codec.cpp sample.cpp
    verifier.cpp weights.cpp
  PUBLIC pairlane_kernels
  PRIVATE pairlane_os cryptopp PkgConfig::CRYPTOPP)

# Key tables. xxHash is used as a header only.
pkg_check_modules(XXHASH REQUIRED libxxhash>=0.8)
target_sources(pairlane_schemes PRIVATE key_table.cpp key_table_add.cpp key_table_file.cpp)
target_include_directories(pairlane_schemes SYSTEM PRIVATE ${XXHASH_INCLUDE_DIRS})

# Eta pairings.
target_sources(pairlane_schemes PRIVATE eta_pairing.cpp)
target_link_libraries(pairlane_schemes PUBLIC pairlane_eta_kernels)

# The schemes beyond BLS signatures.
target_sources(pairlane_schemes PRIVATE deposit.cpp digest.cpp drand.cpp groth16.cpp groth16_key.cpp
  hash_to_bn254.cpp kzg.cpp multiples.cpp precompile.cpp sample_proofs.cpp sample_signed.cpp
  sampling.cpp)
target_link_libraries(pairlane_schemes PRIVATE PkgConfig::GMP)
