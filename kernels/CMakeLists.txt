pairlane_instances(instances SOURCE instance.cpp ENTRY bind_instance
  FIELDS ${PAIRLANE_FIELDS} SHAPES ${PAIRLANE_SHAPES})

pairlane_library(kernels
  SOURCES kernel.cpp ${instances}
  PUBLIC pairlane_engine)
