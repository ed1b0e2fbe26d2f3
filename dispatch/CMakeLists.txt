pairlane_instances(instances SOURCE instance.cpp ENTRY bind_instance
  FIELDS ${PAIRLANE_FIELDS})
pairlane_instances(machines SOURCE machines.cpp ENTRY make_machine
  FIELDS ${PAIRLANE_FIELDS} SHAPES AnyBnShape)
pairlane_instances(arithmetic SOURCE arithmetic.cpp ENTRY make_arithmetic
  FIELDS ${PAIRLANE_FIELDS} SHAPES AnyBnShape)
pairlane_instances(scalars SOURCE scalars.cpp ENTRY make_scalars
  FIELDS ${PAIRLANE_FIELDS} SHAPES ScalarShape)
pairlane_instances(running_sum SOURCE running_sum.cpp ENTRY running_sum
  FIELDS Scalar SHAPES Bls12Shape)
pairlane_general_instances(general SOURCE general.cpp ENTRY general LANES ${PAIRLANE_LANE_COUNTS})

pairlane_library(dispatch
  SOURCES automatic.cpp catalogue.cpp kernel.cpp ${instances} ${machines} ${arithmetic} ${scalars}
    ${general} ${running_sum}
  PUBLIC pairlane_kernels)
pairlane_library(eta_kernels SOURCES eta_kernel.cpp PUBLIC pairlane_binary_eta PRIVATE pairlane_base)
target_include_directories(pairlane_dispatch PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_include_directories(pairlane_eta_kernels PRIVATE ${PROJECT_BINARY_DIR}/generated)
include(${PROJECT_SOURCE_DIR}/cmake/eta_instances.cmake)

if(PAIRLANE_BUILD_TESTS OR PAIRLANE_BUILD_BENCH)
  pairlane_instances(model_instances SOURCE instance.cpp ENTRY bind_instance
    FIELDS Avx512Model)
  pairlane_instances(model_machines SOURCE machines.cpp ENTRY make_machine
    FIELDS Avx512Model SHAPES AnyBnShape)
  pairlane_instances(model_arithmetic SOURCE arithmetic.cpp ENTRY make_arithmetic
    FIELDS Avx512Model PortableScalar SHAPES AnyBnShape)
  pairlane_instances(model_scalars SOURCE scalars.cpp ENTRY make_scalars
    FIELDS Avx512Model SHAPES ScalarShape)
  if(NOT 8 IN_LIST PAIRLANE_LANE_COUNTS)
    pairlane_general_instances(model_general SOURCE general.cpp ENTRY general LANES 8)
  endif()
  pairlane_library(model
    SOURCES ${model_instances} ${model_machines} ${model_arithmetic} ${model_scalars}
      ${model_general}
    PUBLIC pairlane_dispatch pairlane_model_lanes)
  set_target_properties(pairlane_model PROPERTIES LINKER_LANGUAGE CXX)
endif()
