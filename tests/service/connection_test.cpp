// The protocol, with no socket and on simulated time.
#include "service/http/connection.h"

#include <gtest/gtest.h>

#include <vector>

#include "tests/service/http_client.h"

namespace pairlane::service {
namespace {

using namespace std::chrono_literals;
using Ending = Connection::Ending;

const std::string kChunked = "POST /echo HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n";

// Answers with the path and the body. It refuses /closed, and leaves /later... to the test.
class Echo final : public Handler {
 public:
  std::optional<Response> screen(Exchange& exchange) override {
    latest = &exchange;
    exchange.holds_up_later_requests = exchange.head.path == "/later/alone";
    if (exchange.head.path != "/closed") return std::nullopt;
    return Problem(Status::kUnauthorized, "unauthorized", "closed").response();
  }
  std::optional<Response> handle(const std::shared_ptr<Exchange>& exchange) override {
    if (!exchange->head.path.starts_with("/later")) {
      return Response{.body = exchange->head.path + ' ' + exchange->body};
    }
    pending.push_back(exchange);
    return std::nullopt;
  }
  void abandon(const Exchange& /*exchange*/) override { ++abandoned; }
  void observe(const Exchange& /*exchange*/, const Response& /*response*/, Time /*now*/) override {}

  std::vector<std::shared_ptr<Exchange>> pending;
  const Exchange* latest = nullptr;
  int abandoned = 0;
};

struct Wire {
  void run() {
    while (true) {
      const std::string bytes = connection->advance(now);
      output += bytes;
      if (bytes.empty() || !client_reads) return;
      connection->sent(now);
    }
  }
  void send(std::string_view bytes) {
    connection->received(bytes, now);
    run();
  }
  void pass(Duration duration) {
    now += duration;
    run();
  }
  void answer(size_t index, const std::string& body) {
    connection->answered(*handler.pending.at(index), {.body = body}, now);
    run();
  }
  Reply reply() {
    Reply reply;
    EXPECT_TRUE(take_reply(output, reply));
    return reply;
  }
  Words bodies() {
    Words found;
    for (Reply reply; take_reply(output, reply);) found.push_back(reply.body);
    return found;
  }

  HttpLimits limits{.header_bytes = 8192, .body_bytes = 200'000, .buffered_bytes = 400'000};
  MemoryBudget budget{limits.buffered_bytes};
  Echo handler = {};
  Time now = {};
  std::optional<Connection> connection{std::in_place, 0, limits, budget, handler, now};
  std::string output = {};
  bool client_reads = true;
};

TEST(Connection, RequestsMayBeCutAnywhere) {
  const std::string stream = post("/a?x=1", "hello") + "\r\n" + kChunked +
                             "3;note=\"x\"\r\nabc\r\nA\r\n0123456789\r\n" +
                             "0\r\nExpect: none\r\n\r\n" + kChunked + "0\r\n\r\n" +
                             "GET http://test/b HTTP/1.1\r\nHost: [::1]:80\r\n\r\n" +
                             "GET /c HTTP/1.0\r\nConnection: keep-alive\r\n\r\n" + post("/d", "");
  const Words expected = {"/a hello", "/echo abc0123456789", "/echo ", "/b ", "/c ", "/d "};
  for (size_t size = 1; size < stream.size(); ++size) {
    Wire in_two;
    in_two.send(stream.substr(0, size));
    in_two.send(stream.substr(size));
    ASSERT_EQ(in_two.bodies(), expected) << "cut at " << size;

    Wire in_many;
    for (size_t at = 0; at < stream.size(); at += size) {
      ASSERT_TRUE(in_many.connection->wants_bytes()) << "after " << at;
      in_many.send(stream.substr(at, size));
    }
    ASSERT_EQ(in_many.bodies(), expected) << "cut every " << size;
    ASSERT_EQ(in_many.connection->ending(), Ending::kNotYet);
    ASSERT_EQ(in_many.budget.used_bytes(), 0);
  }
}

// With a small limit, since later releases of Beast have one of their own.
TEST(Connection, TheLimitOnHeadersHoldsForEachChunksExtensions) {
  Wire wire{.limits = {.header_bytes = 1000, .body_bytes = 1000, .buffered_bytes = 400'000}};
  const auto chunk = [](size_t bytes) { return "1;" + std::string(bytes, 'x') + "\r\na\r\n"; };
  wire.send(kChunked + repeated(chunk(900), 3) + "0\r\n\r\n" + kChunked + chunk(1000));
  EXPECT_EQ(wire.reply().body, "/echo aaa");
  EXPECT_TRUE(is_problem(wire.reply(), 431, "headers_too_large"));
}

TEST(Connection, WhatCouldBeReadInTwoWaysIsRefusedAndEndsIt) {
  struct Case {
    std::string request;
    int status;
    std::string code;
  };
  const auto with = [](const std::string& headers) {
    return "POST /echo HTTP/1.1\r\nHost: h\r\n" + headers + "\r\n\r\n0\r\n\r\n";
  };
  const std::vector<Case> cases = {
      {with("Content-Length: 5\r\nTransfer-Encoding: chunked"), 400, "bad_framing"},
      {with("Transfer-Encoding: chunked\r\nContent-Length: 5"), 400, "bad_framing"},
      {with("Content-Length: 5\r\nContent-Length: 5"), 400, "bad_framing"},
      {with("Content-Length: 5\r\nContent-Length: 4"), 400, "bad_framing"},
      {with("Content-Length: 5, 5"), 400, "bad_framing"},
      {with("Content-Length: +5"), 400, "bad_framing"},
      {with("Content-Length: 18446744073709551621"), 400, "bad_framing"},
      {with("Transfer-Encoding: gzip"), 400, "bad_framing"},
      {with("Transfer-Encoding: gzip, chunked"), 400, "bad_framing"},
      {with("Transfer-Encoding: chunked, identity"), 400, "bad_framing"},
      {with("Transfer-Encoding:"), 400, "bad_framing"},
      {with("Transfer-Encoding : chunked"), 400, "bad_http"},
      {"POST /echo HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400, "bad_framing"},
      {kChunked + "x\r\n", 400, "bad_framing"},
      {kChunked + "1\r\nab\r\n0\r\n\r\n", 400, "bad_framing"},
      {kChunked + "1\na\r\n0\r\n\r\n", 400, "bad_framing"},
      {kChunked + "1;a=\"\n\"\r\na\r\n0\r\n\r\n", 400, "bad_framing"},
      {kChunked + "1;a=\"\\\n\"\r\na\r\n0\r\n\r\n", 400, "bad_framing"},
      {kChunked + "1;a=\"\r\"\r\na\r\n0\r\n\r\n", 400, "bad_framing"},
      {kChunked + "0;a=\"\n\n\"\r\n\r\n", 400, "bad_framing"},
      {kChunked + "0\r\nA: b\n\nC: d\r\n\r\n", 400, "bad_framing"},
      {with("A: b\nContent-Length: 5"), 400, "bad_http"},
      {with("A: b\rContent-Length: 5"), 400, "bad_http"},
      {kChunked + "10000000000000001\r\na\r\n0\r\n\r\n", 400, "bad_framing"},
      {kChunked + "30d41\r\n", 413, "body_too_large"},
      {kChunked + "1\r\na\r\n30d40\r\n", 413, "body_too_large"},
      {kChunked + "0\r\n" + repeated("A: b\r\n", 2000) + "\r\n", 431, "headers_too_large"},
      {with("Content-Length: 200001"), 413, "body_too_large"},
      {get("/" + std::string(9000, 'x')), 431, "headers_too_large"},
      {get("/", repeated("A: b\r\n", 2000)), 431, "headers_too_large"},
      {get("/", "A: b\r\n " + std::string(5000, 'x') + "\r\n"), 400, "bad_http"},
      {with("Authorization: a\r\nAuthorization: b"), 400, "bad_http"},
      {"GET / HTTP/1.1\r\n\r\n", 400, "bad_http"},
      {"GET http://test/ HTTP/1.1\r\n\r\n", 400, "bad_http"},
      {"GET / HTTP/1.1\r\nHost: a, b\r\n\r\n", 400, "bad_http"},
      {"GET / HTTP/1.0\r\nHost: a\r\nhost: a\r\n\r\n", 400, "bad_http"},
      {get("/", "Host: test\r\n"), 400, "bad_http"},
      {with("Content-Encoding: gzip"), 415, "unsupported_encoding"},
      {with("Expect: 200-ok"), 417, "unknown_expectation"},
      {"GET / HTTP/1.1\nA: b\n\n", 400, "bad_http"},
      {"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", 400, "bad_http"},
      {"\x16\x03\x01\x02", 400, "bad_http"},
  };
  for (const auto& [request, status, code] : cases) {
    const std::string stream = get("/before") + request + get("/smuggled");
    for (const size_t size : {size_t{1}, stream.size()}) {
      SCOPED_TRACE(request.substr(0, 100));
      Wire wire;
      for (size_t at = 0; at < stream.size(); at += size) wire.send(stream.substr(at, size));
      EXPECT_EQ(wire.reply().body, "/before ");
      Reply refusal = wire.reply();
      EXPECT_TRUE(is_problem(refusal, status, code));
      EXPECT_EQ(refusal.headers["Connection"], "close");
      EXPECT_EQ(wire.output, "");
      EXPECT_EQ(wire.connection->ending(), Ending::kLinger);
    }
  }
}

TEST(Connection, LimitsAreInclusive) {
  Wire wire;
  wire.send(get("/" + std::string(8192 - get("/").size(), 'x')));
  EXPECT_EQ(wire.reply().status, 200);
  wire.send(post("/", std::string(200'000, 'x')));
  EXPECT_EQ(wire.reply().status, 200);
  wire.send(get("/" + std::string(8193 - get("/").size(), 'x')));
  EXPECT_EQ(wire.reply().status, 431);
}

TEST(Connection, ResponsesKeepTheOrderOfRequests) {
  Wire wire;
  wire.send(get("/later") + get("/now") + get("/later") + get("/later/alone") + get("/later"));
  EXPECT_EQ(wire.handler.pending.size(), 3);
  wire.answer(1, "second");
  EXPECT_EQ(wire.output, "");
  wire.answer(0, "first");
  EXPECT_EQ(wire.bodies(), (Words{"first", "/now ", "second"}));
  EXPECT_EQ(wire.handler.pending.size(), 3);
  wire.answer(2, "third");
  EXPECT_EQ(wire.handler.pending.size(), 4);
}

TEST(Connection, ReadingPausesWhileTooMuchIsUnanswered) {
  Wire wire;
  wire.send(repeated(get("/later"), Connection::kPipelineDepth + 2));
  EXPECT_EQ(wire.handler.pending.size(), Connection::kPipelineDepth);
  EXPECT_FALSE(wire.connection->wants_bytes());
  wire.pass(1h);  // The wait is ours, and not the client's.
  wire.answer(0, "");
  EXPECT_EQ(wire.reply().status, 200);
  EXPECT_EQ(wire.handler.pending.size(), Connection::kPipelineDepth + 1);

  wire.connection.reset();
  EXPECT_EQ(wire.handler.abandoned, Connection::kPipelineDepth);
  EXPECT_TRUE(wire.handler.pending.back()->abandoned);
}

TEST(Connection, ContinueWaitsItsTurnAndIsWithheldFromARefusedRequest) {
  Wire wire;
  wire.send(get("/later") + post_head("/echo", 2, "Expect: 100-Continue\r\n"));
  wire.pass(1h);
  EXPECT_EQ(wire.output, "");
  wire.answer(0, "first");
  EXPECT_EQ(wire.reply().body, "first");
  EXPECT_EQ(wire.reply().status, 100);
  wire.send("hi" + post_head("/closed", 2, "Expect: 100-continue\r\n"));
  EXPECT_EQ(wire.reply().body, "/echo hi");
  EXPECT_EQ(wire.reply().status, 401);
  EXPECT_EQ(wire.connection->ending(), Ending::kLinger);
}

TEST(Connection, ARefusalWaitsForNoBodyAndNeverTakesOneForARequest) {
  Wire wire;
  wire.send(get("/closed") + get("/next"));
  EXPECT_EQ(wire.reply().status, 401);
  EXPECT_EQ(wire.bodies(), Words{"/next "});
  wire.send(post_head("/closed", get("/smuggled").size()));
  EXPECT_EQ(wire.reply().status, 401);
  wire.send(get("/smuggled") + get("/next"));
  EXPECT_EQ(wire.output, "");
  EXPECT_EQ(wire.connection->ending(), Ending::kLinger);
}

TEST(Connection, ItEndsWhenTheClientSaysSo) {
  for (const std::string& request :
       {get("/a", "Connection: close\r\n"), std::string("GET /a HTTP/1.0\r\n\r\n")}) {
    Wire wire;
    wire.send(request + get("/b"));
    EXPECT_EQ(wire.reply().headers["Connection"], "close");
    EXPECT_EQ(wire.output, "");
    EXPECT_NE(wire.connection->ending(), Ending::kNotYet);
  }

  Wire wire;
  wire.send(get("/later") + post_head("/cut", 5) + "ab");
  wire.send("");
  EXPECT_EQ(wire.connection->ending(), Ending::kNotYet);
  wire.answer(0, "answer");
  EXPECT_EQ(wire.reply().body, "answer");
  EXPECT_TRUE(is_problem(wire.reply(), 400, "bad_framing"));
  EXPECT_EQ(wire.connection->ending(), Ending::kClose);
}

TEST(Connection, HeadGetsNoBody) {
  Wire wire;
  wire.send("HEAD /a HTTP/1.1\r\nHost:\r\n\r\n");
  EXPECT_TRUE(contains(wire.output, "Content-Length: 3\r\n"));
  EXPECT_TRUE(wire.output.ends_with("\r\n\r\n"));
}

TEST(Connection, ATrickleDoesNotBuyTime) {
  for (const std::string& start : {std::string("GET /"), post_head("/", 1000)}) {
    Wire wire;
    wire.pass(50s);
    wire.send(start);
    for (int second = 1; second < 30; ++second) {
      wire.pass(1s);
      wire.send("x");
    }
    EXPECT_EQ(wire.output, "");
    EXPECT_EQ(wire.connection->deadline(), wire.now + 1s);
    wire.pass(1s);
    EXPECT_TRUE(is_problem(wire.reply(), 408, "request_timeout"));
  }
}

TEST(Connection, SilenceEndsItButWaitingForUsDoesNot) {
  Wire wire;
  wire.send(get("/later"));
  EXPECT_EQ(wire.connection->deadline(), std::nullopt);
  wire.pass(1h);
  wire.answer(0, "");
  wire.pass(59s);
  wire.send("\r\n");
  EXPECT_EQ(wire.connection->ending(), Ending::kNotYet);
  wire.pass(1s);
  EXPECT_EQ(wire.connection->ending(), Ending::kClose);
  EXPECT_EQ(wire.bodies(), Words{""});
}

TEST(Connection, AClientThatDoesNotReadIsHeldBackAndThenDropped) {
  Wire wire;
  wire.client_reads = false;
  wire.send(repeated(get("/a"), 1000));
  EXPECT_EQ(wire.bodies().size(), Connection::kPipelineDepth);
  EXPECT_FALSE(wire.connection->wants_bytes());
  wire.pass(29s);
  EXPECT_EQ(wire.connection->ending(), Ending::kNotYet);
  wire.pass(1s);
  EXPECT_EQ(wire.connection->ending(), Ending::kClose);
  wire.connection.reset();
  EXPECT_EQ(wire.budget.used_bytes(), 0);
}

TEST(Connection, UnreadResponsesDoNotPileUpWhileMemoryIsShort) {
  Wire wire;
  Reservation others(wire.budget);
  ASSERT_TRUE(others.try_grow_to(200'001));
  wire.client_reads = false;
  wire.send(repeated(get("/a"), 1000));
  EXPECT_EQ(wire.bodies().size(), 1);
  wire.client_reads = true;
  wire.connection->sent(wire.now);
  wire.run();
  EXPECT_EQ(wire.bodies().size(), 999);
}

TEST(Connection, WaitingHeadsCountTowardsTheBudget) {
  Wire wire;
  wire.send(repeated(get("/later?" + std::string(5000, 'q')), Connection::kPipelineDepth));
  EXPECT_LE(wire.handler.pending.size(), 42);
  EXPECT_GE(wire.budget.used_bytes(), 4800 * wire.handler.pending.size());
}

TEST(Connection, SoDoHeadsThatAreStillArrivingAndAnswersThatWait) {
  Wire arriving;
  arriving.send("GET /" + std::string(3000, 'x') + " HTTP/1.1\r\n");
  arriving.send("A: " + std::string(3000, 'x'));
  EXPECT_GE(arriving.budget.used_bytes(), 6000);
  Reservation others(arriving.budget);
  others.set(arriving.limits.buffered_bytes);
  arriving.send("x");
  EXPECT_TRUE(is_problem(arriving.reply(), 503, "overloaded"));

  Wire waiting;
  waiting.send(get("/later") + repeated(get("/"), 100));
  EXPECT_GE(waiting.budget.used_bytes(), 100 * sizeof(Exchange));
}

TEST(Connection, ABodyHoldsAtMostTwiceWhatHasArrived) {
  Wire wire;
  wire.send(post_head("/", 200'000));
  for (size_t sent = 1000; sent < 200'000; sent += 1000) {
    wire.send(std::string(1000, 'x'));
    ASSERT_GE(wire.budget.used_bytes(), sent);
    ASSERT_LE(wire.budget.used_bytes(), std::min<size_t>(2 * sent, 200'000));
  }
}

TEST(Connection, OnlyAFairPaceKeepsAClientFromFallingBehind) {
  Wire wire;
  const Time start = wire.now;
  wire.pass(5s);
  wire.send("\r\n");
  EXPECT_EQ(wire.connection->behind_since(), start);
  wire.send(post_head("/later", 200'000));
  wire.pass(2s);
  wire.send(std::string(Connection::kFairBytesPerSecond / 2, 'x'));
  EXPECT_EQ(wire.connection->behind_since(), wire.now - 1500ms);
  wire.send(std::string(150'000, 'x'));
  wire.pass(1s);  // What it sent beyond its debt was not saved up.
  EXPECT_EQ(wire.connection->behind_since(), wire.now - 1s);

  wire.send(std::string(50'000 - Connection::kFairBytesPerSecond / 2, 'x') + "GET /");
  EXPECT_EQ(wire.connection->behind_since(), std::nullopt);  // The wait is ours.

  wire.client_reads = false;
  wire.answer(0, "answer");
  const Time answered = wire.now;
  wire.pass(5s);
  wire.send(" HTTP/1.1\r\nHost: h\r\n\r\nGET /");  // Asking for more is not reading.
  wire.connection->sent_some(Connection::kFairBytesPerSecond, wire.now);
  EXPECT_EQ(wire.connection->behind_since(), answered + 1s + Connection::kReaderGrace);
}

TEST(Connection, TheMoreAClientHoldsTheFasterItMustBe) {
  constexpr size_t kMiB = size_t{1} << 20;
  Wire wire{.limits = {.read_timeout = 8s}};
  wire.send(post_head("/later", 8 * kMiB) + std::string(5 * kMiB, 'x'));
  wire.pass(3s);
  wire.send(std::string(kMiB, 'x'));
  EXPECT_EQ(wire.connection->behind_since(), wire.now - 2s);

  wire.send(std::string(2 * kMiB, 'x'));
  wire.client_reads = false;
  wire.answer(0, std::string(8 * kMiB, 'x'));
  const Time answered = wire.now;
  wire.pass(3s);
  wire.connection->sent_some(wire.output.size() / 8, wire.now);
  EXPECT_LE(wire.connection->behind_since(), answered + 1s + Connection::kReaderGrace);
}

TEST(Connection, ALargeBodyIsNotCopiedOnceAnEighthHasArrived) {
  const std::string piece(size_t{1} << 19, 'x');
  Wire wire{.limits = {}};
  wire.send(post_head("/later", 16 * piece.size()) + piece);
  wire.send(piece);
  EXPECT_GE(wire.handler.latest->body.capacity(), 16 * piece.size());
  EXPECT_EQ(wire.budget.used_bytes(), 2 * piece.size());
}

TEST(Connection, MemoryThatIsHandedOverOutlastsTheAnswer) {
  Wire wire;
  wire.send(post("/later", std::string(1000, 'x')));
  std::shared_ptr<Reservation> jobs = wire.handler.pending.at(0)->memory.hand_over();
  wire.answer(0, "");
  wire.handler.pending.clear();
  EXPECT_EQ(wire.budget.used_bytes(), 1000);
  jobs.reset();
  EXPECT_EQ(wire.budget.used_bytes(), 0);
}

TEST(Connection, AGuestMayAskOneQuestionAndBringNoWork) {
  Wire probe;
  probe.connection->admit_as_guest();
  probe.send(get("/a") + get("/b"));
  EXPECT_EQ(probe.bodies(), Words{"/a "});
  EXPECT_NE(probe.connection->ending(), Ending::kNotYet);

  Wire work;
  work.connection->admit_as_guest();
  work.send(post_head("/a", 2));
  EXPECT_TRUE(is_problem(work.reply(), 503, "overloaded"));
}

TEST(Connection, LargeRequestsLeaveMemoryForSmallOnes) {
  Wire wire;
  Reservation others(wire.budget);
  ASSERT_TRUE(others.try_grow_to(300'000));
  wire.send(post("/small", std::string(60'000, 'x')));
  EXPECT_EQ(wire.reply().status, 200);
  wire.send(post("/large", std::string(70'000, 'x')));
  EXPECT_TRUE(is_problem(wire.reply(), 503, "overloaded"));
  EXPECT_EQ(wire.budget.used_bytes(), 300'000);
}

TEST(Connection, WindingDownFinishesWhatHasBegun) {
  Wire idle;
  idle.connection->wind_down(idle.now);
  EXPECT_EQ(idle.connection->ending(), Ending::kClose);

  Wire busy;
  busy.send(get("/later") + post_head("/begun", 2) + "a");
  busy.connection->wind_down(busy.now);
  busy.send("b" + get("/new"));
  busy.pass(1h);
  busy.answer(0, "first");
  EXPECT_EQ(busy.bodies(), (Words{"first", "/begun ab"}));
  EXPECT_EQ(busy.connection->ending(), Ending::kLinger);

  Wire slow;
  slow.send("GET /");
  slow.connection->wind_down(slow.now);
  slow.pass(Connection::kShutdownGrace);
  EXPECT_TRUE(is_problem(slow.reply(), 503, "shutting_down"));
}

}  // namespace
}  // namespace pairlane::service
