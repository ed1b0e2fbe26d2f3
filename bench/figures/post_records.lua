-- For wrk: posts the records of a JSON Lines file to /v1/verify, one a request, round and round.
--   wrk -t1 -c256 -s bench/figures/post_records.lua http://127.0.0.1:8490 -- FILE
-- The last line of output is: answered refused seconds p50_us p99_us.

local requests = {}
local position = 0

function init(arguments)
  for line in io.lines(arguments[1]) do
    table.insert(requests, wrk.format("POST", "/v1/verify", nil, line))
  end
end

function request()
  position = position % #requests + 1
  return requests[position]
end

function done(summary, latency)
  print(summary.requests, summary.errors.status, summary.duration / 1e6, latency:percentile(50),
        latency:percentile(99))
end
