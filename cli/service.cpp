// `serve` and `worker`, which run until they are told to stop.
#include "cli/service.h"

#include "cli/output.h"
#include "service/nats/worker.h"
#include "service/serve.h"

namespace pairlane::cli {

ExitStatus run_serve(const Options& options, const Console& console) {
  service::Log log(console.err, options.service.log_level);
  service::serve({.server = options.service.server,
                  .kernel = options.kernel,
                  .dispatcher = {.scheduler = options.scheduler,
                                 .each = options.each,
                                 .pairing = options.pairing},
                  .pins = options.pins,
                  .pair_pins = options.pair_pins,
                  .key_table = options.table},
                 log,
                 [&](const std::string& url) { print(console, "listening on " + url + '\n'); });
  return ExitStatus::kSuccess;
}

ExitStatus run_worker(const Options& options, const Console& console) {
  service::Log log(console.err, options.service.log_level);
  service::work(options.service.broker,
                {.kernel = options.kernel,
                 .scheduler = options.scheduler,
                 .each = options.each,
                 .pins = options.pins,
                 .key_table = options.table},
                log, [&] { print(console, "ready\n"); });
  return ExitStatus::kSuccess;
}

}  // namespace pairlane::cli
