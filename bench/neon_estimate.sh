#!/usr/bin/env bash
# Estimates, with llvm-mca, the cycles that `neon` and `scalar` take on Arm cores. It runs the
# program that `.ci/run aarch64` builds under qemu, and measures no time.
#   bench/neon_estimate.sh                     Verifies a batch of signatures
#   bench/neon_estimate.sh pair --curve bn254  Pairs the points that `sample` gives for the options
set -euo pipefail
program=$(dirname "$0")/../build-aarch64/pairlane-emulated
readonly command=${1:-verify} count=64 kernels=(neon scalar)
readonly cores=(neoverse-{n1,n2,v1,v2})
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Reads qemu's log of the blocks that it translates and runs. Prints runs of consecutive
# instructions, spread evenly over the program's life, and last the count of all instructions.
sample_trace() {
  awk -v run=1000 -v period=500009 '
    /^IN:/ { start = "" }
    /^0x/ {
      if (start == "") { start = $1; gsub(/^0x0*|:/, "", start); text[start] = size[start] = "" }
      $1 = $2 = ""
      # To llvm-mca a call takes 100 cycles, and these targets are out of range.
      if ($3 ~ /^(b|bl|blr|br|ret|b\..*|[ct]bn?z)$/) $0 = "b ."
      else if ($3 ~ /^adrp?$/) $0 = "mov " $4 " #0"
      text[start] = text[start] $0 "\n"
      ++size[start]
    }
    /^Trace/ {
      split($4, state, /\/0*/)
      if (total % period < run) printf "%s", text[state[2]]
      total += size[state[2]]
    }
    END { printf "// %.0f\n", total }'
}

# Thousands of cycles a record.
kilocycles() {
  local core=$1 trace=$scratch/$2.s
  llvm-mca-19 -mtriple=aarch64 -mcpu="$core" -iterations=1 -all-views=false -summary-view \
    -skip-unsupported-instructions=any "$trace" 2>/dev/null |
    awk -v total="$(tail -n 1 "$trace" | tr -d /)" -v count="$count" '
      /^Instructions/ { sampled = $2 }
      /^Total Cycles/ { printf "%.0f", $3 / sampled * total / count / 1000 }'
}

"$program" sample --count "$count" "${@:2}" >"$scratch/records"
for kernel in "${kernels[@]}"; do
  QEMU_CPU=neoverse-n1 QEMU_LOG=in_asm,exec,nochain QEMU_LOG_FILENAME=/dev/fd/3 \
    "$program" "$command" --kernel "$kernel" --threads 1 "$scratch/records" 3>&1 >/dev/null |
    sample_trace >"$scratch/$kernel.s"
done

echo '| Core | neon | scalar |'
echo '| --- | --- | --- |'
for core in "${cores[@]}"; do
  echo "| $core | $(kilocycles "$core" neon) | $(kilocycles "$core" scalar) |"
done
