// The protocol of one connection. It has no socket, thread or clock, so tests replay it exactly.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "service/http/exchange.h"
#include "service/http/limits.h"
#include "service/http/request_parser.h"

namespace pairlane::service {

// After each thing that it tells a connection, the owner calls advance() and sends what that gives.
class Connection {
 public:
  // Reading pauses while this many pipelined requests, or this many of their bytes, are unanswered.
  static constexpr size_t kPipelineDepth = 128;
  static constexpr size_t kPipelineBytes = size_t{256} << 10;
  // Once the server is stopping, how long a request that has begun may take to arrive.
  static constexpr std::chrono::seconds kShutdownGrace{2};
  // A client that sends its request or takes its response more slowly than this falls behind.
  // So does one that would not move the memory that it holds within the read timeout.
  static constexpr size_t kFairBytesPerSecond = size_t{64} << 10;
  // The kernel takes a response in large steps, between which even a quick reader seems still.
  static constexpr std::chrono::seconds kReaderGrace{1};

  Connection(int socket, const HttpLimits& limits, MemoryBudget& budget, Handler& handler,
             Time now);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  // Abandons the requests that have no answer yet.
  ~Connection();

  // No bytes means that the client will send no more. It may still be waiting for answers.
  void received(std::string_view bytes, Time now);
  void sent_some(size_t bytes, Time now);
  void sent(Time now);
  // An answer that the handler did not give at once.
  void answered(Exchange& exchange, Response response, Time now);
  // Answers with the problem, after the requests already accepted, and ends there.
  void refuse(const Problem& problem, Time now);
  // Takes no further request.
  void wind_down(Time now);
  // For a connection beyond the limit. It takes one request, and refuses it if it has a body, so
  // a full server still answers its probes.
  void admit_as_guest() { is_guest_ = true; }

  // Acts on what has arrived and on the time, and returns the bytes to send, if any. It returns no
  // more until sent() is called.
  std::string advance(Time now);

  [[nodiscard]] bool wants_bytes() const;
  // When advance() must next be called, even if nothing happens.
  [[nodiscard]] std::optional<Time> deadline() const;
  // If only the client holds things up: the time up to which it has kept a fair pace.
  [[nodiscard]] std::optional<Time> behind_since() const;
  // Whether no request is arriving, waiting or being answered.
  [[nodiscard]] bool is_idle() const {
    return slots_.empty() && !sending_since_ && !reading_since_;
  }
  [[nodiscard]] bool is_sending() const { return sending_since_.has_value(); }

  enum class Ending : uint8_t {
    kNotYet,
    kClose,
    kLinger,  // The client may still be sending, and a reset could destroy the last response.
  };
  [[nodiscard]] Ending ending() const;

 private:
  struct Slot {
    std::shared_ptr<Exchange> exchange;
    size_t bytes = 0;  // Of its head, with its body and later its response.
    bool with_handler = false;
    bool owes_continue = false;
    std::optional<Response> refusal = std::nullopt;  // By its head, until it counts as complete.
  };

  void read_requests(Time now);
  bool read_request(std::string_view& input, Time now);
  bool read_head(std::string_view& input, Time now);
  bool start_request(RequestHead head, Time now);
  void add_to_body(Exchange& exchange, std::string bytes) const;
  void credit(size_t bytes, size_t held_bytes, Time now);
  void finish_request(Time now);
  void refuse_with(Response response, Time now);
  void settle(Slot& slot, Response response, Time now);
  void check_time(Time now);
  std::string take_output(Time now);
  Slot& add_slot();
  [[nodiscard]] bool has_room() const;
  [[nodiscard]] std::optional<Time> reading_deadline() const;

  int socket_;
  const HttpLimits* limits_;
  MemoryBudget* budget_;
  Handler* handler_;
  RequestParser parser_;

  std::string input_;       // Received, and not yet parsed.
  std::deque<Slot> slots_;  // Oldest first.
  bool in_body_ = false;    // The last slot's request is still arriving.
  bool input_ended_ = false;
  bool last_request_taken_ = false;
  bool stalled_ = false;  // The client does not take its responses.
  bool needs_linger_ = false;
  bool is_guest_ = false;
  size_t parsed_head_bytes_ = 0;  // Of a head that is still arriving.
  Reservation head_memory_;
  Reservation output_memory_;

  Time quiet_since_;
  Time kept_pace_until_;
  std::optional<Time> reading_since_;
  std::optional<Time> sending_since_;
  std::optional<Time> stopping_since_;
};

}  // namespace pairlane::service
