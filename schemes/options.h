// The options that schemes declare, and the values that an operator has given them.
//
// Records come from strangers, and options from the operator. A pin supplies a field that a record
// lacks, and a record that contradicts it is refused. It admits only the schemes that have it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "fields/value.h"
#include "schemes/family.h"

namespace pairlane {

// What an option takes, for a value that is none of that.
struct Expected : std::invalid_argument {
  using invalid_argument::invalid_argument;
};

// Throws Expected.
uint64_t to_number(std::string_view text, uint64_t least, uint64_t most);

struct OptionInfo {
  static constexpr std::string_view kFile = "FILE";

  std::string_view name;  // Without its dashes.
  // Of its value, in the help. A flag has none, and for kFile the value is that file's JSON.
  std::string_view placeholder;
  std::string_view help;
  std::string_view example = {};  // A file has one only if it is short enough for a query.
  // The text that a pinned scheme gives it, if one does.
  std::string_view (*implied_by)(Scheme) = nullptr;
};

struct Setting {
  const SchemeOption* option = nullptr;
  std::string text;  // Gives the same value again. A pin's is the same for equal values.
  std::shared_ptr<const void> value;
  std::optional<Reason> flaw = std::nullopt;  // What is wrong with every record under it.
};

class SchemeOption : public OptionInfo {
 public:
  constexpr explicit SchemeOption(const OptionInfo& info) : OptionInfo(info) {}

  // Throws Expected, or for a file Refusal.
  [[nodiscard]] virtual Setting read(const Value& given) const = 0;

 protected:
  ~SchemeOption() = default;
};

template <class T>
class OptionOf final : public SchemeOption {
 public:
  struct Functions {
    T (*read)(const Value&);
    void (*write)(std::string&, const T&) = nullptr;  // If a value has several texts.
    std::optional<Reason> (*flaw)(const T&) = nullptr;
  };

  constexpr OptionOf(const OptionInfo& info, Functions functions)
      : SchemeOption(info), functions_(functions) {}

  [[nodiscard]] Setting read(const Value& given) const override {
    const auto value = std::make_shared<const T>(functions_.read(given));
    Setting setting = {this, functions_.write == nullptr ? std::string(given.text) : "", value};
    if (functions_.write != nullptr) functions_.write(setting.text, *value);
    if (functions_.flaw != nullptr) setting.flaw = functions_.flaw(*value);
    return setting;
  }

 private:
  Functions functions_;
};

// Cheap to copy.
class Settings {
 public:
  // Throws std::invalid_argument, with a message that starts with the option's name, on a bad value
  // or on a second one.
  void set(const SchemeOption& option, const Value& given);

  [[nodiscard]] const Setting* find(const SchemeOption& option) const;
  [[nodiscard]] const auto& all() const { return settings_; }

  // Null if the option is not set.
  template <class T>
  [[nodiscard]] std::shared_ptr<const T> get(const OptionOf<T>& option) const {
    const Setting* setting = find(option);
    return setting == nullptr ? nullptr : std::static_pointer_cast<const T>(setting->value);
  }

  template <class T>
  [[nodiscard]] T get_or(const OptionOf<T>& option, const std::type_identity_t<T>& usual) const {
    const std::shared_ptr<const T> value = get(option);
    return value ? *value : usual;
  }

 private:
  std::vector<std::shared_ptr<const Setting>> settings_;
};

// No record chooses how it is judged, unless the operator says so.
struct Pins {
  std::optional<Scheme> scheme = std::nullopt;
  Settings settings = {};

  // These two loosen.
  bool any_scheme = false;    // Records choose the scheme and tag that are not pinned.
  bool allow_unsafe = false;  // Forgeable keys, and records that lose money, get only a warning.

  [[nodiscard]] bool pins_something() const { return scheme || !settings.all().empty(); }
};

}  // namespace pairlane
