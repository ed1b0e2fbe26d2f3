# Reads dispatch/table.cmake. For C++, it writes dispatch/table.h. For the instances, it sets the
# lists PAIRLANE_FIELDS, PAIRLANE_LANE_COUNTS and PAIRLANE_ETA_INSTANCES, and for each row variables
# that end in its name.

string(REPLACE AMD64 x86_64 processor ${CMAKE_SYSTEM_PROCESSOR})
string(REPLACE arm64 aarch64 processor ${processor})

# Sets `features` as a target attribute spells them, and `runs_here` to a C++ function that asks the
# CPU for the same.
function(pairlane_features)
  set(features "")
  set(test true)
  foreach(feature IN LISTS ARGN)
    if(feature STREQUAL pmull)
      list(APPEND features +crypto)
      string(APPEND test " && os::cpu_has_pmull()")
    else()
      list(APPEND features ${feature})
      # This includes that the operating system saves the registers.
      string(APPEND test " && __builtin_cpu_supports(\"${feature}\")")
    endif()
  endforeach()
  string(REPLACE "true && " "" test ${test})
  list(JOIN features , features)
  set(features ${features} PARENT_SCOPE)
  set(runs_here "[]() -> bool { return ${test}; }" PARENT_SCOPE)
endfunction()

set(layout_Horizontal kLimbs)
set(layout_Rns kResidues)

macro(pairlane_kernel name)
  cmake_parse_arguments(row "" "ON;HEADER;LANES;NEEDS;ABOUT" "FEATURES;OPTIONS;SHAPES;MODES" ${ARGN})
  string(REGEX REPLACE "(.)([A-Z])" "\\1-\\2" kernel ${name})
  string(TOLOWER ${kernel} kernel)
  if(NOT row_HEADER)
    set(row_HEADER ${kernel}/fields.h)
  endif()
  pairlane_features(${row_FEATURES})
  set(PAIRLANE_HEADER_${name} kernels/${row_HEADER})
  set(PAIRLANE_FLAGS_${name} ${row_OPTIONS})
  set(PAIRLANE_FEATURES_${name} ${features})
  set(PAIRLANE_SHAPES_${name} ${row_SHAPES})
  string(APPEND names "namespace fields { struct ${name}; }\n")

  if(NOT row_ON OR row_ON MATCHES "any|${processor}")
    set(shapes ${row_LANES} ${row_SHAPES})
    list(JOIN shapes ", " shapes)
    string(APPEND kernels "
inline constexpr Kernel k${name} = {\"${kernel}\", \"${row_ABOUT}\", \"${row_NEEDS}\", ${row_LANES},
    ${runs_here}, bind_among<fields::${name}, ${shapes}>, make_scalars<fields::${name}>,
    Mode::kVertical};\n")
    foreach(mode IN LISTS row_MODES)
      string(APPEND kernels "inline constexpr Kernel k${name}${mode} =
    variant(k${name}, Mode::k${mode}, bind_machine<fields::${name}, Layout::${layout_${mode}}>);\n")
    endforeach()
  endif()
  if(row_ON MATCHES "any|${processor}")
    list(APPEND PAIRLANE_FIELDS ${name})
    list(APPEND PAIRLANE_LANE_COUNTS ${row_LANES})
    foreach(mode "" ${row_MODES})
      string(APPEND in_named_modes "&k${name}${mode}, ")
    endforeach()
  endif()
endmacro()

macro(pairlane_eta_kernel name)
  cmake_parse_arguments(row "" "ON;NEEDS;AMENDS;MULTIPLIER" "FEATURES;COSTS" ${ARGN})
  if(row_ON MATCHES "any|${processor}")
    set(clmul fill_eta_routines<eta_instances::${name}>)
    if(NOT row_AMENDS)
      set(row_AMENDS ${name})
      set(row_MULTIPLIER comb)
      set(clmul nullptr)
      set(features_${name} ${row_FEATURES})
    else()
      list(PREPEND row_FEATURES ${features_${row_AMENDS}})
    endif()
    string(TOLOWER ${row_AMENDS} kernel)
    pairlane_features(${row_FEATURES})
    list(APPEND PAIRLANE_ETA_INSTANCES ${name})
    set(PAIRLANE_ETA_KERNEL_${name} ${kernel})
    set(PAIRLANE_ETA_MULTIPLIER_${name} ${row_MULTIPLIER})
    set(PAIRLANE_ETA_FEATURES_${name} ${features})
    list(JOIN row_COSTS ", " costs)
    string(APPEND names "namespace eta_instances { struct ${name}; }\n")
    string(APPEND eta_kernels "
    {\"${kernel}\", \"${row_MULTIPLIER}\", \"${row_NEEDS}\", ${runs_here},
     fill_eta_routines<eta_instances::${row_AMENDS}>, ${clmul}, ${costs}},")
  endif()
endmacro()

# An enclosing project may have variables of these names.
foreach(text names kernels in_named_modes eta_kernels)
  set(${text} "")
endforeach()
include(${PROJECT_SOURCE_DIR}/dispatch/table.cmake)
list(REMOVE_DUPLICATES PAIRLANE_LANE_COUNTS)
list(JOIN PAIRLANE_FIELDS ", k" vertical)
string(PREPEND vertical k)
configure_file(${PROJECT_SOURCE_DIR}/dispatch/table.h.in generated/dispatch/table.h @ONLY)
