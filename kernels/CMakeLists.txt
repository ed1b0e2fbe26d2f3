pairlane_instances(instances SOURCE instance.cpp ENTRY bind_instance
  FIELDS ${PAIRLANE_FIELDS})
pairlane_instances(machines SOURCE machines.cpp ENTRY make_machine
  FIELDS ${PAIRLANE_FIELDS} SHAPES AnyBnShape)

pairlane_library(kernels
  SOURCES automatic.cpp catalogue.cpp kernel.cpp scalar/routines.cpp ${instances} ${machines}
  PUBLIC pairlane_horizontal)

if(PAIRLANE_BUILD_TESTS OR PAIRLANE_BUILD_BENCH)
  pairlane_instances(model_instances SOURCE instance.cpp ENTRY bind_instance
    FIELDS Avx512Model)
  pairlane_instances(model_machines SOURCE machines.cpp ENTRY make_machine
    FIELDS Avx512Model SHAPES AnyBnShape)
  pairlane_library(model
    SOURCES avx512/model.cpp ${model_instances} ${model_machines}
    PUBLIC pairlane_kernels)
endif()
set_source_files_properties(scalar/routines.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
