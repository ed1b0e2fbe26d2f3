# libpairlane, shared (pairlane::shared) and static (pairlane::static). Each holds every layer below
# the C API, and exports only the functions of pairlane.h.

# The static library passes these on to its users, and imported targets are local to a folder.
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)

add_library(pairlane_capi OBJECT
  boundary.cpp convert.cpp curves.cpp decoded.cpp groups.cpp items.cpp key_table.cpp names.cpp
  points.cpp resident.cpp scheduler.cpp verifier.cpp)
pairlane_compile_together(pairlane_capi)
target_include_directories(pairlane_capi PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(pairlane_capi PRIVATE PAIRLANE_RELEASE="${PROJECT_VERSION}")
target_link_libraries(pairlane_capi
  PRIVATE pairlane_curves pairlane_base pairlane_scheduler ${CMAKE_DL_LIBS})
# GCC does not carry the header's visibility over to definitions in a namespace.
set_target_properties(pairlane_capi PROPERTIES CXX_VISIBILITY_PRESET default)

# Follows what pairlane_capi links, and sorts it into our own archives and others' libraries.
set(archives "")
set(dependencies "")
set(reached pairlane_capi)
set(unvisited pairlane_capi)
while(unvisited)
  list(POP_FRONT unvisited layer)
  get_property(links TARGET ${layer} PROPERTY LINK_LIBRARIES)
  list(FILTER links EXCLUDE REGEX "^::@")  # CMake's own notes about scope.
  list(REMOVE_ITEM links ${reached})
  list(APPEND reached ${links})
  foreach(link IN LISTS links)
    if(link MATCHES "^pairlane_")
      list(APPEND unvisited ${link})
      list(APPEND archives $<TARGET_FILE:${link}>)
    else()
      list(APPEND dependencies ${link})
    endif()
  endforeach()
endwhile()

# The soname never changes, since no function is ever taken away.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(pairlane_shared SHARED $<TARGET_OBJECTS:pairlane_capi>)
target_link_libraries(pairlane_shared PRIVATE pairlane_curves pairlane_scheduler ${CMAKE_DL_LIBS})
target_link_options(pairlane_shared PRIVATE LINKER:--version-script=${exports})
set_target_properties(pairlane_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports})

# An archive cannot hide what its members share, so they are first linked into one object. Its
# section groups are dissolved, or the linker would swap our copies of templates for a program's.
add_custom_command(OUTPUT pairlane.o
  COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o pairlane.o
          $<TARGET_OBJECTS:pairlane_capi> --start-group ${archives} --end-group
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -DOBJECT=pairlane.o
          -P ${CMAKE_CURRENT_SOURCE_DIR}/localize.cmake
  DEPENDS $<TARGET_OBJECTS:pairlane_capi> ${archives} localize.cmake
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(pairlane_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/pairlane.o)
add_dependencies(pairlane_static pairlane_capi pairlane_curves pairlane_scheduler)

# Once installed, it names the same libraries by linker flags, which need no find_package.
list(GET OpenMP_CXX_LIBRARIES 0 openmp_library)
cmake_path(GET openmp_library PARENT_PATH openmp_folder)
set(flags ${OpenMP_CXX_LIB_NAMES} ${CMAKE_DL_LIBS} ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM flags ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(TRANSFORM flags PREPEND -l)
if(NOT openmp_folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
  list(PREPEND flags -L${openmp_folder})
endif()
list(PREPEND flags ${CRYPTOPP_LDFLAGS} ${GMP_LDFLAGS})
set_property(TARGET pairlane_static PROPERTY PAIRLANE_LINK_FLAGS ${flags})
list(APPEND dependencies ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(TRANSFORM dependencies REPLACE ".+" "$<BUILD_INTERFACE:$<LINK_ONLY:\\0>>")
list(TRANSFORM flags REPLACE ".+" "$<INSTALL_INTERFACE:\\0>")
target_link_libraries(pairlane_static INTERFACE ${dependencies} ${flags})

foreach(kind shared static)
  add_library(pairlane::${kind} ALIAS pairlane_${kind})
  target_include_directories(pairlane_${kind} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(pairlane_${kind} PROPERTIES
    OUTPUT_NAME pairlane EXPORT_NAME ${kind} LINKER_LANGUAGE CXX
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
