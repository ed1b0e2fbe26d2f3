# Compiler settings that every target shares.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  else()
    string(APPEND CMAKE_CXX_FLAGS " -O2")  # The build type is the enclosing project's to choose.
  endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(CMAKE_CXX_FLAGS_RELEASE "-O2")  # -O3 only grows code.

# No flag of the user's may change a verdict. These follow CXXFLAGS and an enclosing project's
# options, and so undo them. base/compiler_checks.h refuses what they cannot undo.
set(overrides
  -fno-fast-math -ffp-contract=off  # Kernels do exact integer arithmetic in doubles.
  -fsigned-char -fno-short-enums -fthreadsafe-statics
  # objcopy hides the static library's symbols, and needs machine code. Also, the general engine
  # holds as plain words what the kernels read as their own types.
  -fno-lto
  -UNDEBUG)  # Assertions guard invariants outside the inner loops, so releases keep them.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND overrides -fno-single-precision-constant -fno-allow-store-data-races)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND overrides -mfpmath=sse -masm=att)
endif()
# As one group, since CMake drops an option that it has seen before.
list(JOIN overrides " " overrides)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:${overrides}>")

include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-Wall -Wextra -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  # It suspects every function that takes a temporary and returns a reference.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  add_compile_options(-Wno-psabi)  # Notes, pages long, on how g++ 9 passed a pair of vectors.
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # It then seldom stops to collect garbage, which takes up to a tenth of its time.
  add_compile_options(--param=ggc-min-heapsize=524288)
endif()
if(PAIRLANE_WERROR)
  add_compile_options(-Werror)
endif()
if(PAIRLANE_SANITIZE)
  add_compile_options(-fsanitize=${PAIRLANE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${PAIRLANE_SANITIZE})
  if(PAIRLANE_SANITIZE MATCHES undefined AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ tests a thread-local's address by the flags of an add, which the linker turns into a lea,
    # so the pool's lists pass for null. A real access through null still crashes.
    add_compile_options(-fno-sanitize=null)
  endif()
endif()

# Most of a small file's compile time goes to the standard headers. So the files of a target are
# compiled together, and their private names must differ. Files with options of their own stay apart.
function(pairlane_compile_together target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PAIRLANE_UNITY} UNITY_BUILD_BATCH_SIZE 16)
  # g++ takes the included files for headers.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# pairlane_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...]) makes the layer pairlane_NAME.
function(pairlane_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(pairlane_${name} STATIC ${arg_SOURCES})
  target_link_libraries(pairlane_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  pairlane_compile_together(pairlane_${name})
endfunction()
