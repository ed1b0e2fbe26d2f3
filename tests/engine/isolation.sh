#!/usr/bin/env bash
# Fails if a function outside the regions of dispatch/begin_region.h has an instruction that only
# some CPUs know: AVX of any width, or a carry-less multiplication. A region's name is in the names
# of its functions. Objects are read, since a linked program hides the copies that it did not take.
#   isolation.sh OBJDUMP OBJECT_OR_ARCHIVE...
set -euo pipefail

"$1" --disassemble --no-show-raw-insn "${@:2}" | awk '
  /file format/ { object = $1 }
  /^[0-9a-f]+ <.*>:$/ { name = $2; next }
  $1 ~ /^[0-9a-f]+:$/ && $2 ~ /^(v[a-z]|k[a-z]|pclmul|pmull2?$)/ {
    if (name ~ /^<_Z.*[0-9](bind_instance|eta_instance|make_(arithmetic|machine|probe|scalars))_[A-Z]/) {
      inside++
    } else if (!seen[name]++) {
      print object, $2, "in", name
      outside++
    }
  }
  END {
    print inside + 0, "such instructions in regions;", outside + 0, "functions with them outside"
    exit outside > 0 || inside == 0
  }'
