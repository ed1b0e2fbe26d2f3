// Metrics whose values are kept elsewhere and read at each scrape, for the server and the workers.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scheduler/options.h"

namespace pairlane::service {

class Readings {
 public:
  using Labels = std::vector<std::pair<std::string, std::string>>;

  struct Reading {
    std::string_view name;
    std::string_view help;
    bool is_counter = false;
    double value = 0;
    Labels labels = {};
  };

  // Names and help are static. The series of one name must follow each other.
  void add_gauge(std::string_view name, std::string_view help, double value, Labels labels = {});
  void add_counter(std::string_view name, std::string_view help, double value, Labels labels = {});

  // It adds the version to the labels.
  void add_build_info(Labels labels);
  void add_scheduler(const SchedulerCounters& jobs);
  // The process_* metrics that every Prometheus client has, as far as the system tells them.
  void add_process();

  [[nodiscard]] const std::vector<Reading>& all() const { return readings_; }

 private:
  std::vector<Reading> readings_;
};

}  // namespace pairlane::service
