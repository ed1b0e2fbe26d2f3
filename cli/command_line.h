// How a command declares its options. Values reach us as text, since CLI11 would read 010 as eight.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "cli/options.h"
#include "cli/output.h"
#include "fields/text.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace pairlane::cli {

using Text = const std::string&;

// Throws, with a message for people, when it cannot go on.
using Command = std::function<ExitStatus(Options&)>;

inline constexpr uint64_t kAnyNumber = std::numeric_limits<uint64_t>::max();

// Throws Expected.
std::string to_path(Text text);

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  void require() const;
  void allow_repeats() const;
  void exclude(Option other) const;

 private:
  CLI::Option* option_;
};

// What the command line says, while it is being read.
struct Choices {
  Command command = nullptr;
  Options options;
  Mode mode = Mode::kAuto;
  // The values that options took, which therefore are no file names.
  std::vector<std::string> values;
};

// The program, a command, or a group of commands. A copy refers to the same one.
class CommandLine {
 public:
  CommandLine(CLI::App& app, Choices& choices) : app_(&app), choices_(&choices) {}

  [[nodiscard]] Options& options() const { return choices_->options; }

  [[nodiscard]] CommandLine add_command(Text name, Text description, Text help,
                                        const Command& run) const;
  [[nodiscard]] CommandLine add_group(Text name, Text description, Text help) const;

  // A name without dashes is positional. `store` may throw Expected.
  Option add_value(Text name, Text placeholder, Text help, const std::function<void(Text)>& store);
  Option add_path(Text name, std::string& path, Text help, Text placeholder = "FILE");
  Option add_flag(Text name, bool& flag, Text help);
  Option add_flag(Text name, Text help, const std::function<void()>& set);

  template <class Number>
  Option add_number(Text name, Number& number, uint64_t least, uint64_t most, Text help) {
    return add_value(name, "N", help,
                     [=, &number](Text text) { number = to_number(text, least, most); });
  }

  template <class Enum>
  Option add_choice(Text name, Text placeholder, Enum& chosen,
                    const std::vector<std::pair<std::string, Enum>>& choices, Text help) {
    return add_value(name, placeholder, help, [choices, &chosen](Text text) {
      std::string words;
      for (const auto& [word, value] : choices) {
        if (word == text) return chosen = value;
        append_to_list(words, word);
      }
      throw Expected("one of " + words);
    });
  }

  // Where the command line lacks an option declared so far, such as --max-body, lets a variable
  // such as PAIRLANE_MAX_BODY supply it.
  void read_options_from_environment();

  // The options that several commands have.
  void add_files();
  void add_json(Text help);
  void add_kernel();
  void add_threads();
  void add_max_batch();
  // --kernel, --mode and --threads.
  void add_workers();

 private:
  CLI::App* app_;
  Choices* choices_;
};

// Runs the command that the arguments name, or prints the help or the version. Also reads
// PAIRLANE_KERNEL. Throws std::invalid_argument, with a message for people, on bad usage.
ExitStatus run_command_line(const std::vector<std::string>& arguments, Text description, Text help,
                            void (*add_commands)(CommandLine program));

}  // namespace pairlane::cli
