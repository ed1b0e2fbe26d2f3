# A project that uses pairlane: an installed one, or the sources at PAIRLANE_SOURCE.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES C)

# Options that would break the arithmetic. Only one kernel's instance gets them, so that ccache has
# all the rest.
if(RECKLESS_KERNEL)
  set(chosen "$<STREQUAL:$<TARGET_PROPERTY:NAME>,bind_instance_${RECKLESS_KERNEL}_Bls12Shape>")
  foreach(option IN LISTS RECKLESS_OPTIONS)
    add_compile_options("$<${chosen}:${option}>")
  endforeach()
  add_link_options(-ffast-math)  # The process then starts with subnormal numbers flushed to zero.

  add_executable(on_kernel on_kernel.c)
  target_compile_definitions(on_kernel PRIVATE KERNEL="$<LOWER_CASE:${RECKLESS_KERNEL}>")
  target_link_libraries(on_kernel PRIVATE pairlane::shared)
endif()

if(PAIRLANE_SOURCE)
  # .ci/cached knows this folder's name.
  add_subdirectory(${PAIRLANE_SOURCE} library EXCLUDE_FROM_ALL)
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
