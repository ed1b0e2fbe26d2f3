pairlane_test(bench
  SOURCES coprocessor_test.cpp report_test.cpp runner_test.cpp workload_test.cpp
  LINK pairlane_bench)

# The commands, the page in a browser, and the contributors' tools. Debian's Selenium is installed
# for the system's Python, so that one comes first.
find_program(PAIRLANE_BENCH_PYTHON python3 HINTS /usr/bin)
if(PAIRLANE_BENCH_PYTHON AND NOT CMAKE_CROSSCOMPILING)
  foreach(suite command figures page tools)
    add_test(NAME bench_${suite}
      COMMAND ${PAIRLANE_BENCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
    set_tests_properties(bench_${suite} PROPERTIES
      ENVIRONMENT PAIRLANE_PROGRAM=$<TARGET_FILE:pairlane_program> SKIP_RETURN_CODE 77)
  endforeach()
endif()
