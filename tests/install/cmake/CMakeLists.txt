# A project that uses pairlane: an installed one, or the sources at PAIRLANE_SOURCE.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES C)

if(PAIRLANE_SOURCE)
  add_subdirectory(${PAIRLANE_SOURCE} pairlane EXCLUDE_FROM_ALL)
  if(CMAKE_BUILD_TYPE)
    message(FATAL_ERROR "pairlane has set this project's build type")
  endif()
else()
  find_package(pairlane 0.1 REQUIRED)
endif()

foreach(kind shared static)
  add_executable(on_${kind} ../../../examples/verify.c)
  target_link_libraries(on_${kind} PRIVATE pairlane::${kind})
endforeach()
