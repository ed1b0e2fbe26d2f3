if(NOT PAIRLANE_SERVICE)
  foreach(command serve worker submit)
    add_test(NAME ${command}_is_left_out COMMAND pairlane_program ${command})
    set_tests_properties(${command}_is_left_out PROPERTIES
      ENVIRONMENT PAIRLANE_NATS=nats://127.0.0.1:1
      PASS_REGULAR_EXPRESSION "${command} was left out of this build")
  endforeach()
  return()
endif()

add_library(service_harness STATIC ../cli/program.cpp http_client.cpp process.cpp)
pairlane_compile_together(service_harness)
target_compile_options(service_harness PRIVATE -O0)
target_link_libraries(service_harness PUBLIC pairlane_service GTest::gtest)
target_include_directories(service_harness SYSTEM PUBLIC ${NATS_INCLUDE_DIRS})
target_compile_definitions(service_harness
  PUBLIC PAIRLANE_PROGRAM="${program_under_test}"
  PRIVATE PAIRLANE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(service_harness pairlane_program)

pairlane_test(server
  SOURCES connection_test.cpp limits_test.cpp openapi_test.cpp operation_test.cpp routes_test.cpp
  LINK service_harness)
string(LENGTH "${PAIRLANE_SANITIZE}" sanitizers_named)
set_source_files_properties(limits_test.cpp queue_test.cpp PROPERTIES
  COMPILE_DEFINITIONS PAIRLANE_SANITIZED=$<BOOL:${sanitizers_named}>)
pairlane_test(queue SOURCES job_test.cpp queue_test.cpp tls_test.cpp LINK service_harness)

# It needs tests/service/requirements.txt in the python3 that is first on the path.
find_program(PYTHON_PROGRAM python3)
if(PYTHON_PROGRAM)
  add_test(NAME generated_client
    COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/generated_client.py ${program_under_test})
  set_tests_properties(generated_client PROPERTIES SKIP_RETURN_CODE 77)
endif()

add_test(NAME units COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/units
  -P ${CMAKE_CURRENT_SOURCE_DIR}/units_test.cmake)
