pairlane_test(bench
  SOURCES coprocessor_test.cpp
  LINK pairlane_bench)
target_compile_options(bench_test PRIVATE -O0)
