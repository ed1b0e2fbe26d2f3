#!/usr/bin/env bash
# Builds all that measure.py times. It needs Rust and Go, and installs the other tools.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

install_build_packages nats-server python3-dev python3-venv time wrk
configure build
build build pairlane_program
build build urgency
"$root/bench/peers/run" build
"$root/bindings/overhead/run" build
