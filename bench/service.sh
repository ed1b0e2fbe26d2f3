#!/usr/bin/env bash
# Prints the measured tables of docs/server.md and docs/scaling.md, in about a minute and a half. It
# needs curl, wrk, nats-server and two CPUs: the first for pairlane and the second for its clients. All
# traffic stays on loopback.
#   bench/service.sh [SECONDS_A_RUN]
#   bench/service.sh cpu [SECONDS_A_RUN]   # Only the server's CPU time beside that of `verify`.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

only_cpu=false
if [[ ${1:-} == cpu ]]; then
  only_cpu=true
  shift
fi
readonly seconds=${1:-4} program=${PAIRLANE:-$root/build/pairlane}
readonly count=16384
PATH=$PATH:/usr/sbin
install_packages curl nats-server wrk
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT

calculate() { awk "BEGIN { printf \"$1\", $2 }"; }

# cpu_us PID is the CPU time of all its threads so far.
cpu_us() { cat /proc/"$1"/task/*/schedstat | awk '{ ns += $1 } END { printf "%d", ns / 1000 }'; }

# cpu_us_of COMMAND... runs it.
cpu_us_of() {
  local TIMEFORMAT='%3U + %3S'
  calculate %d "1e6 * ($({ time "$@" >/dev/null 2>&1 || true; } 2>&1))"
}

# start PATTERN COMMAND... sets $started and $announcement, its first line that matches.
start() {
  : >"$work/log"
  "${@:2}" >>"$work/log" 2>&1 &
  started=$!
  until announcement=$(grep -m1 -E "$1" "$work/log"); do
    kill -0 "$started" || die "$(cat "$work/log")"
    sleep 0.05
  done
}

stop() {
  kill "$1"
  wait "$1" || true
}

verify_cpu_us() { cpu_us_of taskset -c 0 "$program" verify --json --threads 1 "$@"; }

# verify_us FILE [OPTION...] is the CPU time of a record, in the best of three runs.
verify_us() {
  local best
  best=$(for _ in 1 2 3; do
    verify_cpu_us "$@"
    echo
  done | sort -n | head -1)
  calculate %.1f "$best / $(wc -l <"$1")"
}

# Records that the server has put into batches. wrk does not count those in flight when it stops.
started_records() {
  curl --silent --noproxy '*' "$url/metrics" | awk '/^pairlane_lanes_filled_total/ { printf "%d", $2 }'
}

# load CLIENTS FILE SECONDS sets $rate, $refusals (both a second), $p50, $p99 and $cpu (all in us).
load() {
  local before records_before accepted refused duration
  records_before=$(started_records) before=$(cpu_us "$server")
  read -r accepted refused duration p50 p99 < <(taskset -c 1 wrk -t1 -c"$1" -d"$3" --timeout 10 \
    -s "$root/bench/service.lua" "$url" -- "$2" | tail -1)
  sleep 0.3 # The last batch ends.
  cpu=$(calculate %.1f "($(cpu_us "$server") - $before) / ($(started_records) - $records_before)")
  rate=$(calculate %d "$accepted / $duration")
  refusals=$(calculate %d "$refused / $duration")
}

row() { cells[$1]+=" $2 |"; }

start_server() {
  start '^listening' taskset -c 0 "$program" serve --listen 127.0.0.1:0 --io "$1" --threads 1 \
    --max-queue 512
  server=$started url=${announcement##* }
}

# The sides take turns, so that a change in the machine's pace meets both.
compare_cpu() {
  local io file_us ratios
  printf '%s\n' '| 256 clients: CPU a signature, µs | On a file | Server | Ratio |' '| --- | --- | --- | --- |'
  for io in uring epoll; do
    start_server "$io"
    ratios=()
    for _ in 1 2 3; do
      file_us=$(calculate %.1f "$(verify_cpu_us "$work/records") / $count")
      load 256 "$work/records" "$seconds"
      ratios+=("$(calculate %.2f "$cpu / $file_us") | $io | $file_us | $cpu")
    done
    printf '%s\n' "${ratios[@]}" | sort -n |
      awk -F ' [|] ' 'NR == 2 { printf "| %s, the median of three | %s | %s | %s× |\n", $2, $3, $4, $1 }'
    stop "$server"
  done
}

measure_server() {
  start_server "$1"
  load 256 "$work/records" "$seconds"
  local peak=$rate
  row 0 "$rate"
  row 1 "$(calculate '%.1f / %.1f' "$p50 / 1000, $p99 / 1000")"
  row 2 "$cpu ($(calculate %.2f "$cpu / $file_us")×)"

  load 1 "$work/records" 2
  row 3 "$p50 / $p99"
  load 1 "$work/keyless" 2
  row 4 "$p50 / $p99"

  # The clients that are not in the queue or in a batch together offer the rest of twice the peak.
  REST_MS=$((1000 * 1300 / (2 * peak))) load 2048 "$work/records" "$seconds"
  row 5 "$rate of $((rate + refusals)) ($((100 * rate / peak))% of the peak)"

  sleep 0.2
  local before
  before=$(cpu_us "$server")
  sleep 2
  row 6 "$(($(cpu_us "$server") - before))"
  stop "$server"
}

measure_queue() {
  start 'client connections on' taskset -c 1 nats-server -js -a 127.0.0.1 -p -1 -sd "$work/store"
  local broker=$started nats=nats://${announcement##* }
  start '^ready' taskset -c 0 "$program" worker --nats "$nats" --threads 1
  local worker=$started total=$((4 * count)) worker_before broker_before submit_us
  worker_before=$(cpu_us "$worker") broker_before=$(cpu_us "$broker")
  submit_us=$(cpu_us_of taskset -c 1 "$program" submit --nats "$nats" --json \
    "$work/records"{,,,})

  printf '\n| Cost of a signature | |\n| --- | --- |\n'
  calculate '| Worker, CPU | %.1f µs |\n' "($(cpu_us "$worker") - $worker_before) / $total"
  calculate '| Submitter, CPU | %.1f µs |\n' "$submit_us / $total"
  calculate '| Broker, CPU | %.1f µs |\n' "($(cpu_us "$broker") - $broker_before) / $total"
  local results
  results=$("$program" submit --nats "$nats" --json "$work/few" | wc -c)
  calculate '| Job and result | %d and %d bytes |\n' \
    "$(wc -c <"$work/records") / $count, $results / $(wc -l <"$work/few")"
  stop "$worker"
  stop "$broker"
}

"$program" sample --count "$count" >"$work/records"
if $only_cpu; then
  compare_cpu
  exit
fi
head -512 "$work/records" >"$work/few"
# It passes through the scheduler and a worker, but needs no arithmetic.
echo '{"pubkeys":[],"message":"","signature":""}' >"$work/keyless"
file_us=$(verify_us "$work/records")
alone_us=$(verify_us "$work/few" --max-batch 1)

cells=(
  '| 256 clients: signatures a second |'
  '| 256 clients: p50 / p99, ms |'
  "| 256 clients: server CPU a signature, µs (\`verify\` on a file: $file_us) |"
  "| One client: p50 / p99, µs (\`verify --max-batch 1\`: $alone_us) |"
  '| One client, a record that needs no arithmetic: p50 / p99, µs |'
  '| Overload: signatures a second, of those offered |'
  '| Idle for 2 s: CPU, µs |'
)
measure_server uring
measure_server epoll
printf '%s\n' '| | io_uring | epoll |' '| --- | --- | --- |' "${cells[@]}"
measure_queue
