# Names every missing package at once. Those who build through pip or cargo see little else.

# Lists the package if none of the pkg-config modules that follow is there.
function(pairlane_require package)
  foreach(module IN LISTS ARGN)
    execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --exists ${module} RESULT_VARIABLE absent)
    if(NOT absent)
      return()
    endif()
  endforeach()
  set(missing_packages ${missing_packages} ${package} PARENT_SCOPE)
endfunction()

set(missing_packages "")

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pairlane_require(libgmp-dev gmpxx)
  pairlane_require(libcrypto++-dev libcrypto++ libcryptopp cryptopp)
  pairlane_require(libxxhash-dev "libxxhash >= 0.8")
else()
  list(APPEND missing_packages pkg-config)
endif()

find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT OpenMP_CXX_FOUND)
  string(REGEX MATCH "^[0-9]+" major ${CMAKE_CXX_COMPILER_VERSION})
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    list(APPEND missing_packages libomp-${major}-dev)
  else()
    list(APPEND missing_packages libgcc-${major}-dev)
  endif()
endif()

if(NOT CMAKE_OBJCOPY)
  list(APPEND missing_packages binutils)
endif()

if(PAIRLANE_BUILD_PROGRAM)
  set(program_libraries CLI11 fmt simdjson)
  set(program_packages libcli11-dev libfmt-dev libsimdjson-dev)
  foreach(library package IN ZIP_LISTS program_libraries program_packages)
    find_package(${library} QUIET)
    if(NOT ${library}_FOUND)
      list(APPEND missing_packages ${package})
    endif()
  endforeach()
elseif(PAIRLANE_BUILD_TESTS OR PAIRLANE_BUILD_BENCH)
  message(FATAL_ERROR "The tests and benchmarks need -DPAIRLANE_BUILD_PROGRAM=ON.")
endif()

if(missing_packages)
  list(JOIN missing_packages " " missing_packages)
  message(FATAL_ERROR "pairlane needs packages that are missing. On Debian or Ubuntu, run:\n"
    "    apt-get install ${missing_packages}\n"
    "Elsewhere, install the development packages of the same libraries.")
endif()
