#include "service/http/connection.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace pairlane::service {
namespace {

// What an answered request takes while it waits its turn, beyond the texts in it.
constexpr size_t kExchangeBytes = 512;
constexpr size_t kUsualHeadBytes = 192;
// An idle connection keeps no larger buffer.
constexpr size_t kKeptInputBytes = 2048;
// Copying a body takes the I/O thread about a millisecond for this much.
constexpr size_t kQuickCopyBytes = size_t{1} << 20;

void release(std::string& text) { std::string().swap(text); }

// What an exchange keeps of its head until it has been answered, beyond what any exchange costs.
size_t bytes_of(const RequestHead& head) {
  constexpr size_t kUsualBytes = 128;
  const size_t bytes =
      head.path.size() + head.query.size() + head.media_type.size() + head.bearer_token.size();
  return bytes - std::min(bytes, kUsualBytes);
}

}  // namespace

Connection::Connection(int socket, const HttpLimits& limits, MemoryBudget& budget, Handler& handler,
                       Time now)
    : socket_(socket),
      limits_(&limits),
      budget_(&budget),
      handler_(&handler),
      parser_(limits),
      head_memory_(budget),
      output_memory_(budget),
      quiet_since_(now),
      kept_pace_until_(now) {}

Connection::~Connection() {
  for (const Slot& slot : slots_) {
    slot.exchange->abandoned = true;
    if (slot.with_handler) handler_->abandon(*slot.exchange);
  }
}

void Connection::received(std::string_view bytes, Time now) {
  if (bytes.empty()) {
    input_ended_ = true;
  } else if (last_request_taken_) {
    needs_linger_ = true;
  } else {
    input_ += bytes;
    const size_t held_bytes = in_body_ ? slots_.back().exchange->memory.bytes() : 0;
    if (reading_since_ && !sending_since_) credit(bytes.size(), held_bytes, now);
  }
}

void Connection::sent_some(size_t bytes, Time now) { credit(bytes, output_memory_.bytes(), now); }

void Connection::sent(Time now) {
  sending_since_.reset();
  output_memory_.set(0);
  quiet_since_ = kept_pace_until_ = now;
}

void Connection::answered(Exchange& exchange, Response response, Time now) {
  const auto slot = std::ranges::find_if(
      slots_, [&](const Slot& candidate) { return candidate.exchange.get() == &exchange; });
  assert(slot != slots_.end() && slot->with_handler);
  settle(*slot, std::move(response), now);
}

void Connection::refuse(const Problem& problem, Time now) { refuse_with(problem.response(), now); }

void Connection::wind_down(Time now) {
  stopping_since_ = now;
  if (!reading_since_) last_request_taken_ = true;
}

std::string Connection::advance(Time now) {
  read_requests(now);
  check_time(now);
  std::string output = take_output(now);
  // Responses that leave make room for requests that were waiting.
  if (!output.empty()) read_requests(now);
  return output;
}

// A paused connection still listens if that costs nothing, to learn when its client vanishes.
bool Connection::wants_bytes() const {
  return !input_ended_ && (input_.empty() || last_request_taken_ || reading_since_ || has_room());
}

std::optional<Time> Connection::deadline() const {
  std::optional<Time> due = reading_deadline();
  if (sending_since_) {
    return std::min(due.value_or(Time::max()), *sending_since_ + limits_->read_timeout);
  }
  if (!due && slots_.empty()) return quiet_since_ + limits_->idle_timeout;
  return due;
}

std::optional<Time> Connection::behind_since() const {
  if (sending_since_) return kept_pace_until_ + kReaderGrace;
  const bool awaits_an_answer = slots_.size() > (in_body_ ? 1 : 0);
  return awaits_an_answer ? std::nullopt : std::optional(kept_pace_until_);
}

Connection::Ending Connection::ending() const {
  if (stalled_) return Ending::kClose;
  if (!last_request_taken_ || !slots_.empty() || sending_since_) return Ending::kNotYet;
  const bool more_may_come = needs_linger_ || !input_.empty();
  return more_may_come && !input_ended_ ? Ending::kLinger : Ending::kClose;
}

void Connection::read_requests(Time now) {
  std::string_view input = input_;
  try {
    while (!last_request_taken_ && (reading_since_ || has_room())) {
      if (read_request(input, now)) continue;
      if (input_ended_ && reading_since_) {
        throw Problem(Status::kBadRequest, "bad_framing", "the request was cut short");
      }
      last_request_taken_ = last_request_taken_ || input_ended_;
      break;
    }
  } catch (const Problem& problem) {
    refuse(problem, now);
  }
  input_.erase(0, input_.size() - input.size());
  if (input_.empty() && input_.capacity() > kKeptInputBytes) release(input_);
}

// Returns whether a request was completed.
bool Connection::read_request(std::string_view& input, Time now) {
  if (!in_body_ && !read_head(input, now)) return false;
  std::string bytes;
  const bool complete = parser_.read_body(input, bytes);
  Exchange& exchange = *slots_.back().exchange;
  if (exchange.ignores_body) release(bytes);
  add_to_body(exchange, std::move(bytes));
  if (complete) finish_request(now);
  return complete;
}

// Returns whether to read the body.
bool Connection::read_head(std::string_view& input, Time now) {
  if (input.empty()) return false;
  if (!reading_since_ && input.find_first_not_of("\r\n") != std::string_view::npos) {
    reading_since_ = now;
    if (!sending_since_) kept_pace_until_ = now;
  }
  RequestHead head;
  const size_t head_bytes = parsed_head_bytes_ + input.size();
  const bool complete = parser_.read_head(input, head);
  if (complete || !reading_since_) {
    parsed_head_bytes_ = 0;
    head_memory_.set(0);
    return complete && start_request(std::move(head), now);
  }
  parsed_head_bytes_ = head_bytes - input.size();
  if (!head_memory_.try_grow_to(head_bytes)) throw buffers_full();
  return false;
}

// A refusal waits for no body, and so ends the connection if one is to come.
bool Connection::start_request(RequestHead head, Time now) {
  Slot& slot = add_slot();
  Exchange& exchange = *slot.exchange;
  exchange.head = std::move(head);
  in_body_ = true;

  const bool has_body = exchange.head.body_bytes != 0;
  std::optional<Response> refusal = handler_->screen(exchange);
  if (refusal && has_body) {
    refuse_with(std::move(*refusal), now);
    return false;
  }
  if (is_guest_ && has_body) throw overloaded("the server is at its limit of connections");
  slot.refusal = std::move(refusal);
  slot.owes_continue = has_body && exchange.head.expects_continue;
  return true;
}

// The room doubles up to the announced length, so a client holds at most twice what it has sent,
// and the old text and its copy together fit into the new share.
void Connection::add_to_body(Exchange& exchange, std::string bytes) const {
  const size_t size = exchange.body.size() + bytes.size();
  const size_t whole = exchange.head.body_bytes.value_or(limits_->body_bytes);
  size_t room = size == 0 ? 0 : whole;
  while (room > 0 && room / 2 >= size) room /= 2;
  if (!exchange.memory.try_grow_to(bytes_of(exchange.head) + room)) throw buffers_full();
  if (exchange.body.empty()) {
    exchange.body = std::move(bytes);
    return;
  }
  // A large body skips its three longest copies. Pages that are not yet written take no memory.
  exchange.body.reserve(room >= std::max(whole / 8, kQuickCopyBytes) ? whole : room);
  exchange.body += bytes;
}

void Connection::finish_request(Time now) {
  Slot& slot = slots_.back();
  Exchange& exchange = *slot.exchange;
  in_body_ = false;
  reading_since_.reset();
  last_request_taken_ = !exchange.head.keep_alive || stopping_since_ || is_guest_;
  exchange.arrived = now;
  exchange.is_pipelined = std::ranges::any_of(slots_, &Slot::with_handler);
  slot.bytes = bytes_of(exchange.head) + exchange.body.size();
  slot.owes_continue = false;

  std::optional<Response> response = std::exchange(slot.refusal, std::nullopt);
  if (!response) response = handler_->handle(slot.exchange);
  slot.with_handler = !response;
  if (response) settle(slot, std::move(*response), now);
}

// No client can save up time for later.
void Connection::credit(size_t bytes, size_t held_bytes, Time now) {
  const double timeout_seconds = std::chrono::duration<double>(limits_->read_timeout).count();
  const double bytes_per_second =
      std::max<double>(kFairBytesPerSecond, static_cast<double>(held_bytes) / timeout_seconds);
  const auto earned = std::chrono::round<Duration>(
      std::chrono::duration<double>(static_cast<double>(bytes) / bytes_per_second));
  kept_pace_until_ = std::min(now, kept_pace_until_ + earned);
}

void Connection::refuse_with(Response response, Time now) {
  Slot& slot = in_body_ ? slots_.back() : add_slot();
  in_body_ = false;
  reading_since_.reset();
  last_request_taken_ = true;
  needs_linger_ = true;
  slot.owes_continue = false;
  slot.exchange->arrived = now;
  settle(slot, std::move(response), now);
}

void Connection::settle(Slot& slot, Response response, Time now) {
  Exchange& exchange = *slot.exchange;
  handler_->observe(exchange, response, now);
  slot.with_handler = false;
  slot.bytes = bytes_of(exchange.head) + response.body.size();
  release(exchange.body);
  exchange.memory.set(kExchangeBytes + slot.bytes);
  exchange.response = std::move(response);
}

void Connection::check_time(Time now) {
  if (sending_since_ && now >= *sending_since_ + limits_->read_timeout) stalled_ = true;
  if (const std::optional<Time> due = reading_deadline(); due && now >= *due) {
    refuse(stopping_since_ ? shutting_down()
                           : Problem(Status::kRequestTimeout, "request_timeout",
                                     "the request took too long to arrive"),
           now);
  }
  if (is_idle() && now >= quiet_since_ + limits_->idle_timeout) last_request_taken_ = true;
}

std::string Connection::take_output(Time now) {
  std::string output;
  if (sending_since_) return output;
  for (; !slots_.empty(); slots_.pop_front()) {
    Slot& slot = slots_.front();
    if (std::exchange(slot.owes_continue, false)) {
      output += "HTTP/1.1 100 Continue\r\n\r\n";
      reading_since_ = now;
    }
    const std::optional<Response>& response = slot.exchange->response;
    if (!response) break;
    if (output.empty()) output.reserve(kUsualHeadBytes + response->body.size());
    append_response_head(output, *response, !last_request_taken_ || slots_.size() > 1);
    if (slot.exchange->head.method != "HEAD") output += response->body;
  }
  if (!output.empty()) sending_since_ = kept_pace_until_ = now;
  output_memory_.set(output.size());
  return output;
}

Connection::Slot& Connection::add_slot() {
  return slots_.emplace_back(Slot{.exchange = std::make_shared<Exchange>(socket_, *budget_)});
}

bool Connection::has_room() const {
  if (slots_.empty()) return true;
  // A response cannot be refused its memory, so none may pile up while that is short.
  if (budget_->is_half_full()) return false;
  if (slots_.back().with_handler && slots_.back().exchange->holds_up_later_requests) return false;
  size_t bytes = 0;
  for (const Slot& slot : slots_) bytes += slot.bytes;
  return slots_.size() < kPipelineDepth && bytes < kPipelineBytes;
}

// A client that waits for 100 Continue is not slow.
std::optional<Time> Connection::reading_deadline() const {
  if (!reading_since_ || (in_body_ && slots_.back().owes_continue)) return std::nullopt;
  const Time due = *reading_since_ + limits_->read_timeout;
  return stopping_since_ ? std::min(due, *stopping_since_ + kShutdownGrace) : due;
}

}  // namespace pairlane::service
