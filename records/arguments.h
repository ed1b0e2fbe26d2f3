// The arguments of a contract's call, as snarkjs prints a proof: [x, y],[[..],[..]],[x, y],[..].
// They have no names, so their first brackets tell them. With brackets around all, they are JSON.
#pragma once

#include <string>
#include <string_view>

namespace pairlane::records {

// The first brackets and commas of a text.
class Opening {
 public:
  explicit Opening(std::string_view text) { add(text); }

  void add(std::string_view more) {
    for (const char c : more) {
      if (!is_undecided()) return;
      if (std::string_view("[]{},").find(c) != std::string_view::npos) marks_ += c;
    }
  }

  [[nodiscard]] bool is_of_bare_arguments() const { return marks_ == kBare; }
  [[nodiscard]] bool is_of_arguments() const { return marks_ == kBare || marks_ == kEnclosed; }
  [[nodiscard]] bool is_undecided() const {
    return !is_of_arguments() && (kBare.starts_with(marks_) || kEnclosed.starts_with(marks_));
  }

 private:
  static constexpr std::string_view kEnclosed = "[[,],[[";
  static constexpr std::string_view kBare = kEnclosed.substr(1);

  std::string marks_;
};

}  // namespace pairlane::records
