#include "cli/pins.h"

#include "cli/input.h"
#include "curves/curve_file.h"
#include "fields/limits.h"
#include "records/pin_text.h"

namespace pairlane::cli {
namespace {

// Gives the file's name to whatever goes wrong in `read(file)`.
decltype(auto) read_named(Text path, const auto& read) {
  try {
    InputFile file(path);
    return read(file);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(display_name(path) + ": " + error.what());
  }
}

// A little more than the limit on a record, if there is more.
std::string content_of(records::Source& file) {
  std::string content;
  std::vector<char> block(size_t{64} << 10);
  while (content.size() <= kMaxRecordBytes) {
    const size_t count = file.read(block);
    if (count == 0) break;
    content.append(block.data(), count);
  }
  return content;
}

// An option's complaint starts with its name. `source` says where the text came from, if from a
// file.
void with_dashes(Text source, const std::function<void()>& set) {
  try {
    set();
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(source + "--" + error.what());
  }
}

}  // namespace

Option add_pin(CommandLine command, const OptionInfo& pin) {
  const auto store = [pin, &pins = command.options().pins](Text text) {
    const bool is_file = pin.placeholder == OptionInfo::kFile;
    const std::string content = is_file ? read_named(to_path(text), content_of) : text;
    with_dashes(is_file ? display_name(text) + ": " : "",
                [&] { records::add_pin(pins, pin.name, content); });
  };
  return command.add_value("--" + std::string(pin.name), std::string(pin.placeholder),
                           std::string(pin.help), store);
}

Option add_scheme(CommandLine command, std::string_view help) {
  return add_pin(command, {"scheme", "SCHEME", help});
}

Option add_sample_option(CommandLine command, const SchemeOption& option) {
  const auto store = [&option, &settings = command.options().sample.settings](Text text) {
    with_dashes("", [&] { settings.set(option, {.kind = Value::Kind::kString, .text = text}); });
  };
  const std::string name = "--" + std::string(option.name);
  if (option.placeholder.empty())
    return command.add_flag(name, std::string(option.help), [store] { store(""); });
  return command.add_value(name, std::string(option.placeholder), std::string(option.help), store);
}

void add_verdict_options(CommandLine command) {
  add_scheme(command, "Scheme of every record, or any (default: min-pk-pop, deposits, changes)");
  for (const SchemeOption* pin : all_pins()) add_pin(command, *pin);
  command.add_flag("--allow-unsafe", command.options().pins.allow_unsafe,
                   "Only warn of forgeable keys, and of deposits that lose money");
  command.add_path("--keys", command.options().key_table,
                   "Key table, for records that give indices", "TABLE");
  command.add_flag("--each", command.options().dispatcher.each,
                   "Give every record its own pairing check");
}

Option add_curve(CommandLine command, Text name, Text placeholder, Text help) {
  return command.add_value(name, placeholder, help,
                           [&pins = command.options().pair_pins](Text text) {
                             pins.curve = PairingCurve::find(text);
                             if (pins.curve == nullptr)
                               throw Expected("one of " + records::curve_names());
                           });
}

std::vector<Option> add_curve_pin(CommandLine command, Text help) {
  const Option built_in = add_curve(command, "--curve", "CURVE", help);
  const Option file =
      command.add_path("--curve-file", command.options().curve_file, "The same, from a curve file");
  file.exclude(built_in);
  return {built_in, file};
}

const Curve& read_curve(Text path) { return read_named(path, curves::read_curve_file); }

void pin_curve(Options& options) {
  PairingCurve& curve = options.pair_pins.curve;
  if (!options.curve_file.empty()) curve = &read_curve(options.curve_file);
  if (curve != nullptr) require_pairing(*options.kernel, curve, options.dispatcher.pairing);
}

}  // namespace pairlane::cli
