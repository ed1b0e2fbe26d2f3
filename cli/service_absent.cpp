// Stands in for service.cpp and submit.cpp in a build without the service.
#include <stdexcept>
#include <string>

#include "cli/service.h"

namespace pairlane::cli {
namespace {

[[noreturn]] void refuse(const std::string& command) {
  throw std::runtime_error(command +
                           " was left out of this build; configure with -DPAIRLANE_SERVICE=ON");
}

}  // namespace

ExitStatus run_serve(const Options& /*options*/, const Console& /*console*/) { refuse("serve"); }
ExitStatus run_worker(const Options& /*options*/, const Console& /*console*/) { refuse("worker"); }
ExitStatus run_submit(const Options& /*options*/, const Console& /*console*/) { refuse("submit"); }

}  // namespace pairlane::cli
