# shellcheck shell=bash
# What .ci/install and .ci/bindings share: the library of build/, installed outside the checkout.
#
# They also build the library afresh, as pip and cargo do. That takes seconds if ccache has seen the
# same compilations, so whatever configures build/ first should call use_ccache before it.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

# The builds then share objects if they have the same flags, and Ninja runs them in a folder that
# lies directly in their source. CCACHE_BASEDIR must hold that source, and not the system's headers.
use_ccache() {
  install_packages ccache
  export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
  export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CC=cc CXX=c++
  export CMAKE_GENERATOR=Ninja CMAKE_ARGS=-DPAIRLANE_WERROR=ON
}

# Sets `scratch`, which goes at exit, and `prefix`.
install_outside() {
  install_build_packages git
  use_ccache
  configure build -DPAIRLANE_WERROR=ON
  build build pairlane_program
  build build pairlane_shared
  build build pairlane_static
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  prefix=$scratch/prefix
  # An installation may be moved.
  cmake --install "$root/build" --prefix "$scratch/first" >/dev/null
  mv "$scratch/first" "$prefix"
  PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name pairlane.pc)")
  export PKG_CONFIG_PATH CMAKE_PREFIX_PATH=$prefix
}

# Runs check_NAME for each name.
run_checks() {
  local name
  for name in "$@"; do
    declare -F "check_$name" >/dev/null || die "there is no check $name"
    echo "--- $name, at $SECONDS s"
    ("check_$name")
  done
}
