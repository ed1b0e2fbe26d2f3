cmake_minimum_required(VERSION 3.22)
project(pairlane VERSION 0.1.0 DESCRIPTION "Batch pairings in SIMD lanes" LANGUAGES C CXX)

option(PAIRLANE_BUILD_PROGRAM "Build the program beside the library" ${PROJECT_IS_TOP_LEVEL})
option(PAIRLANE_INSTALL "Add the rules that install and package" ${PROJECT_IS_TOP_LEVEL})
option(PAIRLANE_BUILD_TESTS "Build the tests and examples" OFF)
option(PAIRLANE_BUILD_BENCH "Build the developers' benchmarks" OFF)
option(PAIRLANE_WERROR "Treat compiler warnings as errors" OFF)
set(PAIRLANE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

include(cmake/settings.cmake)
include(cmake/requirements.cmake)
include(cmake/instances.cmake)

add_subdirectory(engine)
add_subdirectory(kernels)
add_subdirectory(schemes)
add_subdirectory(scheduler)
add_subdirectory(curves)
add_subdirectory(capi)

if(PAIRLANE_BUILD_PROGRAM)
  add_subdirectory(records)
  add_subdirectory(cli)
endif()

if(PAIRLANE_INSTALL)
  add_subdirectory(packaging)
endif()

if(PAIRLANE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()

if(PAIRLANE_BUILD_BENCH)
  add_subdirectory(bench)
endif()
