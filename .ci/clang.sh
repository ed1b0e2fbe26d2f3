# shellcheck shell=bash
# What the jobs that need clang share. Source scripts/common.sh first.

readonly llvm=19
# shellcheck disable=SC2034  # For those who source this.
readonly clang=("-DCMAKE_C_COMPILER=clang-$llvm" "-DCMAKE_CXX_COMPILER=clang++-$llvm")

install_clang() {
  install_test_packages "clang-$llvm" "libomp-$llvm-dev" "$@"
}
