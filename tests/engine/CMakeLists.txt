find_package(simdjson REQUIRED)

set(PAIRLANE_SHAPES_Neon Bls12Shape)
set(probed ${PAIRLANE_FIELDS} Avx512Model Neon)
if(Avx512f IN_LIST probed)
  list(APPEND probed Avx512fSimde)
endif()
set(lane_counts ${PAIRLANE_LANE_COUNTS} 8)
list(REMOVE_DUPLICATES probed)
list(REMOVE_DUPLICATES lane_counts)
pairlane_instances(probes SOURCE probe.cpp ENTRY make_probe FIELDS ${probed})
pairlane_general_instances(general_probes SOURCE general_probe.cpp ENTRY probe LANES ${lane_counts})
pairlane_library(probes SOURCES ${probes} ${general_probes} PUBLIC pairlane_model)
set_target_properties(pairlane_probes PROPERTIES LINKER_LANGUAGE CXX)

pairlane_library(reference SOURCES reference.cpp PUBLIC pairlane_engine PkgConfig::GMP)

pairlane_test(field
  SOURCES field_test.cpp integers_test.cpp
  LINK pairlane_probes pairlane_reference)

# Unlike the others, it computes much by itself. It is also the longest, and so starts first.
target_compile_options(field_test PRIVATE -O1)
set_tests_properties(field PROPERTIES COST 100)

pairlane_test(engine
  SOURCES group_test.cpp pairing_test.cpp point_test.cpp product_test.cpp scalars_test.cpp
  LINK pairlane_model pairlane_reference simdjson::simdjson)

# Unless the user's own flags put AVX everywhere.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__AVX__ "" PAIRLANE_BASELINE_HAS_AVX)
if(NOT PAIRLANE_FIELDS STREQUAL Scalar AND NOT PAIRLANE_BASELINE_HAS_AVX)
  add_test(NAME isolation COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/isolation.sh ${CMAKE_OBJDUMP}
    $<TARGET_FILE:pairlane_dispatch> $<TARGET_FILE:pairlane_eta_kernels> $<TARGET_FILE:pairlane_probes>)
endif()
