pkg_search_module(CRYPTOPP REQUIRED IMPORTED_TARGET GLOBAL libcrypto++ libcryptopp cryptopp)
pkg_check_modules(XXHASH REQUIRED libxxhash>=0.8)

# Loading the shared Crypto++ takes as long as thirty verifications. A target that sets the property
# PAIRLANE_STATIC_CRYPTOPP gets the few parts that we use from its archive, if there is one.
find_library(CRYPTOPP_ARCHIVE libcryptopp.a HINTS ${CRYPTOPP_LIBDIR})
add_library(cryptopp INTERFACE IMPORTED GLOBAL)
if(CRYPTOPP_ARCHIVE)
  target_link_libraries(cryptopp INTERFACE
    $<$<BOOL:$<TARGET_PROPERTY:PAIRLANE_STATIC_CRYPTOPP>>:${CRYPTOPP_ARCHIVE}>)
endif()

pairlane_library(schemes
  SOURCES
    bls.cpp bls_points.cpp bls_rules.cpp claim.cpp combination.cpp deposit.cpp digest.cpp drand.cpp
    equations.cpp eta_pairing.cpp groth16.cpp groth16_key.cpp hash_to_bn254.cpp hash_to_curve.cpp
    key_table.cpp key_table_add.cpp key_table_file.cpp kzg.cpp membership.cpp multiples.cpp
    outcome.cpp pairing.cpp point_codec.cpp precompile.cpp sample.cpp sample_proofs.cpp
    sample_signed.cpp sampling.cpp verifier.cpp weights.cpp
  PUBLIC pairlane_eta_kernels pairlane_kernels
  PRIVATE pairlane_os cryptopp PkgConfig::CRYPTOPP PkgConfig::GMP)
# xxHash is used as a header only.
target_include_directories(pairlane_schemes SYSTEM PRIVATE ${XXHASH_INCLUDE_DIRS})
