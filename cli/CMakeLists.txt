find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

# What runs for each record.
add_library(pairlane_cli_streams OBJECT
  input.cpp judge.cpp keys.cpp output.cpp pair.cpp progress.cpp report.cpp sample.cpp verify.cpp
  call.cpp failures.cpp verify_summary.cpp)
target_link_libraries(pairlane_cli_streams PRIVATE pairlane_records pairlane_scheduler fmt::fmt)
pairlane_compile_together(pairlane_cli_streams)

# The rest runs once, and with CLI11 it is slow to optimise.
pairlane_library(cli
  SOURCES bench.cpp command_line.cpp curve.cpp curve_text.cpp info.cpp pins.cpp service.cpp
    $<TARGET_OBJECTS:pairlane_cli_streams>
  PUBLIC pairlane_records pairlane_scheduler
  PRIVATE pairlane_bench pairlane_curve_file CLI11::CLI11 fmt::fmt)
target_compile_options(pairlane_cli PRIVATE -O1)
target_compile_definitions(pairlane_cli PRIVATE PAIRLANE_VERSION="${PROJECT_VERSION}"
  PAIRLANE_HAS_SERVICE=$<IF:$<BOOL:${PAIRLANE_SERVICE}>,true,false>
  PAIRLANE_HAS_NATS=$<IF:$<AND:$<BOOL:${PAIRLANE_SERVICE}>,$<BOOL:${NATS_FOUND}>>,true,false>)
if(PAIRLANE_SERVICE)
  target_link_libraries(pairlane_cli PRIVATE pairlane_service)
endif()

add_executable(pairlane_program main.cpp)
target_link_libraries(pairlane_program PRIVATE pairlane_cli)
set_target_properties(pairlane_program PROPERTIES
  OUTPUT_NAME pairlane
  PAIRLANE_STATIC_CRYPTOPP ON
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS pairlane_program)
