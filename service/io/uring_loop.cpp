// The event loop on io_uring. One system call a turn submits every operation and collects every
// result. Receives draw on a shared pool of buffers, so a silent connection holds none.
#include <liburing.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "service/io/event_loop.h"

namespace pairlane::service {
namespace {

constexpr unsigned kSubmissionEntries = 1024;
constexpr unsigned kCompletionEntries = 8192;
constexpr int kBufferGroup = 0;
constexpr size_t kMostBytesPerSend = size_t{1} << 30;

// Linux 5.11 has all three.
constexpr unsigned kNeededFeatures =
    IORING_FEAT_NODROP | IORING_FEAT_FAST_POLL | IORING_FEAT_EXT_ARG;

// From Linux 6.1, the kernel can finish operations when we ask, and need not interrupt us for each.
#ifdef IORING_SETUP_DEFER_TASKRUN
constexpr unsigned kDeferredWork = IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN;
#else
constexpr unsigned kDeferredWork = 0;
#endif

[[noreturn]] void fail(int error) { throw std::system_error(error, std::generic_category()); }

// After these errors of io_uring_enter(2), collect what has completed and try again.
bool is_passing(int error) { return error == EINTR || error == EBUSY || error == EAGAIN; }

class Ring {
 public:
  Ring() {
    io_uring_params parameters{};
    const auto set_up = [&](unsigned flags) {
      parameters = {};
      parameters.flags = IORING_SETUP_CQSIZE | flags;
      parameters.cq_entries = kCompletionEntries;
      return io_uring_queue_init_params(kSubmissionEntries, &ring_, &parameters);
    };
    int result = set_up(kDeferredWork);
    if (result == -EINVAL) result = set_up(0);
    if (result < 0) fail(-result);
    if ((parameters.features & kNeededFeatures) != kNeededFeatures) {
      io_uring_queue_exit(&ring_);
      fail(ENOSYS);
    }
  }
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;
  ~Ring() { io_uring_queue_exit(&ring_); }

  io_uring* get() { return &ring_; }

 private:
  io_uring ring_{};
};

class UringLoop final : public EventLoop {
 public:
  // Makes one round trip, since a sandbox may allow a ring to be made but not to be used.
  UringLoop() {
    provide_buffers(0, kReceivesPerTurn);
    const int result = io_uring_submit_and_wait(ring_.get(), 1);
    if (result < 0 && result != -EINTR) fail(-result);
    reap();
  }

  // The kernel may use a buffer until the operation on it has ended.
  ~UringLoop() override {
    for (auto& [descriptor, socket] : sockets_) {
      socket.abandoned = true;
      if (socket.pending > 0) shutdown(descriptor, SHUT_RDWR);
    }
    // One submission may leave entries behind, so each wait submits again.
    while (transfers_ > 0) {
      const int result = io_uring_submit_and_wait(ring_.get(), 1);
      if (result < 0 && !is_passing(-result)) break;
      consume_completions([](const io_uring_cqe& /*dropped*/) {});
    }
  }

  [[nodiscard]] std::string_view name() const override { return "uring"; }

  void watch(int descriptor) override {
    io_uring_sqe* entry = next_entry();
    io_uring_prep_poll_add(entry, descriptor, POLLIN);
    start(entry, Operation::kWatch, descriptor);
  }

  void receive(int socket) override {
    io_uring_sqe* entry = next_entry();
    io_uring_prep_recv(entry, socket, nullptr, kReceiveBytes, 0);
    entry->flags |= IOSQE_BUFFER_SELECT;
    entry->buf_group = kBufferGroup;
    start(entry, Operation::kReceive, socket);
  }

  void send(int socket, std::string bytes) override {
    sockets_[socket].output = std::move(bytes);
    send_rest(socket);
  }

  // Closing a descriptor does not end the ring's operations on it. Shutting the socket down does.
  void close(Descriptor socket) override {
    const int number = socket.get();
    Socket& state = sockets_[number];
    state.abandoned = true;
    state.owned = std::move(socket);
    if (state.pending > 0) {
      shutdown(number, SHUT_RDWR);
    } else {
      closing_.push_back(number);
    }
  }

  std::span<const Event> wait(std::optional<Duration> timeout) override {
    events_.clear();
    return_buffers();
    for (const int socket : starved_) {
      if (!sockets_.at(socket).abandoned) receive(socket);
    }
    starved_.clear();
    for (const int socket : closing_) sockets_.erase(socket);
    closing_.clear();

    submit_and_wait(timeout);
    reap();
    return events_;
  }

 private:
  enum class Operation : uint8_t { kProvide, kWatch, kReceive, kSend };

  struct Socket {
    std::string output;
    size_t sent = 0;
    int pending = 0;
    bool abandoned = false;
    Descriptor owned;  // From close() until nothing is pending.
  };

  static bool is_transfer(Operation operation) { return operation >= Operation::kReceive; }
  // A transfer has the errors of recv(2) and send(2), where these say nothing against the socket.
  static bool must_retry(int result) { return result == -EAGAIN || result == -EINTR; }
  static Operation operation_of(const io_uring_cqe& completion) {
    return static_cast<Operation>(completion.user_data >> 32);
  }

  io_uring_sqe* next_entry() {
    while (true) {
      if (io_uring_sqe* entry = io_uring_get_sqe(ring_.get())) return entry;
      const int result = io_uring_submit(ring_.get());
      if (result >= 0) continue;
      if (!is_passing(-result)) fail(-result);
      collect();  // Older kernels take nothing while completions overflow.
    }
  }

  void start(io_uring_sqe* entry, Operation operation, int descriptor) {
    entry->user_data = static_cast<uint64_t>(operation) << 32 | static_cast<uint32_t>(descriptor);
    if (operation != Operation::kProvide) ++sockets_[descriptor].pending;
    if (is_transfer(operation)) ++transfers_;
  }

  void provide_buffers(int first, int count) {
    io_uring_sqe* entry = next_entry();
    io_uring_prep_provide_buffers(entry, &buffers_[first * kReceiveBytes], kReceiveBytes, count,
                                  kBufferGroup, first);
    start(entry, Operation::kProvide, 0);
  }

  // The kernel hands them out in order, so most go back in one operation.
  void return_buffers() {
    for (size_t first = 0, end = 0; first < lent_buffers_.size(); first = end) {
      do ++end;
      while (end < lent_buffers_.size() && lent_buffers_[end] == lent_buffers_[end - 1] + 1);
      provide_buffers(lent_buffers_[first], static_cast<int>(end - first));
    }
    lent_buffers_.clear();
  }

  void send_rest(int descriptor) {
    const Socket& socket = sockets_.at(descriptor);
    const auto rest = std::string_view(socket.output).substr(socket.sent, kMostBytesPerSend);
    io_uring_sqe* entry = next_entry();
    io_uring_prep_send(entry, descriptor, rest.data(), rest.size(), MSG_NOSIGNAL);
    start(entry, Operation::kSend, descriptor);
  }

  void submit_and_wait(std::optional<Duration> timeout) {
    if (!completed_.empty()) timeout = Duration::zero();
    const std::chrono::nanoseconds left = std::max(timeout.value_or(Duration()), Duration());
    const auto seconds = std::chrono::floor<std::chrono::seconds>(left);
    __kernel_timespec limit{.tv_sec = seconds.count(), .tv_nsec = (left - seconds).count()};
    io_uring_cqe* first = nullptr;
    const int error = -io_uring_submit_and_wait_timeout(ring_.get(), &first, 1,
                                                        timeout ? &limit : nullptr, nullptr);
    if (error > 0 && error != ETIME && !is_passing(error)) fail(error);
  }

  struct Completed {
    Operation operation;
    int descriptor;
    int result;
    uint32_t flags;
  };

  template <class Visit>
  void consume_completions(Visit visit) {
    io_uring_cqe* completion = nullptr;
    while (io_uring_peek_cqe(ring_.get(), &completion) == 0) {
      visit(*completion);
      if (is_transfer(operation_of(*completion))) --transfers_;
      io_uring_cqe_seen(ring_.get(), completion);
    }
  }

  void collect() {
    consume_completions([this](const io_uring_cqe& entry) {
      const auto descriptor = static_cast<int>(static_cast<uint32_t>(entry.user_data));
      completed_.push_back({operation_of(entry), descriptor, entry.res, entry.flags});
    });
  }

  void reap() {
    collect();
    reaping_.swap(completed_);
    for (const Completed& completed : reaping_) finish(completed);
    reaping_.clear();
  }

  void finish(const Completed& completed) {
    const auto [operation, descriptor, result, flags] = completed;
    if (operation == Operation::kProvide) {
      if (result < 0) fail(-result);
      return;
    }
    std::string_view bytes;
    if ((flags & IORING_CQE_F_BUFFER) != 0) {
      const int buffer = lent_buffers_.emplace_back(flags >> IORING_CQE_BUFFER_SHIFT);
      bytes = std::string_view(&buffers_[buffer * kReceiveBytes], std::max(result, 0));
    }

    Socket& socket = sockets_.at(descriptor);
    --socket.pending;
    if (socket.abandoned) {
      if (socket.pending == 0) closing_.push_back(descriptor);
    } else if (operation == Operation::kWatch) {
      events_.push_back({Event::Kind::kReadable, descriptor});
    } else if (operation == Operation::kReceive && (result == -ENOBUFS || must_retry(result))) {
      starved_.push_back(descriptor);
    } else if (must_retry(result)) {
      send_rest(descriptor);
    } else if (result < 0) {
      events_.push_back({Event::Kind::kBroken, descriptor});
    } else if (operation == Operation::kReceive) {
      events_.push_back({Event::Kind::kReceived, descriptor, bytes});
    } else {
      note_sent(descriptor, socket, result);
    }
  }

  void note_sent(int descriptor, Socket& socket, size_t count) {
    socket.sent += count;
    if (socket.sent < socket.output.size()) {
      events_.push_back({Event::Kind::kSending, descriptor, {}, count});
      send_rest(descriptor);
      return;
    }
    std::string().swap(socket.output);
    socket.sent = 0;
    events_.push_back({Event::Kind::kSent, descriptor});
  }

  std::unique_ptr<char[]> buffers_ =
      std::make_unique_for_overwrite<char[]>(kReceivesPerTurn * kReceiveBytes);
  std::unordered_map<int, Socket> sockets_;  // Its entries, and so their outputs, never move.
  size_t transfers_ = 0;                     // Receives and sends that the kernel has not ended.
  std::vector<int> lent_buffers_;            // Those that the last events point into.
  std::vector<int> starved_;                 // Sockets whose receive found no buffer.
  std::vector<int> closing_;
  std::vector<Completed> completed_;
  std::vector<Completed> reaping_;
  std::vector<Event> events_;
  Ring ring_;
};

}  // namespace

std::unique_ptr<EventLoop> open_uring_loop() { return std::make_unique<UringLoop>(); }

}  // namespace pairlane::service
