// Failures for people. When many have one cause, it is given once, and then only their places.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/outcome.h"
#include "records/label.h"

namespace pairlane::cli {

// Its memory does not grow with the number of failures, if lines are taken now and then.
class Failures {
 public:
  // `ordinal` counts all records of the run. The file's name must be safe to print.
  void add(std::string_view file, const records::Label& label, const Outcome& outcome,
           uint64_t ordinal);
  // Whole lines on the failures since the last call. A failure waits for this, so that a cause is
  // not repeated before it is known to be common.
  std::string take_lines();
  // The same, and all places that are still held back.
  std::string take_last_lines();

 private:
  // Records that follow each other.
  struct Run {
    std::string file;
    uint64_t line = 0;        // Of the first.
    bool of_entries = false;  // Or else of lines.
    uint64_t first = 0;
    uint64_t last = 0;
    uint64_t last_ordinal = 0;

    // Whether their numbers count the lines of one file, or the entries of one array.
    [[nodiscard]] bool counts_like(const Run& other) const;
  };

  struct Cause {
    uint64_t count = 0;
    std::string example;  // Of the first that was shown: "invalid (equation_fails) like a.json:1".
    std::vector<Run> runs;

    void hold(Run run);
    std::string take_places(std::string_view extent);
  };

  struct Failure {
    Cause* cause;
    Run place;
    std::string example = {};
    std::string line = {};  // Empty if the cause is common already.
  };

  std::map<std::string, Cause> causes_;
  std::vector<Failure> waiting_;
};

}  // namespace pairlane::cli
