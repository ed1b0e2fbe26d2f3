#include "bench/runner.h"

#include <algorithm>
#include <barrier>
#include <cmath>
#include <future>
#include <stdexcept>

namespace pairlane::bench {
namespace {

// So that waking the threads is a small part of a sample.
constexpr double kLongerWithThreads = 8;

// A call that is too long to warm up within this gains nothing from more of it.
constexpr double kLongestWarmUpNs = 100e6;

// Between the two nearest values, by linear interpolation.
double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  const double place = share * static_cast<double>(values.size() - 1);
  return std::lerp(values[static_cast<size_t>(place)],
                   values[static_cast<size_t>(std::ceil(place))], place - std::floor(place));
}

// One case, and its samples so far.
class Trial {
 public:
  // Its first calls warm it up, and the next sets the length of a sample.
  Trial(Measurement& result, Job job, const Runner& runner)
      : result_(&result), job_(std::move(job)), instruments_(&runner.instruments) {
    const double wanted_ns = runner.effort.sample_ns * (threads() > 1 ? kLongerWithThreads : 1);
    if (warm_up() > wanted_ns) return;
    calls_ = static_cast<size_t>(std::max(wanted_ns / std::max(time_alone(1), 1.0), 1.0));
  }

  void take_sample() {
    // The previous case has evicted this one's code, which matters only to a short call.
    if (calls_ > 1) call(1);
    const auto items = static_cast<double>(calls_ * job_.items * callers());
    const Events before = instruments_->events();
    const double start_ns = instruments_->now_ns(ClockKind::kWall);
    const double ns = callers() == 1 ? time_alone(calls_) : time_together();
    wall_ns_ += instruments_->now_ns(ClockKind::kWall) - start_ns;
    timed_ns_ += ns;
    ns_.push_back(ns / items);
    const Events after = instruments_->events();
    for (size_t i = 0; i < events_.size(); ++i) {
      const auto& [first, last] = std::pair(before[i], after[i]);
      if (first && last) events_[i].push_back((*last - *first) / items);
    }
    if (threads() == 1) clocked_cycles_.push_back(ns_.back() * instruments_->gigahertz());
  }

  void finish() const {
    Timing timing = {ns_.size(), quantile(ns_, 0.5), quantile(ns_, 0)};
    if (ns_.size() >= 3) timing.spread = (quantile(ns_, 0.75) - quantile(ns_, 0.25)) / timing.ns;
    for (size_t i = 0; i < events_.size(); ++i) {
      if (events_[i].size() == ns_.size()) timing.events[i] = quantile(events_[i], 0.5);
    }
    if (threads() == 1) {
      timing.waiting = 1 - timed_ns_ / wall_ns_;
      const std::vector<double>& cycles = timing.events[0] ? events_[0] : clocked_cycles_;
      timing.cycles = {quantile(cycles, 0.5), quantile(cycles, 0)};
    }
    timing.shares_threads = job_.shares_threads;
    result_->timing = timing;
  }

 private:
  [[nodiscard]] size_t threads() const { return result_->subject.threads; }
  [[nodiscard]] size_t callers() const { return job_.shares_threads ? 1 : threads(); }

  void call(size_t times) const {
    for (size_t i = 0; i < times; ++i) {
      if (!job_.run()) throw std::runtime_error("wrong result from " + describe(result_->subject));
    }
  }

  // Returns the time of its last call.
  [[nodiscard]] double warm_up() const {
    double last_ns = 0;
    double spent_ns = 0;
    for (size_t i = 0; i < job_.warm_up_calls && spent_ns < kLongestWarmUpNs; ++i) {
      last_ns = time_alone(1);
      spent_ns += last_ns;
    }
    return last_ns;
  }

  [[nodiscard]] double time_alone(size_t calls) const {
    const ClockKind clock = clock_for(job_.shares_threads ? threads() : 1);
    const double start = instruments_->now_ns(clock);
    call(calls);
    return instruments_->now_ns(clock) - start;
  }

  // From when every thread is ready until the last has finished.
  [[nodiscard]] double time_together() const {
    const ClockKind clock = clock_for(threads());
    double start = 0;
    std::barrier ready(static_cast<ptrdiff_t>(threads()),
                       [&]() noexcept { start = instruments_->now_ns(clock); });
    const auto work = [&] {
      ready.arrive_and_wait();
      call(calls_);
    };
    std::vector<std::future<void>> others;
    others.reserve(threads());
    try {
      while (others.size() + 1 < threads()) others.push_back(std::async(std::launch::async, work));
    } catch (...) {
      for (size_t absent = others.size(); absent < threads(); ++absent) ready.arrive_and_drop();
      throw;
    }
    work();
    for (std::future<void>& other : others) other.get();
    return instruments_->now_ns(clock) - start;
  }

  Measurement* result_;
  Job job_;
  const Instruments* instruments_;
  size_t calls_ = 1;
  double timed_ns_ = 0;
  double wall_ns_ = 0;
  std::vector<double> ns_;
  std::vector<double> clocked_cycles_;
  std::array<std::vector<double>, std::tuple_size_v<Events>> events_;
};

}  // namespace

std::vector<Measurement> Runner::measure(std::span<const Case> cases) const {
  const auto now_s = [&] { return instruments.now_ns(ClockKind::kWall) / 1e9; };
  const double deadline_s = now_s() + effort.budget_s;

  std::vector<Measurement> results(cases.size());
  std::vector<Trial> trials;
  for (size_t i = 0; i < cases.size(); ++i) {
    if (progress) progress("preparing", i, cases.size());
    results[i].subject = cases[i];
    auto prepared = prepare(cases[i]);
    if (Job* job = std::get_if<Job>(&prepared)) {
      trials.emplace_back(results[i], std::move(*job), *this);
    } else {
      results[i].not_run = std::get<std::string>(prepared);
    }
  }

  for (size_t round = 1; round <= effort.most_rounds; ++round) {
    const double start_s = now_s();
    for (size_t i = 0; i < trials.size(); ++i) {
      if (progress) progress("round " + std::to_string(round), i, trials.size());
      trials[i].take_sample();
    }
    const double end_s = now_s();
    if (round >= effort.fewest_rounds && end_s + (end_s - start_s) > deadline_s) break;
  }
  for (const Trial& trial : trials) trial.finish();
  return results;
}

}  // namespace pairlane::bench
