find_package(benchmark REQUIRED)

add_executable(stages stages.cpp)
target_link_libraries(stages PRIVATE pairlane_schemes benchmark::benchmark)

add_executable(operation_counts operation_counts.cpp)
target_link_libraries(operation_counts PRIVATE pairlane_schemes pairlane_model)

add_executable(curve_table curve_table.cpp)
target_link_libraries(curve_table PRIVATE pairlane_schemes)

add_executable(overheads overheads.cpp)
target_link_libraries(overheads PRIVATE pairlane_scheduler benchmark::benchmark)
