find_package(GTest REQUIRED)

# What the tests start as the program. An emulated process hands the files that it starts to the
# host's kernel, so there it is a script that starts the emulator again.
set(program_under_test $<TARGET_FILE:pairlane_program>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/pairlane-emulated
    CONTENT "#!/bin/sh\nexec '${emulator}' '${program_under_test}' \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(program_under_test ${PROJECT_BINARY_DIR}/pairlane-emulated)
endif()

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

# The model of AVX-512 is too slow to run under an emulator, so it need only link.
if(CMAKE_CROSSCOMPILING_EMULATOR)
  get_directory_property(models DIRECTORY ../dispatch BUILDSYSTEM_TARGETS)
  get_directory_property(probes DIRECTORY engine BUILDSYSTEM_TARGETS)
  list(APPEND models ${probes})
  list(FILTER models INCLUDE REGEX "Avx512Model|^general_8$")
  set_property(TARGET ${models} APPEND PROPERTY COMPILE_OPTIONS -O0)
endif()
