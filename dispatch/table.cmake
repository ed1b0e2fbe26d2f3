# Every kernel. The build compiles its instances from these rows, and C++ reads them in
# dispatch/table.h. FEATURES gives both the compiler's flags and the test of the CPU, and NEEDS says
# it to people. ON names the processor whose builds have the row.

# Slowest first. NAME is a type in kernels/name/fields.h, or in HEADER. A curve takes the first of
# the SHAPES that fits it, or else the general code. MODES are those beside the vertical one.
# `auto` takes the last that runs, and so never Sse2: without a fused multiply-add a product of
# limbs takes eight operations, and two such lanes are slower than Scalar on most curves.
pairlane_kernel(Sse2 ON x86_64 LANES 2 NEEDS "x86-64"
  SHAPES Bls12Shape MODES Horizontal
  ABOUT "48-bit limbs in doubles, multiplied by halves")
pairlane_kernel(Scalar ON any LANES 1 NEEDS "nothing"
  SHAPES Bls12Shape Bn254Shape MODES Rns
  ABOUT "64-bit words, on the carry flags that the CPU has")
pairlane_kernel(Neon ON aarch64 LANES 2 NEEDS "AArch64"
  SHAPES Bls12Shape Bn254Shape MODES Horizontal
  ABOUT "48-bit limbs in doubles")
# Their lanes' Environment clears the registers' upper halves once, on the way out.
pairlane_kernel(Avx2 ON x86_64 LANES 4 NEEDS "AVX2 and FMA"
  FEATURES avx2 fma OPTIONS -mno-vzeroupper
  SHAPES Bls12Shape Bn254Shape MODES Horizontal
  ABOUT "48-bit limbs in doubles")
pairlane_kernel(Avx512f ON x86_64 LANES 8 NEEDS "AVX-512 F and DQ"
  FEATURES avx2 fma avx512f avx512dq OPTIONS -mno-vzeroupper
  SHAPES Bls12Shape Bn254Shape MODES Horizontal
  ABOUT "48-bit limbs in doubles")
pairlane_kernel(Avx512 ON x86_64 LANES 8 NEEDS "AVX-512 F, DQ and IFMA"
  FEATURES avx2 fma avx512f avx512dq avx512ifma OPTIONS -mno-vzeroupper
  SHAPES Bls12Shape Bn254Shape Bn254nShape MODES Horizontal Rns
  ABOUT "52-bit limbs on the integer multiply-add")

# Only tests and benchmarks have these. The model is slow whatever the compiler does, and takes long
# to optimise.
pairlane_kernel(Avx512Model HEADER avx512/model_fields.h LANES 8 NEEDS "nothing" OPTIONS -O1
  SHAPES Bls12Shape Bn254Shape MODES Horizontal
  ABOUT "a portable model of avx512")
pairlane_kernel(Avx512fSimde HEADER avx512f/fields.h LANES 8 NEEDS "nothing" OPTIONS -O1 -Wno-psabi
  SHAPES Bn254Shape ABOUT "avx512f through SIMDe")
pairlane_kernel(PortableScalar HEADER scalar/fields.h LANES 1 NEEDS "nothing"
  ABOUT "scalar, as on a CPU without ADX")

# The fields of binary_eta/, on kernels/name/bit_register.h. A row that AMENDS another puts a
# carry-less MULTIPLIER in place of that row's comb, and has its features too. Of one kernel's rows,
# the slowest comes first. COSTS are EtaKernel's batch costs: ratios of the times that
# `pairlane bench` prints, tuned for Ice Lake, and for Zen 5 on Avx512f.
pairlane_eta_kernel(Scalar ON any NEEDS "nothing")
pairlane_eta_kernel(ScalarClmul ON x86_64 NEEDS "PCLMULQDQ"
  AMENDS Scalar MULTIPLIER pclmulqdq FEATURES pclmul)
pairlane_eta_kernel(Sse2 ON x86_64 NEEDS "x86-64" COSTS 2.5 2.3)
pairlane_eta_kernel(Sse2Clmul ON x86_64 NEEDS "PCLMULQDQ"
  AMENDS Sse2 MULTIPLIER pclmulqdq FEATURES pclmul COSTS 2)
pairlane_eta_kernel(Avx2 ON x86_64 NEEDS "AVX2" FEATURES avx2 COSTS 8 5)
pairlane_eta_kernel(Avx2Clmul ON x86_64 NEEDS "PCLMULQDQ"
  AMENDS Avx2 MULTIPLIER pclmulqdq FEATURES pclmul COSTS 2.6)
pairlane_eta_kernel(Avx2WideClmul ON x86_64 NEEDS "VPCLMULQDQ"
  AMENDS Avx2 MULTIPLIER vpclmulqdq FEATURES pclmul vpclmulqdq COSTS 2.1)
pairlane_eta_kernel(Avx512f ON x86_64 NEEDS "AVX-512 F" FEATURES avx2 avx512f COSTS 9 13)
pairlane_eta_kernel(Avx512fClmul ON x86_64 NEEDS "AVX-512 F and PCLMULQDQ"
  AMENDS Avx512f MULTIPLIER pclmulqdq FEATURES pclmul COSTS 3.4)
pairlane_eta_kernel(Avx512 ON x86_64 NEEDS "AVX-512 BW, VBMI, VBMI2 and GFNI"
  FEATURES avx2 avx512f avx512bw avx512vbmi avx512vbmi2 gfni COSTS 11 10)
pairlane_eta_kernel(Avx512Clmul ON x86_64 NEEDS "AVX-512 BW, VBMI, VBMI2, GFNI and VPCLMULQDQ"
  AMENDS Avx512 MULTIPLIER vpclmulqdq FEATURES pclmul vpclmulqdq COSTS 3.4)
# The costs are taken over from sse2.
pairlane_eta_kernel(ScalarClmul ON aarch64 NEEDS "PMULL"
  AMENDS Scalar MULTIPLIER pmull FEATURES pmull)
pairlane_eta_kernel(Neon ON aarch64 NEEDS "AArch64" COSTS 2.5 2.3)
pairlane_eta_kernel(NeonClmul ON aarch64 NEEDS "PMULL"
  AMENDS Neon MULTIPLIER pmull FEATURES pmull COSTS 2)
