// Clients that ask too much, say nothing or go away, and what the others notice of it.
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <vector>

#include "records/json_parser.h"
#include "tests/service/http_client.h"

namespace pairlane::service {
namespace {

class Limits : public OnEachLoop {};
INSTANTIATE_TEST_SUITE_P(, Limits, kLoops, loop_name);

// The server has asked for its body, which does not come.
Client stalled_client(const RunningServer& server) {
  Client client = server.connect();
  EXPECT_EQ(client.ask(post_head("/v1/verify", 2, "Expect: 100-continue\r\n")).status, 100);
  return client;
}

void await_metric(const RunningServer& server, const std::string& series, double value) {
  wait_until([&] { return server.metric(series) == value; }, series);
}

TEST_P(Limits, ARefusalReachesAClientThatIsStillSending) {
  const RunningServer server =
      serve({"--max-body", "1K", "--max-header", "1K", "--max-records", "3"});
  const std::string padding(200'000, 'x');
  Client client = server.connect();
  EXPECT_TRUE(is_problem(client.ask(post("/v1/verify", padding)), 413, "body_too_large"));
  EXPECT_TRUE(client.is_closed());
  EXPECT_TRUE(is_problem(server.ask(get("/" + padding)), 431, "headers_too_large"));
  EXPECT_TRUE(is_problem(server.ask(post("/v1/verify", get("/"), "Transfer-Encoding: gzip\r\n")),
                         400, "bad_framing"));
  EXPECT_EQ(server.ask(post("/v1/verify", "[1,2,3]")).status, 200);
  EXPECT_TRUE(is_problem(server.ask(post("/v1/verify", "[1,2,3,4]")), 413, "too_many_records"));
}

TEST_P(Limits, SlowAndSilentClientsAreSentAway) {
  const RunningServer server = serve({"--read-timeout", "0.05"});
  EXPECT_TRUE(is_problem(server.ask("POST /v1/ver"), 408, "request_timeout"));
  EXPECT_TRUE(serve({"--idle-timeout", "0.05"}).connect().is_closed());
}

TEST_P(Limits, BuffersAreBoundedAndComeBack) {
  const RunningServer server = serve({"--max-body", "500K", "--max-buffered", "1M"});
  const std::string large = post("/v1/verify", good_record() + std::string(450'000, ' '));
  Client hoarder = server.connect();
  hoarder.send(post_head("/v1/verify", 500'000) + std::string(400'000, ' '));
  await_metric(server, "pairlane_http_buffered_bytes", 500'000);

  EXPECT_TRUE(is_problem(server.ask(large), 503, "overloaded"));
  EXPECT_EQ(server.ask(post("/v1/verify", good_record())).body, kGoodResult);
  // Memory has been short, so the stalled body gives way.
  wait_until([&] { return server.ask(large).status == 200; }, "an eviction");
  EXPECT_TRUE(is_problem(hoarder.reply(), 503, "overloaded"));
  await_metric(server, "pairlane_http_buffered_bytes", 0);
  // Tiny records take far more memory than their text.
  EXPECT_TRUE(is_problem(server.ask(post("/v1/verify", repeated("1\n", 10'000), kLines)), 413,
                         "too_many_records"));
}

TEST(Memory, WhatIsMadeOfABodyCountsToo) {
  const IndexedRecords keys(1, 1);
  const std::string token_file = keys.folder.path() / "token";
  write_file(token_file, "t");
  const RunningServer server({"--max-body", "4M", "--max-buffered", "16M", "--scheme", "any",
                              "--keys", keys.table, "--token-file", token_file});
  const std::string token = "Authorization: Bearer t\r\n";
  const auto expect_too_large = [&](const std::string& path, const std::string& record) {
    for (const std::string& request :
         {post(path, record, token), post(path, "[{}," + record + ']', token),
          post(path, "{}\n" + record, token + kLines)}) {
      EXPECT_TRUE(is_problem(server.ask(request), 413, "too_many_records")) << record.substr(0, 20);
    }
  };
  for (const char* path : {"/v1/verify", "/v1/pair", "/v1/keys"}) {
    expect_too_large(path, "{\"x\":[" + repeated("0,", 200'000) + "0]}");  // By its parser.
  }
  expect_too_large("/v1/verify", "{\"id\":\"" + std::string(1 << 20, '\x7f') + "\"}");  // Its echo.
  expect_too_large("/v1/verify", R"({"message":"","signature":"","pubkeys":[)" +  // Its points.
                                     repeated("\"\",", 20'000) + "\"\"]}");

  // As many bytes in small records are parsed one at a time.
  const std::string many = repeated("{\"keys\":[" + repeated("0,", 500) + "0]},", 400) + "{}";
  EXPECT_EQ(server.ask(post("/v1/verify", '[' + many + ']')).status, 200);
}

TEST(Memory, APinInTheQueryCountsForEachRecord) {
  const RunningServer server({"--max-body", "4M", "--max-buffered", "16M"});
  const std::string lines =
      repeated("{\"pubkeys\":[],\"message\":\"\",\"signature\":\"\"}\n", 2000);
  const auto ask_with_tag = [&](size_t bytes) {
    return server.ask(post("/v1/verify?dst=" + std::string(bytes, 'x'), lines, kLines));
  };
  EXPECT_EQ(ask_with_tag(100).status, 200);
  EXPECT_TRUE(is_problem(ask_with_tag(15'000), 413, "too_many_records"));
}

TEST(Memory, ARouteThatTakesNoBodyKeepsNone) {
  const RunningServer server({});
  Client client = server.connect();
  const Reply reply =
      client.ask(get("/metrics", "Content-Length: 400000\r\n") + std::string(400'000, 'x'));
  EXPECT_TRUE(contains(reply.body, "\npairlane_http_buffered_bytes 0\n"));
  EXPECT_EQ(client.ask(post("/v1/verify", good_record())).body, kGoodResult);
}

TEST(Memory, TokensAreCountedAsTheParserFindsThem) {
  using records::JsonParser;
  EXPECT_EQ(JsonParser::count_tokens(R"( {"a,\"[":[12.5e3, true,"\\",null]} )"), 13);
  EXPECT_EQ(JsonParser::count_tokens("\"\n\"0,0"), 4);  // A line feed ends no string.
  EXPECT_EQ(JsonParser::count_tokens(R"(\",0,0)"), 5);  // An escaped quote opens none.
  EXPECT_EQ(JsonParser::count_tokens("\"0,0"), 1);

  Value value;
  const auto refusal = JsonParser().parse(std::string(JsonParser::kMostTokens + 1, ':'), value);
  EXPECT_EQ(refusal.value().reason(), Reason::kRecordTooLarge);
}

TEST_P(Limits, AClientThatDoesNotReadHoldsUpOnlyItself) {
  const RunningServer server = serve();
  const std::string document = server.ask(get("/openapi.json")).body;
  Client sluggard = server.connect();
  sluggard.send(repeated(get("/openapi.json"), 1000));
  EXPECT_EQ(server.ask(post("/v1/verify", good_record())).body, kGoodResult);
  EXPECT_LT(server.metric("pairlane_http_buffered_bytes"), 1 << 20);
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(sluggard.reply().body, document);

  sluggard.send(repeated(get("/openapi.json"), 1000));
  sluggard.vanish();
  await_metric(server, "pairlane_http_connections", 1);
}

TEST_P(Limits, ABulkClientFillsOnlyItsOwnQueueAndIsForgottenWhenItGoes) {
  // At this pace the bulk request would take a minute or more.
  RunningServer server = serve({"--max-queue", "100", "--max-batch", "1", "--kernel", "scalar"});
  Client bulk = server.connect();
  bulk.send(post("/v1/verify?priority=high", repeated(good_record(), 40'000), kLines));
  wait_until([&] { return server.metric("pairlane_jobs_queued") > 0; }, "the bulk request");

  EXPECT_TRUE(is_problem(server.ask(post("/v1/verify", repeated(good_record(), 200), kLines)), 503,
                         "overloaded"));
  EXPECT_EQ(server.ask(post("/v1/verify", good_record())).body, kGoodResult);
  EXPECT_EQ(server.ask(post("/v1/verify?priority=high", good_record())).body, kGoodResult);
  EXPECT_GT(server.metric("pairlane_jobs_queued"), 0);

  bulk.vanish();
  await_metric(server, "pairlane_jobs_queued", 0);
  EXPECT_GT(server.metric("pairlane_jobs_cancelled_total"), 0);
  EXPECT_EQ(server.metric(R"(pairlane_records_total{route="/v1/verify",verdict="valid"})"), 2);
  EXPECT_EQ(server.stop(), 0);
}

// The normal queue is full, and so refuses whatever is put there. The high one has room for both.
TEST_P(Limits, AConnectionHasOneUrgentRequestAtATime) {
  const RunningServer server =
      serve({"--max-queue", "8", "--max-batch", "1", "--kernel", "scalar"});
  const Client busy = server.connect();
  busy.send(post("/v1/verify?priority=normal", repeated(good_record(), 1024), kLines));
  wait_until([&] { return server.metric("pairlane_jobs_queued") > 0; }, "the work to start");

  const std::string urgent = post("/v1/verify?priority=high", good_record());
  Client client = server.connect();
  EXPECT_EQ(client.ask(urgent + urgent).body, kGoodResult);
  EXPECT_TRUE(is_problem(client.reply(), 503, "overloaded"));
  EXPECT_EQ(client.ask(urgent).body, kGoodResult);
}

TEST_P(Limits, TheSlowestClientGivesWayToANewOne) {
  const RunningServer server = serve({"--max-connections", "2"});
  Client slowest = stalled_client(server);
  Client slow = stalled_client(server);
  const auto is_served = [&] { return server.ask(post("/v1/verify", "[]")).status == 200; };
  wait_until(is_served, "an eviction");
  EXPECT_NO_THROW(slowest.send(std::string(size_t{8} << 20, ' ')));  // It meets no reset.
  EXPECT_TRUE(is_problem(slowest.reply(), 503, "overloaded"));
  EXPECT_TRUE(slowest.is_closed());
  EXPECT_EQ(slow.ask("[]").status, 200);
}

TEST_P(Limits, NoWayOfStallingKeepsAPlace) {
  for (const std::string& start : {std::string(), std::string("GET /"), get("/healthz"),
                                   post_head("/v1/keys", 9), repeated(get("/openapi.json"), 900)}) {
    const RunningServer server =
        serve({"--max-connections", "1", "--read-timeout", "1000", "--idle-timeout", "1000"});
    const Client stalled = server.connect();
    stalled.send(start);
    const auto is_served = [&] { return server.ask(post("/v1/verify", "[]")).status == 200; };
    EXPECT_NO_THROW(wait_until(is_served, "an eviction")) << start.substr(0, 20);
  }
}

TEST_P(Limits, AServerFullOfWorkKeepsItAndAnswersProbes) {
  const RunningServer server =
      serve({"--max-connections", "1", "--max-batch", "1", "--kernel", "scalar"});
  const std::string work = post("/v1/verify", repeated(good_record(), 40'000), kLines);
  const Client busy = server.connect();
  busy.send(work);
  wait_until([&] { return server.metric("pairlane_jobs_queued") > 0; }, "the work to start");
  EXPECT_EQ(server.ask(get("/healthz")).status, 200);
  EXPECT_TRUE(is_problem(server.ask(post("/v1/verify", "[]")), 503, "overloaded"));
  EXPECT_EQ(server.metric("pairlane_jobs_cancelled_total"), 0);
}

TEST_P(Limits, RunningOutOfDescriptorsIsSurvived) {
  if (PAIRLANE_SANITIZED) GTEST_SKIP() << "the sanitizer needs a pipe to check each new type";
  RunningServer server = serve();
  const rlimit few{.rlim_cur = 24, .rlim_max = 24};
  ASSERT_EQ(prlimit(server.id(), RLIMIT_NOFILE, &few, nullptr), 0);

  std::vector<Client> crowd;
  while (crowd.size() < 40) crowd.push_back(server.connect());
  server.await_err("out_of_descriptors");
  // The silent ones give way.
  EXPECT_EQ(server.ask(post("/v1/verify", good_record())).body, kGoodResult);
  EXPECT_EQ(server.stop(), 0);
}

TEST_P(Limits, SigtermFinishesAcceptedWork) {
  RunningServer server = serve({"--max-batch", "1"});
  Client idle = server.connect();
  Client client = server.connect();
  client.send(post("/v1/verify", repeated(good_record(), 100), kLines));
  wait_until([&] { return server.metric("pairlane_batches_total") > 0; }, "the work to start");
  server.signal(SIGTERM);
  EXPECT_EQ(client.reply().body, repeated(kGoodResult, 100));
  EXPECT_TRUE(client.is_closed());
  EXPECT_TRUE(idle.is_closed());
  EXPECT_EQ(server.wait(), 0);
}

TEST_P(Limits, AnIdleServerNeverWakes) {
  const RunningServer server = serve({"--idle-timeout", "1000", "--read-timeout", "1000"});
  Client client = server.connect();
  EXPECT_EQ(client.ask(post("/v1/verify", good_record())).body, kGoodResult);
  // Each thread's state and counts of context switches.
  const auto activity = [&] {
    std::string all;
    const std::string threads = "/proc/" + std::to_string(server.id()) + "/task";
    for (const auto& thread : std::filesystem::directory_iterator(threads)) {
      for (const std::string& line : lines_of(read_file(thread.path() / "status"))) {
        if (contains(line, "ctxt_switches") || line.starts_with("State:")) all += line;
      }
    }
    return all;
  };
  const auto is_at_rest = [&] {
    const std::string before = activity();
    usleep(250'000);
    return !contains(before, "running") && activity() == before;
  };
  EXPECT_NO_THROW(wait_until(is_at_rest, "the server to rest"));
}

}  // namespace
}  // namespace pairlane::service
