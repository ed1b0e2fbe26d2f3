// Schedulers and their requests. Workers never take the GIL: they wake an event loop through a
// pipe.
#include <fcntl.h>
#include <nanobind/stl/vector.h>
#include <unistd.h>

#include <array>
#include <mutex>
#include <tuple>
#include <utility>
#include <vector>

#include "items.h"

namespace pairlane::python {
namespace {

// Its descriptor is readable while it holds the tickets of finished requests.
class Doorbell {
 public:
  Doorbell() {
    if (pipe2(ends_.data(), O_NONBLOCK | O_CLOEXEC) == 0) return;
    PyErr_SetFromErrno(PyExc_OSError);
    throw nb::python_error();
  }
  Doorbell(const Doorbell&) = delete;
  Doorbell& operator=(const Doorbell&) = delete;
  ~Doorbell() {
    for (const int end : ends_) close(end);
  }

  [[nodiscard]] int descriptor() const { return ends_[0]; }

  void ring(uint64_t ticket) {
    const std::lock_guard lock(mutex_);
    tickets_.push_back(ticket);
    if (!rung_) rung_ = write(ends_[1], "!", 1) == 1;
  }

  std::vector<uint64_t> take() {
    const std::lock_guard lock(mutex_);
    char byte = 0;
    if (rung_) rung_ = read(ends_[0], &byte, 1) != 1;
    return std::exchange(tickets_, {});
  }

 private:
  std::array<int, 2> ends_{};
  std::mutex mutex_;
  std::vector<uint64_t> tickets_;
  bool rung_ = false;  // Whether the pipe holds its one byte.
};

// Workers share it, so Python must not own it alone.
struct SharedDoorbell {
  std::shared_ptr<Doorbell> bell = std::make_shared<Doorbell>();
};

// Those who wait for one request.
class Watchers {
 public:
  // False if the request has finished, and nothing will ring.
  bool add(const SharedDoorbell& doorbell, uint64_t ticket) {
    const std::lock_guard lock(mutex_);
    if (!finished_) waiting_.emplace_back(doorbell.bell, ticket);
    return !finished_;
  }

  // A pairlane_callback, whose context is a share in the watchers that it gives up.
  static void announce(void* context, const pairlane_report* /*report*/) {
    const std::unique_ptr<std::shared_ptr<Watchers>> share(
        static_cast<std::shared_ptr<Watchers>*>(context));
    Watchers& self = **share;
    const std::lock_guard lock(self.mutex_);
    self.finished_ = true;
    for (const auto& [bell, ticket] : std::exchange(self.waiting_, {})) bell->ring(ticket);
  }

 private:
  std::mutex mutex_;
  std::vector<std::pair<std::shared_ptr<Doorbell>, uint64_t>> waiting_;
  bool finished_ = false;
};

struct Request {
  std::shared_ptr<pairlane_request> handle;
  std::shared_ptr<Watchers> watchers;
};

struct Scheduler {
  std::shared_ptr<pairlane_scheduler> handle;
};

// Null after the timeout.
const pairlane_report* wait_for(const Request& request, uint64_t timeout_us) {
  const pairlane_report* report = nullptr;
  const auto wait = [&] {
    return pairlane_request_wait(request.handle.get(), &report, timeout_us);
  };
  // Giving up the GIL can cost milliseconds, so a poll keeps it.
  const pairlane_status status = timeout_us == 0 ? wait() : without_gil(wait);
  if (status != PAIRLANE_PENDING) check(status);
  return report;
}

nb::object report_of(const Request& request, uint64_t timeout_us) {
  const pairlane_report* const report = wait_for(request, timeout_us);
  if (report == nullptr) return nb::none();
  const std::span values = report->gt_size != 0 ? std::span(report->gt, report->gt_size)
                                                : std::span(report->output, report->output_size);
  return nb::make_tuple(to_python(std::span(report->results, report->count)), to_python(values));
}

bool watch(const Request& request, const SharedDoorbell& doorbell, uint64_t ticket) {
  // The poll also refuses a forked child, which might find the watchers locked.
  return wait_for(request, 0) == nullptr && request.watchers->add(doorbell, ticket);
}

Scheduler make_scheduler(const Verifier& verifier, size_t threads, size_t max_batch,
                         size_t capacity) {
  const pairlane_scheduler_options options{sizeof(options), threads, max_batch, capacity};
  pairlane_scheduler* scheduler = nullptr;
  check(pairlane_scheduler_new(&scheduler, verifier.handle.get(), &options));
  return {{scheduler, pairlane_scheduler_free}};
}

// call(request, options) is one of the C API's functions that submit.
template <class Call>
Request submitted(pairlane_priority priority, uint64_t deadline_us, const Call& call) {
  const auto watchers = std::make_shared<Watchers>();
  auto share = std::make_unique<std::shared_ptr<Watchers>>(watchers);
  auto options = sized<pairlane_submit_options>();
  options.priority = priority;
  options.flags = PAIRLANE_SUBMIT_NO_WAIT;
  options.deadline_us = deadline_us;
  options.callback = Watchers::announce;
  options.context = share.get();
  pairlane_request* request = nullptr;
  check(call(&request, &options));
  std::ignore = share.release();  // It is the callback's now.
  return {{request, pairlane_request_free}, watchers};
}

Request submit_items(const Scheduler& scheduler, const Items& items, pairlane_priority priority,
                     uint64_t deadline_us) {
  return submitted(priority, deadline_us, [&](auto* request, const auto* options) {
    return pairlane_submit_items(scheduler.handle.get(), request, items.all.data(),
                                 items.all.size(), options);
  });
}

Request submit_pairings(const Scheduler& scheduler, const Curve& curve, nb::handle given,
                        pairlane_priority priority, uint64_t deadline_us) {
  Inputs inputs;
  const std::span pairs = inputs.pairs(given);
  return submitted(priority, deadline_us, [&](auto* request, const auto* options) {
    return pairlane_submit_pairings(scheduler.handle.get(), request, curve.handle, pairs.data(),
                                    pairs.size(), options);
  });
}

Request submit_products(const Scheduler& scheduler, const Curve& curve, nb::handle given,
                        pairlane_priority priority, uint64_t deadline_us) {
  Inputs inputs;
  const std::span products = inputs.products(given);
  return submitted(priority, deadline_us, [&](auto* request, const auto* options) {
    return pairlane_submit_products(scheduler.handle.get(), request, curve.handle, products.data(),
                                    products.size(), options);
  });
}

Request submit_multi_scalar(const Scheduler& scheduler, const Group& group, const nb::tuple& given,
                            pairlane_priority priority, uint64_t deadline_us) {
  Inputs inputs;
  const pairlane_terms terms = inputs.terms(given);
  return submitted(priority, deadline_us, [&](auto* request, const auto* options) {
    return pairlane_submit_multi_scalar(scheduler.handle.get(), request, &group.raw, &terms, 1,
                                        options);
  });
}

// In a forked child there are no workers to stop.
void shut_down(const Scheduler& scheduler, bool discard) {
  const pairlane_status status = without_gil([&] {
    return pairlane_scheduler_shutdown(
        scheduler.handle.get(), discard ? PAIRLANE_SHUTDOWN_DISCARD : PAIRLANE_SHUTDOWN_DRAIN);
  });
  if (status != PAIRLANE_ERROR_FORKED) check(status);
}

nb::dict counters_of(const Scheduler& scheduler) {
  auto now = sized<pairlane_counters>();
  check(pairlane_scheduler_counters(scheduler.handle.get(), &now));
  nb::dict counters;
  counters["threads"] = now.threads;
  counters["refused"] = now.refused;
  counters["accepted"] = now.accepted;
  counters["completed"] = now.completed;
  counters["failed"] = now.failed;
  counters["expired"] = now.expired;
  counters["cancelled"] = now.cancelled;
  counters["queued"] = now.queued;
  counters["running"] = now.running;
  counters["peak_queued"] = now.peak_queued;
  counters["batches"] = now.batches;
  counters["lanes_offered"] = now.lanes_offered;
  counters["lanes_filled"] = now.lanes_filled;
  counters["total_wait_us"] = now.total_wait_us;
  counters["longest_wait_us"] = now.longest_wait_us;
  return counters;
}

}  // namespace

void bind_scheduler(nb::module_& module) {
  nb::class_<SharedDoorbell>(module, "Doorbell")
      .def(nb::init<>())
      .def("fileno", [](const SharedDoorbell& self) { return self.bell->descriptor(); })
      .def("take", [](const SharedDoorbell& self) { return self.bell->take(); });

  nb::class_<Request>(module, "Request")
      .def("report", report_of)
      .def("watch", watch)
      .def("cancel",
           [](const Request& self) { check(pairlane_request_cancel(self.handle.get())); });

  const auto set_key_table = [](const Scheduler& self, const KeyTable* table) {
    check(pairlane_scheduler_set_key_table(self.handle.get(), handle_of(table)));
  };
  nb::class_<Scheduler>(module, "Scheduler")
      .def("submit_items", submit_items)
      .def("submit_pairings", submit_pairings)
      .def("submit_products", submit_products)
      .def("submit_multi_scalar", submit_multi_scalar)
      .def("set_key_table", set_key_table, nb::arg().none())
      .def("counters", counters_of)
      .def("shut_down", shut_down);
  module.def("make_scheduler", make_scheduler);
}

}  // namespace pairlane::python
