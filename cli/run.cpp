#include "cli/run.h"

#include <exception>
#include <new>

#include "cli/arguments.h"
#include "cli/output.h"
#include "cli/pair.h"

namespace pairlane::cli {

ExitStatus run(const std::vector<std::string>& arguments, const Console& console) {
  try {
    Invocation invocation = parse_arguments(arguments);
    pin_curve(invocation.options, console);
    if (invocation.command != nullptr) return invocation.command(invocation.options, console);
    print(console, invocation.text);
    return ExitStatus::kSuccess;
  } catch (const std::bad_alloc&) {
    tell(console, "out of memory; try fewer --threads or a smaller --max-batch");
  } catch (const std::exception& error) {
    tell(console, error.what());
  }
  return ExitStatus::kIncomplete;
}

}  // namespace pairlane::cli
