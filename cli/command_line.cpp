// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace pairlane::cli {
namespace {

constexpr uint64_t kLargestBatch = 1 << 20;

// The program, or the last command that the user named.
const CLI::App& innermost(const CLI::App& app) {
  const std::vector<CLI::App*> named = app.get_subcommands();
  return named.empty() ? app : innermost(*named.front());
}

std::string full_name(const CLI::App& app) {
  return app.get_parent() == nullptr ? app.get_name()
                                     : full_name(*app.get_parent()) + " " + app.get_name();
}

std::string help_entry(const std::string& term, const std::string& description) {
  constexpr size_t kTermColumns = 28;
  if (term.size() < kTermColumns)
    return fmt::format("  {:{}}{}\n", term, kTermColumns, description);
  return fmt::format("  {}\n", term) + help_entry("", description);
}

// The man page and the completions are read off this layout. CLI11's own changes between releases.
std::string help_of(const CLI::App& app) {
  std::string usage = full_name(app) + " [OPTIONS]";
  std::string positionals, options, commands;
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;
    const std::string name = option->get_name(option->get_positional(), option->nonpositional());
    const std::string term = name + ' ' + option->get_option_text();
    (option->nonpositional() ? options : positionals) +=
        help_entry(term, option->get_description());
    if (option->nonpositional()) continue;
    const std::string word = option->get_expected_max() > 1 ? name + "..." : name;
    usage += option->get_required() ? ' ' + word : " [" + word + ']';
  }
  for (const CLI::App* command : app.get_subcommands(nullptr)) {
    commands += help_entry(command->get_name(), command->get_description());
  }
  if (!commands.empty()) usage += " [SUBCOMMAND]";
  const auto section = [](const char* heading, const std::string& entries) {
    return entries.empty() ? "" : fmt::format("\n{}:\n{}", heading, entries);
  };
  return fmt::format("{}\nUsage: {}\n{}{}{}\n{}\n", app.get_description(), usage,
                     section("Positionals", positionals), section("Options", options),
                     section("Subcommands", commands), app.get_footer());
}

[[noreturn]] void fail(const CLI::App& program, std::string_view problem) {
  throw std::invalid_argument(
      fmt::format("{} (see {} --help)", problem, full_name(innermost(program))));
}

[[noreturn]] void ask_for_command(const CLI::App& program) {
  const CLI::App& group = innermost(program);
  const std::vector<const CLI::App*> commands = group.get_subcommands(nullptr);
  std::string list;
  for (const CLI::App* command : commands) {
    if (!list.empty()) list += command == commands.back() ? " or " : ", ";
    list += command->get_name();
  }
  fail(program, &group == &program ? "name a command: " + list
                                   : fmt::format("{} needs a command: {}", group.get_name(), list));
}

// CLI11 takes the file [a,b] for the files a and b, drops ++, and gives --dst= the next argument.
void refuse_misread(const CLI::App& program, const std::vector<std::string>& arguments,
                    const Choices& choices) {
  for (Text argument : arguments) {
    if (std::ranges::count(choices.values, argument) > 0) continue;
    if (argument == "++" || (argument.starts_with('[') && argument.ends_with(']'))) {
      fail(program, fmt::format("write the file {0} as ./{0}", argument));
    }
    if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      fail(program, fmt::format("{} needs a value", argument));
    }
  }
}

const Kernel& kernel_from_environment() {
  const char* const name = std::getenv("PAIRLANE_KERNEL");
  if (name == nullptr || *name == '\0') return best_kernel();
  try {
    return select_kernel(name);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("PAIRLANE_KERNEL: {}", error.what()));
  }
}

}  // namespace

std::string to_path(Text text) {
  if (!text.empty()) return text;
  throw Expected("the name of a file");
}

void Option::require() const { option_->required(); }
void Option::allow_repeats() const { option_->trigger_on_parse(); }
void Option::exclude(Option other) const { option_->excludes(other.option_); }

CommandLine CommandLine::add_command(Text name, Text description, Text help,
                                     const Command& run) const {
  CLI::App* command = app_->add_subcommand(name, description)->footer(help);
  // A command may have commands of its own, whose callbacks come first.
  command->callback([choices = choices_, run] {
    if (choices->command == nullptr) choices->command = run;
  });
  return {*command, *choices_};
}

CommandLine CommandLine::add_group(Text name, Text description, Text help) const {
  return {*app_->add_subcommand(name, description)->footer(help)->require_subcommand(0, 1),
          *choices_};
}

Option CommandLine::add_value(Text name, Text placeholder, Text help,
                              const std::function<void(Text)>& store) {
  const auto checked = [name, store, choices = choices_](Text text) {
    try {
      store(text);
      choices->values.push_back(text);
    } catch (const Expected& expected) {
      throw std::invalid_argument(
          fmt::format("{} takes {}, not {}", name, expected.what(), excerpt(text)));
    }
  };
  return Option(
      app_->add_option_function<std::string>(name, checked, help)->option_text(placeholder));
}

Option CommandLine::add_path(Text name, std::string& path, Text help, Text placeholder) {
  return add_value(name, placeholder, help, [&path](Text text) { path = to_path(text); });
}

Option CommandLine::add_flag(Text name, bool& flag, Text help) {
  return Option(app_->add_flag(name, flag, help)->option_text(" "));
}

Option CommandLine::add_flag(Text name, Text help, const std::function<void()>& set) {
  return Option(app_->add_flag_callback(name, set, help)->option_text(" "));
}

// CLI11 would read the variables for every command, so they are named only once this one is chosen.
void CommandLine::read_options_from_environment() {
  app_->preparse_callback([help = app_->get_help_ptr(), options = app_->get_options()](size_t) {
    for (CLI::Option* option : options) {
      if (option == help || option->get_lnames().empty()) continue;
      std::string variable = "PAIRLANE_" + option->get_lnames().front();
      for (char& c : variable) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
      option->envname(variable);
    }
  });
}

void CommandLine::add_files() {
  app_->add_option("FILE", options().files, "Input; none, or -, is standard input")
      ->option_text(" ");
  // At --, CLI11 leaves a command that lacks no positional, and reads the rest as the program's
  // options. FILE takes every name, so this hidden one is always lacking.
  app_->add_option("UNFILLED")->group("");
}

void CommandLine::add_json(Text help) { add_flag("--json", options().json, help); }

void CommandLine::add_kernel() {
  add_value("--kernel", "KERNEL",
            "auto, or one that `info` lists (default: PAIRLANE_KERNEL, or auto)",
            [&kernel = options().kernel](Text text) { kernel = &select_kernel(text); });
}

void CommandLine::add_threads() {
  add_number("--threads", options().dispatcher.scheduler.threads, 1, kMaxThreads,
             "Workers (default: the CPUs that this process may use)");
}

void CommandLine::add_max_batch() {
  size_t& max_batch = options().dispatcher.scheduler.max_batch;
  add_number("--max-batch", max_batch, 1, kLargestBatch,
             fmt::format("Most records that a worker takes at a time (default: {})", max_batch));
}

void CommandLine::add_workers() {
  add_kernel();
  add_value("--mode", "MODE", "auto (default), vertical, horizontal or rns",
            [&mode = choices_->mode](Text text) {
              const std::optional<Mode> found = find_mode(text);
              if (!found) throw Expected("one of auto, vertical, horizontal, rns");
              mode = *found;
            });
  add_threads();
}

ExitStatus run_command_line(const std::vector<std::string>& arguments, Text description, Text help,
                            void (*add_commands)(CommandLine program)) {
  CLI::App program(description, "pairlane");
  program.set_version_flag("--version", "pairlane " PAIRLANE_VERSION, "Print the version and exit");
  program.require_subcommand(0, 1);
  program.footer(help);
  Choices choices;
  add_commands({program, choices});
  try {
    program.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    print(help_of(innermost(program)));
    return ExitStatus::kSuccess;
  } catch (const CLI::CallForVersion& version) {
    print(fmt::format("{}\n", version.what()));
    return ExitStatus::kSuccess;
  } catch (const CLI::ParseError& error) {
    fail(program, error.what());
  }
  if (choices.command == nullptr) ask_for_command(program);
  refuse_misread(program, arguments, choices);

  Options& options = choices.options;
  if (options.files.empty()) options.files.emplace_back("-");
  const Kernel& kernel = options.kernel != nullptr ? *options.kernel : kernel_from_environment();
  options.kernel = &in_mode(kernel, choices.mode);
  return choices.command(options);
}

}  // namespace pairlane::cli
