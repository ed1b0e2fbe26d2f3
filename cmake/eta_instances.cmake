# Compiles the fields of binary_eta/ for each kernel and multiplier, into pairlane_eta_kernels.

foreach(name IN LISTS PAIRLANE_ETA_INSTANCES)
  set(kernel ${PAIRLANE_ETA_KERNEL_${name}})
  set(target eta_instance_${name})
  pairlane_instance(object ${target} eta_instance.cpp "${PAIRLANE_ETA_FEATURES_${name}}")
  target_sources(pairlane_eta_kernels PRIVATE ${object})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # The scalar kernel must stay scalar. And g++ would put off the additions of a long sum, and
    # leave arrays of limbs in memory: either spills registers.
    target_compile_options(${target} PRIVATE -fno-tree-vectorize
      -fno-tree-reassoc -fno-tree-ter --param=sra-max-scalarization-size-Ospeed=8192)
    if(kernel STREQUAL avx2)
      # g++ would copy a limb in halves, and stall on loading it whole.
      target_compile_options(${target} PRIVATE -mtune=haswell)
    endif()
  else()
    target_compile_options(${target} PRIVATE -fno-vectorize -fno-slp-vectorize)
    if(target IN_LIST PAIRLANE_SANITIZED_INSTANCES AND PAIRLANE_SANITIZE MATCHES "address|undefined")
      # With sanitizers, a comb that is unrolled or inlined takes clang more than 10 minutes.
      target_compile_options(${target} PRIVATE
        "SHELL:-mllvm -unroll-count=1" "SHELL:-mllvm -pragma-unroll-threshold=0")
    else()
      # clang flattens only one level, and a comb that calls its own steps is half as fast.
      target_compile_options(${target} PRIVATE "SHELL:-mllvm -inline-threshold=20000")
    endif()
  endif()
  string(TOUPPER ${PAIRLANE_ETA_MULTIPLIER_${name}} multiplier)
  target_compile_definitions(${target} PRIVATE
    PAIRLANE_INSTANCE=${name} PAIRLANE_KERNEL=${kernel} PAIRLANE_MULTIPLIER_${multiplier}
    PAIRLANE_REGISTER_HEADER="kernels/${kernel}/bit_register.h")
endforeach()
