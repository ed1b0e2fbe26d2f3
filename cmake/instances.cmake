# Compiles one source file for several field types and shapes, each with its own instruction set.

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ would reorder interleaved multiply-add chains into one chain after another, and would pack
  # the words of a carry chain into vectors.
  set(PAIRLANE_INSTANCE_FLAGS -fno-tree-ter -fno-tree-vectorize)
else()
  # clang's `flatten` reaches only one level down, and its scheduler spills what the source's order
  # keeps in registers.
  set(PAIRLANE_INSTANCE_FLAGS "SHELL:-mllvm -inline-threshold=2000" -fno-slp-vectorize
    "SHELL:-mllvm -enable-misched=false")
endif()

# Sanitizers multiply an instance's compile time. These cover the engine's text, each kind of field
# and each machine. They run far slower, so none is one that `auto` picks for BLS12-381.
if(NOT DEFINED PAIRLANE_SANITIZED_INSTANCES)
  set(PAIRLANE_SANITIZED_INSTANCES
    bind_instance_Sse2_Bls12Shape general_1 make_arithmetic_Scalar_AnyBnShape
    make_machine_Avx512_AnyBnShape eta_instance_Avx2 eta_instance_Avx2Clmul)
endif()
set(PAIRLANE_INSTANCES_FROM "" CACHE PATH "A finished build, whose instances a sanitized one takes")

# pairlane_instance(OUT TARGET SOURCE FEATURES) makes TARGET, and sets OUT to its object. No flag
# enables the FEATURES: they hold only in the region that dispatch/begin_region.h opens.
function(pairlane_instance out target source features)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${source})
  if(features)
    target_compile_definitions(${target} PRIVATE PAIRLANE_TARGET="${features}" PAIRLANE_REGION=${target})
  endif()
  set(${out} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
  if(PAIRLANE_SANITIZE AND NOT (PAIRLANE_SANITIZE MATCHES "address|undefined"
      AND target IN_LIST PAIRLANE_SANITIZED_INSTANCES))
    target_compile_options(${target} PRIVATE -fno-sanitize=all -g0)
    if(PAIRLANE_INSTANCES_FROM)
      file(RELATIVE_PATH folder ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR})
      set(${out} ${PAIRLANE_INSTANCES_FROM}/${folder}/CMakeFiles/${target}.dir/${source}.o PARENT_SCOPE)
    endif()
  endif()
endfunction()

# pairlane_instances(OUT SOURCE file ENTRY function FIELDS ... [SHAPES ...]) sets OUT to the objects.
function(pairlane_instances out)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE;ENTRY" "FIELDS;SHAPES")
  set(objects)
  foreach(fields IN LISTS arg_FIELDS)
    set(shapes ${arg_SHAPES})
    if(NOT shapes)
      set(shapes ${PAIRLANE_SHAPES_${fields}})
    endif()
    foreach(shape IN LISTS shapes)
      set(target ${arg_ENTRY}_${fields}_${shape})
      pairlane_instance(object ${target} ${arg_SOURCE} "${PAIRLANE_FEATURES_${fields}}")
      target_compile_options(${target} PRIVATE ${PAIRLANE_FLAGS_${fields}} ${PAIRLANE_INSTANCE_FLAGS})
      target_compile_definitions(${target} PRIVATE
        PAIRLANE_FIELD_HEADER="${PAIRLANE_HEADER_${fields}}"
        PAIRLANE_FIELDS=${fields} PAIRLANE_SHAPE=${shape})
      list(APPEND objects ${object})
    endforeach()
  endforeach()
  set(${out} ${objects} PARENT_SCOPE)
endfunction()

# pairlane_general_instances(OUT SOURCE file ENTRY name LANES ...) does the same for baseline code
# that knows only the number of lanes.
function(pairlane_general_instances out)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE;ENTRY" LANES)
  set(objects)
  foreach(lanes IN LISTS arg_LANES)
    pairlane_instance(object ${arg_ENTRY}_${lanes} ${arg_SOURCE} "")
    # Pointers that it packed into vectors would stall the routines that read them.
    target_compile_options(${arg_ENTRY}_${lanes} PRIVATE -fno-tree-vectorize)
    # It only makes calls, and with 2 or 4 lanes each of those takes long.
    if(lanes MATCHES "2|4" OR NOT arg_ENTRY STREQUAL general)
      target_compile_options(${arg_ENTRY}_${lanes} PRIVATE -O1)
    endif()
    target_compile_definitions(${arg_ENTRY}_${lanes} PRIVATE PAIRLANE_LANES=${lanes})
    list(APPEND objects ${object})
  endforeach()
  set(${out} ${objects} PARENT_SCOPE)
endfunction()
