#include "cli/run.h"

#include <exception>
#include <new>
#include <stdexcept>

#include "cli/arguments.h"
#include "cli/input.h"
#include "cli/output.h"
#include "curves/curve_file.h"

namespace pairlane::cli {
namespace {

// Also binds the curve to the kernel, which checks its own bounds, before any record is read.
void pin_curve_file(Options& options, const Console& console) {
  try {
    InputFile file(options.curve_file, console);
    options.pins.curve = &curves::read_curve_file(file);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(display_name(options.curve_file) + ": " + error.what());
  }
  backend_for(*options.kernel, *options.pins.curve);
}

}  // namespace

ExitStatus run(const std::vector<std::string>& arguments, const Console& console) {
  try {
    Invocation invocation = parse_arguments(arguments);
    if (!invocation.options.curve_file.empty()) pin_curve_file(invocation.options, console);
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
