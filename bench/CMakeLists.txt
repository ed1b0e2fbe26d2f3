find_package(fmt REQUIRED)

# What `pairlane bench` runs.
pairlane_library(bench
  SOURCES
    coprocessor/datapath.cpp coprocessor/machine.cpp coprocessor/microcode.cpp
    coprocessor/pairing.cpp coprocessor/schedule.cpp coprocessor/tables.cpp coprocessor/tower.cpp
    report/table.cpp
  PUBLIC pairlane_curves pairlane_records pairlane_scheduler
  PRIVATE fmt::fmt)
# None of this is inside a timed loop, and it compiles in two thirds of the time.
target_compile_options(pairlane_bench PRIVATE -O1)

if(NOT PAIRLANE_BUILD_BENCH)
  return()
endif()

find_package(benchmark REQUIRED)

add_executable(stages stages.cpp)
target_link_libraries(stages PRIVATE pairlane_schemes benchmark::benchmark)

add_executable(operation_counts operation_counts.cpp)
target_link_libraries(operation_counts PRIVATE pairlane_schemes pairlane_model)

add_executable(curve_table curve_table.cpp)
target_link_libraries(curve_table PRIVATE pairlane_schemes)

add_executable(eta_tables eta_tables.cpp)
target_link_libraries(eta_tables PRIVATE pairlane_eta_kernels fmt::fmt)

add_executable(overheads overheads.cpp)
target_link_libraries(overheads PRIVATE pairlane_scheduler benchmark::benchmark)
