pkg_check_modules(XXHASH REQUIRED libxxhash>=0.8)

pairlane_library(groups
  SOURCES
    bls_points.cpp decoded.cpp elements.cpp hash_to_bn254.cpp hash_to_curve.cpp key_table.cpp
    key_table_file.cpp membership.cpp multi_scalar_request.cpp point_codec.cpp weights.cpp
  PUBLIC pairlane_dispatch)
# xxHash is used as a header only.
target_include_directories(pairlane_groups SYSTEM PRIVATE ${XXHASH_INCLUDE_DIRS})
