# shellcheck shell=bash
# What .ci/install, .ci/manual and .ci/bindings share: build/, installed outside the checkout.
#
# They also build the library afresh, as pip and cargo do. That takes seconds if ccache has seen the
# same compilations, so whatever configures build/ first should call use_ccache before it.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"
PATH=$PATH:${HOME:-}/.cargo/bin:/usr/local/go/bin

# shellcheck disable=SC2034  # The checks use it.
readonly signatures=$root/examples/signatures.jsonl

# The builds then share objects if they have the same flags, and Ninja runs them in a folder that
# lies directly in their source. CCACHE_BASEDIR must hold that source, and not the system's headers.
use_ccache() {
  install_packages ccache
  export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
  export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CC=cc CXX=c++
  export CMAKE_GENERATOR=Ninja
}

# Makes every later build cheap, without a change to its command.
share_builds() {
  # build/ has -Werror, and so the builds that want its objects must have it too.
  echo 'set(PAIRLANE_WERROR ON CACHE BOOL "")' >"$scratch/werror.cmake"
  export CMAKE_TOOLCHAIN_FILE=$scratch/werror.cmake
  export CMAKE_CXX_COMPILER_LAUNCHER=$root/.ci/cached PAIRLANE_CHECKOUT=$root
  export CARGO_TARGET_DIR=$root/build-cargo CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
  # The tests need -race, and with one setting Go compiles its standard library once.
  export GOFLAGS="${GOFLAGS:-} -race -buildvcs=false"
}

# Sets `scratch`, which goes at exit, and `prefix` and `published` in it.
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
  published=$scratch/published
  # An installation may be moved.
  cmake --install "$root/build" --prefix "$scratch/first" >/dev/null
  mv "$scratch/first" "$prefix"
  PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name pairlane.pc)")
  export PKG_CONFIG_PATH CMAKE_PREFIX_PATH=$prefix
  share_builds
}

# Has the shell and each binding use the installation.
use_installed() {
  PATH=$prefix/bin:$PATH
  LD_LIBRARY_PATH=$(pkg-config --variable=libdir pairlane)
  export LD_LIBRARY_PATH PAIRLANE_USE_INSTALLED=1
  # Go's cache keeps pkg-config's answers, and does not notice a new header or library.
  export CGO_CFLAGS="-O1 -I$prefix/include"
}

# new_environment REQUIREMENTS activates a virtual environment for Python.
new_environment() {
  python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv python3-dev
  python3 -m venv "$scratch/venv"
  PATH=$scratch/venv/bin:$PATH
  pip install --quiet --no-compile --requirement "$1"
}

# Commits the working tree to the repository `published`, so that uncommitted changes are tested too.
publish() {
  git init --quiet --initial-branch=main "$published"
  local git=(git -C "$root" "--git-dir=$published/.git" "--work-tree=$root")
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    "${git[@]}" update-index --add --remove -z --stdin
  "${git[@]}" -c user.name=pairlane -c user.email= commit --quiet --message 'The working tree'
}

# The command must print what examples/verify.c does.
expect_votes() { "$@" | diff - <(printf 'vote %s\n' '0: valid' '1: valid' '2: invalid'); }

# Runs check_NAME for each name.
run_checks() {
  local name
  for name in "$@"; do
    declare -F "check_$name" >/dev/null || die "there is no check $name"
    echo "--- $name"
    TIMEFORMAT="--- $name took %0R s, and %1U + %1S s of CPU"
    time ("check_$name")
  done
}
