// One HTTP connection, driven as service/http/server.cpp drives it, on simulated time. The input is
// what the client sends, except that the byte 0xff and the two after it are an event.
#include <deque>
#include <vector>

#include "service/http/connection.h"
#include "tests/fuzz/choices.h"
#include "tests/fuzz/http_framing.h"
#include "tests/fuzz/targets.h"

namespace pairlane::fuzz {
namespace {

using service::Connection;
using service::Exchange;
using service::Response;

constexpr service::HttpLimits kHttpLimits = {
    .header_bytes = 512, .body_bytes = 100'000, .buffered_bytes = 200'000};

// Plays the routes, and holds the connection to what it asks of them and what it sends. It refuses
// /r... by its head, and answers /l... later, and /la... alone.
class Auditor final : public service::Handler {
 public:
  std::optional<Response> screen(Exchange& exchange) override {
    require(!closed_, "no request is taken after the last response");
    require(std::ranges::none_of(pending_, &Exchange::holds_up_later_requests),
            "a request that must be alone is");
    unanswered_.push_back({.exchange = &exchange,
                           .to_head = exchange.head.method == "HEAD",
                           .may_continue = exchange.head.expects_continue});
    require(pending_.size() < Connection::kPipelineDepth, "the pipeline has a limit");
    request_ = take_request(unread_);
    exchange.holds_up_later_requests = exchange.head.path.starts_with("/la");
    if (!exchange.head.path.starts_with("/r")) return std::nullopt;
    request_.reset();
    return Response{.status = service::Status::kUnauthorized, .body = next_body()};
  }

  std::optional<Response> handle(const std::shared_ptr<Exchange>& exchange) override {
    require(std::exchange(request_, std::nullopt) ==
                FramedRequest{exchange->head.method, exchange->body},
            "a request is handled once, and as RFC 9112 frames it");
    require(exchange->body.size() <= kHttpLimits.body_bytes, "a body has a limit");
    require(!is_guest_ || (handled_ == 0 && exchange->body.empty()),
            "a guest gets one request, with no body");
    ++handled_;
    if (!exchange->head.path.starts_with("/l")) return Response{.body = next_body()};
    pending_.push_back(exchange);
    return std::nullopt;
  }

  void abandon(const Exchange& exchange) override {
    const auto is_it = [&](const auto& candidate) { return candidate.get() == &exchange; };
    require(exchange.abandoned && std::erase_if(pending_, is_it) == 1,
            "only a request that awaits its answer is abandoned");
  }

  void observe(const Exchange& exchange, const Response& response, Time /*now*/) override {
    require(!exchange.response, "a request is answered once");
    auto entry = std::ranges::find(unanswered_, &exchange, &Unanswered::exchange);
    if (entry == unanswered_.end()) {
      require(response.status != service::Status::kOk, "what could not be read is refused");
      entry = unanswered_.emplace(entry);
    }
    entry->exchange = nullptr;
    entry->response = response;
  }

  void expect_stream(std::string_view stream) { unread_ = stream; }
  void expect_guest() { is_guest_ = true; }

  void answer(size_t index, Connection& connection, Time now) {
    if (pending_.empty()) return;
    const std::shared_ptr<Exchange> exchange = pending_[index % pending_.size()];
    std::erase(pending_, exchange);
    connection.answered(*exchange, {.body = next_body()}, now);
  }

  void check_output(std::string_view output) {
    while (!output.empty()) {
      require(!closed_ && !unanswered_.empty(), "nothing is sent but answers to requests");
      Unanswered& oldest = unanswered_.front();
      const std::optional<FramedResponse> sent = take_response(output, oldest.to_head);
      require(sent.has_value(), "a response is well framed");
      if (sent->status == 100) {
        require(std::exchange(oldest.may_continue, false), "100 Continue is sent when asked for");
        continue;
      }
      require(oldest.response && sent->status == static_cast<uint64_t>(oldest.response->status) &&
                  (oldest.to_head || sent->body == oldest.response->body),
              "responses keep the order of requests");
      closed_ = sent->closes;
      unanswered_.pop_front();
    }
  }

  [[nodiscard]] bool owes_answers() const { return !pending_.empty(); }
  [[nodiscard]] bool all_was_sent() const { return unanswered_.empty(); }
  [[nodiscard]] size_t handled() const { return handled_; }

 private:
  struct Unanswered {
    const Exchange* exchange = nullptr;  // Until it has its response.
    bool to_head = false;
    bool may_continue = false;
    std::optional<Response> response = std::nullopt;
  };

  std::string next_body() { return "answer " + std::to_string(++answers_); }

  std::string_view unread_;
  std::optional<FramedRequest> request_;  // That whose head came last.
  std::deque<Unanswered> unanswered_;
  std::vector<std::shared_ptr<Exchange>> pending_;
  size_t handled_ = 0;
  size_t answers_ = 0;
  bool closed_ = false;
  bool is_guest_ = false;
};

enum class Happening : uint8_t {
  kNothing,  // But that the client's bytes are cut here.
  kClientRepeats,
  kClientReads,
  kClientEnds,
  kClientVanishes,
  kRouteAnswers,
  kTimePasses,
  kOthersTakeMemory,
  kServerStops,
  kClientReadsSome,
  kServerIsFull,  // Only before the first byte.
};

// Some bytes from the client, and what happens after them.
struct Scene {
  std::string bytes;
  Happening then = Happening::kNothing;
  uint8_t amount = 0;
};

std::vector<Scene> read_scenes(Choices choices) {
  constexpr size_t kMostRepeatedBytes = size_t{128} << 10;
  size_t repeated_bytes = 0;
  std::vector<Scene> scenes(1);
  while (!choices.ended()) {
    Scene& scene = scenes.back();
    if (const uint8_t byte = choices.byte(); byte != 0xff) {
      scene.bytes += static_cast<char>(byte);
      continue;
    }
    scene.then =
        static_cast<Happening>(choices.below(static_cast<int>(Happening::kServerIsFull) + 1));
    scene.amount = choices.byte();
    const std::string once = scene.then == Happening::kClientRepeats ? scene.bytes : "";
    for (int i = 0; i < scene.amount && repeated_bytes < kMostRepeatedBytes; ++i) {
      scene.bytes += once;
      repeated_bytes += once.size();
    }
    scenes.emplace_back();
  }
  return scenes;
}

class Stage {
 public:
  // Returns how many requests reached their route.
  size_t play(const std::vector<Scene>& scenes) {
    std::string stream;
    for (const Scene& scene : scenes) stream += scene.bytes;
    auditor_.expect_stream(stream);
    if (scenes[0].bytes.empty() && scenes[0].then == Happening::kServerIsFull) {
      connection_->admit_as_guest();
      auditor_.expect_guest();
    }

    advance();
    for (const Scene& scene : scenes) {
      if (!scene.bytes.empty() && !client_ended_) in_transit_.emplace_back(scene.bytes);
      deliver();
      if (connection_) act(scene.then, scene.amount);
      deliver();
    }
    run_to_the_end();
    others_.set(0);
    require(!auditor_.owes_answers(), "the routes learn of every abandoned request");
    require(budget_.used_bytes() == 0, "all memory is given back");
    return auditor_.handled();
  }

 private:
  void act(Happening happening, uint8_t amount) {
    switch (happening) {
      case Happening::kClientReads:
        if (std::exchange(sending_since_, std::nullopt)) connection_->sent(now_);
        break;
      case Happening::kClientReadsSome:
        if (sending_since_) connection_->sent_some(size_t{amount} << 10, now_);
        break;
      case Happening::kClientEnds:
        if (!std::exchange(client_ended_, true)) in_transit_.emplace_back();
        break;
      case Happening::kClientVanishes:
        connection_.reset();
        return;
      case Happening::kRouteAnswers:
        auditor_.answer(amount, *connection_, now_);
        break;
      case Happening::kTimePasses:
        now_ += std::chrono::seconds(amount);
        break;
      case Happening::kOthersTakeMemory:
        others_.set(amount * kHttpLimits.buffered_bytes / UINT8_MAX);
        break;
      case Happening::kServerStops:
        if (!std::exchange(stopping_, true)) connection_->wind_down(now_);
        break;
      default:
        break;
    }
    advance();
  }

  void deliver() {
    for (; connection_ && receiving_ && !in_transit_.empty(); in_transit_.pop_front()) {
      receiving_ = false;
      connection_->received(in_transit_.front(), now_);
      advance();
    }
  }

  void advance() {
    const std::string output = connection_->advance(now_);
    require(output.empty() || !sending_since_, "one send is under way at a time");
    if (!output.empty()) sending_since_ = now_;
    auditor_.check_output(output);
    check_pace();
    if (connection_->ending() == Connection::Ending::kNotYet) {
      receiving_ = receiving_ || connection_->wants_bytes();
      return;
    }
    require(sending_since_ ? now_ >= *sending_since_ + kHttpLimits.read_timeout
                           : auditor_.all_was_sent(),
            "a client that reads gets an answer to every request");
    connection_.reset();
  }

  // By this the server chooses whom to evict.
  void check_pace() const {
    const std::optional<Time> behind = connection_->behind_since();
    require(behind.value_or(now_) <= now_ + Connection::kReaderGrace, "no client saves up time");
    require(sending_since_ ? behind.has_value() : !behind || !auditor_.owes_answers(),
            "a client can fall behind in reading, but not in waiting for a route");
  }

  // The client now reads at once and sends nothing new, and the routes answer at once.
  void run_to_the_end() {
    constexpr int kMostTimeouts = 2;
    for (int timeouts = 0; connection_; deliver()) {
      if (sending_since_) {
        act(Happening::kClientReads, 0);
      } else if (auditor_.owes_answers()) {
        act(Happening::kRouteAnswers, 0);
      } else {
        const std::optional<Time> deadline = connection_->deadline();
        require(deadline && ++timeouts <= kMostTimeouts, "a silent connection ends");
        now_ = std::max(now_, *deadline);
        advance();
      }
    }
  }

  service::MemoryBudget budget_{kHttpLimits.buffered_bytes};
  service::Reservation others_{budget_};
  Auditor auditor_;
  Time now_ = {};
  std::optional<Connection> connection_{std::in_place, 0, kHttpLimits, budget_, auditor_, now_};
  std::deque<std::string_view> in_transit_;  // An empty piece is the end.
  std::optional<Time> sending_since_;
  bool receiving_ = false;
  bool client_ended_ = false;
  bool stopping_ = false;
};

}  // namespace

void fuzz_http(ByteView input) {
  std::vector<Scene> scenes = read_scenes(Choices(input));
  Stage().play(scenes);

  Scene whole;
  for (Scene& scene : scenes) {
    whole.bytes += scene.bytes;
    scene.then = Happening::kNothing;
  }
  require(Stage().play(scenes) == Stage().play({whole}), "how requests are cut does not matter");
}

}  // namespace pairlane::fuzz
