find_package(fmt REQUIRED)

# The commit's name is written again when the checkout moves, or the measured code is rebuilt.
set(head_log "")
if(EXISTS ${PROJECT_SOURCE_DIR}/.git)
  execute_process(COMMAND git -C ${PROJECT_SOURCE_DIR} rev-parse --absolute-git-dir
    OUTPUT_VARIABLE git_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(EXISTS ${git_folder}/logs/HEAD)
    set(head_log ${git_folder}/logs/HEAD)
  endif()
endif()
add_custom_command(OUTPUT commit.cpp
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=commit.cpp
    -P ${CMAKE_CURRENT_SOURCE_DIR}/commit.cmake
  DEPENDS commit.cmake ${head_log} pairlane_engine pairlane_dispatch pairlane_groups pairlane_verify
    pairlane_schemes pairlane_records pairlane_scheduler VERBATIM)

# What `pairlane bench` runs. Only the workloads are timed; the rest compiles faster at -O1, and as
# one file.
add_library(pairlane_workloads OBJECT
  workloads/eta.cpp workloads/multi_scalar.cpp workloads/prime.cpp workloads/verification.cpp)
target_link_libraries(pairlane_workloads PRIVATE pairlane_records)
pairlane_compile_together(pairlane_workloads)

pairlane_library(bench
  SOURCES
    coprocessor/datapath.cpp coprocessor/machine.cpp coprocessor/microcode.cpp
    coprocessor/pairing.cpp coprocessor/schedule.cpp coprocessor/tables.cpp coprocessor/tower.cpp
    papers/counts.cpp papers/timings.cpp
    report/page.cpp report/plot.cpp report/rows.cpp report/table.cpp
    study/bhattacharya.cpp study/findings.cpp study/plan.cpp study/sections.cpp
    case.cpp host.cpp instruments.cpp runner.cpp selection.cpp workloads/catalogue.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp $<TARGET_OBJECTS:pairlane_workloads>
  PUBLIC pairlane_curves pairlane_records pairlane_scheduler
  PRIVATE fmt::fmt)
target_compile_options(pairlane_bench PRIVATE -O1)
set_target_properties(pairlane_bench PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/commit.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The kernels of every architecture, where dispatch/table.h has only this build's.
file(STRINGS ${PROJECT_SOURCE_DIR}/dispatch/table.cmake rows REGEX "^pairlane_kernel.[^ ]+ ON ")
list(TRANSFORM rows REPLACE "^pairlane_kernel.([^ ]+) .*" "\"\\1\"")
list(TRANSFORM rows TOLOWER)
list(JOIN rows , kernel_names)
target_compile_definitions(pairlane_bench PRIVATE PAIRLANE_KERNEL_NAMES=${kernel_names})

# Figures from such a build say so.
set(unusual_build "$<$<NOT:$<CONFIG:Release>>:$<CONFIG>> ${PAIRLANE_SANITIZE}")
target_compile_definitions(pairlane_bench PRIVATE
  PAIRLANE_VERSION="${PROJECT_VERSION}" "PAIRLANE_UNUSUAL_BUILD=\"${unusual_build}\"")

# For bench/figures.
add_executable(urgency EXCLUDE_FROM_ALL urgency.cpp)
target_link_libraries(urgency PRIVATE pairlane_scheduler pairlane_catalogue fmt::fmt)

if(NOT PAIRLANE_BUILD_BENCH)
  return()
endif()

find_package(benchmark REQUIRED)

add_executable(stages stages.cpp)
target_link_libraries(stages PRIVATE pairlane_bench benchmark::benchmark)

add_executable(operation_counts operation_counts.cpp)
target_link_libraries(operation_counts PRIVATE pairlane_bench pairlane_model)
