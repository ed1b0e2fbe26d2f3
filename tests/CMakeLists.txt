find_package(GTest REQUIRED)

# pairlane_test(NAME SOURCES ... LINK ...) makes the GoogleTest program NAME_test.
function(pairlane_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_LINK} GTest::gtest_main)
  target_compile_definitions(${name}_test PRIVATE PAIRLANE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The product does the work, so the tests' own code is not worth optimising.
  target_compile_options(${name}_test PRIVATE -O0)
  pairlane_compile_together(${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

# Each layer's tests are in a folder of their own.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
