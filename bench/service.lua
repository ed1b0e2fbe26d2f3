-- For wrk: posts the records of a JSON Lines file to /v1/verify, one a request, round and round.
--   wrk -t1 -c256 -s bench/service.lua http://127.0.0.1:8490 -- FILE
-- The last line of output is: accepted refused seconds p50_us p99_us.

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

-- With this variable set, each client rests that long between its requests.
local rest_ms = tonumber(os.getenv("REST_MS") or "")
if rest_ms then
  function delay() return math.random(0, 2 * rest_ms) end
end

function done(summary, latency)
  local refused = summary.errors.status
  print(summary.requests - refused, refused, summary.duration / 1e6, latency:percentile(50),
        latency:percentile(99))
end
