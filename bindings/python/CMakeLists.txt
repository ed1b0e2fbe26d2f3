# The native half of the Python package, which pyproject.toml builds. It holds the whole library.
cmake_minimum_required(VERSION 3.22)
project(pairlane_python LANGUAGES C CXX)

find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "pairlane needs Python's headers. On Debian or Ubuntu, run:\n"
    "    apt-get install python3-dev")
endif()
find_package(nanobind CONFIG REQUIRED)

if(PAIRLANE_USE_INSTALLED)
  find_package(pairlane REQUIRED)
else()
  add_subdirectory(../.. library EXCLUDE_FROM_ALL)
endif()

nanobind_add_module(_native NB_SUPPRESS_WARNINGS
  native/boundary.cpp native/decoded.cpp native/groups.cpp native/inputs.cpp native/items.cpp
  native/key_table.cpp native/module.cpp native/scheduler.cpp native/verifier.cpp)
# Most of each file's compile time goes to the headers.
set_target_properties(_native PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_features(_native PRIVATE cxx_std_20)
target_compile_options(_native PRIVATE -Wall -Wextra -Wshadow $<$<BOOL:${PAIRLANE_WERROR}>:-Werror>
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_link_libraries(_native PRIVATE pairlane::static)
# The C API stays inside, so that another copy of it in the process cannot take its place.
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS _native LIBRARY DESTINATION pairlane)
