pairlane_instances(instances SOURCE instance.cpp ENTRY bind_instance
  FIELDS ${PAIRLANE_FIELDS})

pairlane_library(kernels
  SOURCES kernel.cpp scalar/routines.cpp ${instances}
  PUBLIC pairlane_engine)

if(PAIRLANE_BUILD_TESTS OR PAIRLANE_BUILD_BENCH)
  pairlane_instances(model_instances SOURCE instance.cpp ENTRY bind_instance
    FIELDS Avx512Model)
  pairlane_library(model
    SOURCES avx512/model.cpp ${model_instances}
    PUBLIC pairlane_kernels)
endif()
set_source_files_properties(scalar/routines.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
