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

  Connection(int socket, const HttpLimits& limits, MemoryBudget& budget, Handler& handler,
             Time now);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  // Abandons the requests that have no answer yet.
  ~Connection();

  // No bytes means that the client will send no more. It may still be waiting for answers.
  void received(std::string_view bytes);
  void sent(Time now);
  // An answer that the handler did not give at once.
  void answered(Exchange& exchange, Response response, Time now);
  // Answers with the problem, after the requests already accepted, and ends there.
  void refuse(const Problem& problem, Time now);
  // Takes no further request.
  void wind_down(Time now);

  // Acts on what has arrived and on the time, and returns the bytes to send, if any. It returns no
  // more until sent() is called.
  std::string advance(Time now);

  [[nodiscard]] bool wants_bytes() const;
  // When advance() must next be called, even if nothing happens.
  [[nodiscard]] std::optional<Time> deadline() const;
  // Since when the client has had no request beyond part of a head, if that is so.
  [[nodiscard]] std::optional<Time> idle_since() const;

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
  };

  void read_requests(Time now);
  bool read_request(std::string_view& input, Time now);
  bool start_request(RequestHead head, Time now);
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
  std::optional<Response> early_refusal_;  // For the request whose body is being skipped.
  Reservation output_memory_;

  Time quiet_since_;
  std::optional<Time> reading_since_;
  std::optional<Time> sending_since_;
  std::optional<Time> stopping_since_;
};

}  // namespace pairlane::service
