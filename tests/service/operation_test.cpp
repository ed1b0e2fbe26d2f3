// What an operator relies on: options, metrics, logs, the self-test and the proxy.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "groups/membership.h"
#include "schemes/self_test.h"
#include "schemes/verifier.h"
#include "service/log.h"
#include "tests/service/http_client.h"

namespace pairlane::service {
namespace {

// As a container's default profile does.
void forbid_io_uring() {
  sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, __NR_io_uring_setup, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  const sock_fprog program{.len = std::size(rules), .filter = rules};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

TEST(Operation, WhereIoUringIsRefusedAutoSaysSoAndUringFails) {
  const RunningServer server({}, {.in_child = forbid_io_uring});
  EXPECT_TRUE(contains(server.err(), R"("event":"io_uring_refused")"));
  EXPECT_EQ(column(server.ask(get("/v1/info")).body, "io"), Words{"epoll"});
  EXPECT_EQ(server.ask(post("/v1/verify", good_record())).body, kGoodResult);

  Process named({PAIRLANE_PROGRAM, "serve", "--listen", "127.0.0.1:0", "--io", "uring"},
                {.in_child = forbid_io_uring});
  EXPECT_EQ(named.wait(), 2);
  EXPECT_EQ(named.out(), "");
  EXPECT_TRUE(contains(named.err(), "io_uring cannot be used here"));
}

TEST(Operation, OptionsComeFromTheEnvironmentUnlessTheCommandLineHasThem) {
  const RunningServer server({"--max-records", "5"},
                             {.variables = {"PAIRLANE_MAX_RECORDS=7", "PAIRLANE_MAX_BODY=2M",
                                            "PAIRLANE_KERNEL=scalar", "PAIRLANE_SCHEME=eth-sync"}});
  cli::Object info = cli::objects(server.ask(get("/v1/info")).body).at(0);
  EXPECT_EQ(info["max_records"], "5");
  EXPECT_EQ(info["max_body_bytes"], "2097152");
  EXPECT_EQ(info["selected"], "scalar");
  EXPECT_TRUE(contains(server.ask(post("/v1/verify", good_record())).body, "contradicts_option"));
}

TEST(Operation, AMistakeIsNamedAndNothingListens) {
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"PAIRLANE_LISTEN=8490"}, "write HOST:PORT"},
      {{"PAIRLANE_LISTEN=127.0.0.1:65536"}, "write HOST:PORT"},
      {{"PAIRLANE_LISTEN=::1:80"}, "write HOST:PORT"},
      {{"PAIRLANE_LISTEN=unix:"}, "a socket's path"},
      {{"PAIRLANE_SOCKET_MODE=888"}, "--socket-mode takes three octal digits"},
      {{"PAIRLANE_IO=kqueue"}, "--io takes one of auto, uring, epoll"},
      {{"PAIRLANE_MAX_BODY=1MB"}, "--max-body takes a size"},
      {{"PAIRLANE_MAX_BODY=17179869185G"}, "--max-body takes a size"},
      {{"PAIRLANE_MAX_BODY=1G"}, "--max-buffered must be at least twice"},
      {{"PAIRLANE_READ_TIMEOUT=nan"}, "--read-timeout takes a number of seconds"},
      {{"PAIRLANE_REQUIRE_TOKEN=1"}, "--require-token needs --token-file"},
      {{"PAIRLANE_REQUIRE_TOKEN=maybe"}, "--require-token"},
      {{"PAIRLANE_REQUIRE_TOKEN=1", "PAIRLANE_ALLOW_ANONYMOUS=1"}, "excludes"},
      {{"PAIRLANE_TOKEN_FILE=/nowhere/token"}, "/nowhere/token: cannot be read"},
      {{"PAIRLANE_KEYS=/nowhere/keys"}, "/nowhere/keys"},
  };
  for (const auto& [variables, message] : cases) {
    // Of a variable that is given twice, getenv() takes the first, and a shell the last.
    const Words listen = variables[0].starts_with("PAIRLANE_LISTEN=")
                             ? Words{}
                             : Words{"PAIRLANE_LISTEN=127.0.0.1:0"};
    Process server({PAIRLANE_PROGRAM, "serve"}, {.variables = variables + listen});
    EXPECT_EQ(server.wait(), 2) << message;
    EXPECT_EQ(server.out(), "");
    EXPECT_TRUE(contains(server.err(), message));
  }
}

TEST(Operation, MetricsCountAndClientsCannotAddSeries) {
  const RunningServer server({});
  const std::string records = sample({"--count", "10", "--invalid", "0.2"}) + "{}\n";
  EXPECT_EQ(server.ask(post("/v1/verify", records, kLines)).status, 200);
  const std::string verdict = R"(pairlane_records_total{route="/v1/verify",verdict=")";
  EXPECT_EQ(server.metric(verdict + "valid\"}"), 8);
  EXPECT_EQ(server.metric(verdict + "invalid\"}"), 2);
  EXPECT_EQ(server.metric(verdict + "malformed\"}"), 1);
  EXPECT_EQ(server.metric("pairlane_lanes_filled_total"), 10);
  EXPECT_GE(server.metric("pairlane_lanes_offered_total"), 10);
  EXPECT_EQ(server.metric(R"(pairlane_http_request_duration_seconds_count{route="/v1/verify"})"),
            1);

  for (const std::string name : {"cpu_seconds_total", "resident_memory_bytes", "open_fds",
                                 "max_fds", "virtual_memory_bytes", "start_time_seconds"}) {
    EXPECT_GT(server.metric("process_" + name), 0) << name;
  }

  for (const char* path : {"/stranger", "/stranger\"}", "/v1/stranger"}) {
    EXPECT_EQ(server.ask(get(path)).status, 404);
  }
  EXPECT_EQ(server.metric(R"(pairlane_http_responses_total{route="other",status="404"})"), 3);
  EXPECT_FALSE(contains(server.ask(get("/metrics")).body, "stranger"));
}

TEST(Operation, StrangersTextStaysTextInLogsAndProblems) {
  RunningServer server({"--log-level", "debug"});
  const Reply reply = server.ask(get("/\",\"level\":\"error\xff\xc2\x9b?secret=1"));
  EXPECT_TRUE(is_problem(reply, 404, "not_found"));
  EXPECT_FALSE(contains(reply.body, "\xc2\x9b"));
  EXPECT_EQ(server.stop(), 0);

  // Each line must parse.
  const Words events = column(server.err(), "event");
  const auto request = std::ranges::find(events, "request") - events.begin();
  EXPECT_EQ(column(server.err(), "level").at(request), "debug");
  EXPECT_EQ(column(server.err(), "path").at(request), "/\",\"level\":\"error\xef\xbf\xbd\xc2\x9b");
  EXPECT_EQ(events.back(), "stopped");
  EXPECT_FALSE(contains(server.err(), "secret"));
}

TEST(Operation, ALogThatNobodyReadsDropsLinesAndCountsThem) {
  const cli::Pipe pipe;
  Log log(pipe.writer.get(), LogLevel::kInfo);
  constexpr size_t kLines = 1000;
  for (size_t i = 0; i < kLines; ++i) log.write(LogLevel::kInfo, "e", {{"t", repeated("\1", 999)}});

  const auto take_text = [&] {
    std::string text(size_t{4} << 20, '\0');
    text.resize(read(pipe.reader.get(), text.data(), text.size()));
    return text;
  };
  const size_t kept = column(take_text(), "event").size();
  log.write(LogLevel::kInfo, "again");
  EXPECT_EQ(column(take_text(), "dropped_lines"), Words{std::to_string(kLines - kept)});
}

TEST(Operation, DuringTheShutdownDelayItServesButIsNotReady) {
  RunningServer server({"--shutdown-delay", "1000"});
  EXPECT_EQ(server.ask(get("/readyz")).status, 200);
  server.signal(SIGTERM);
  server.await_err("stopping");
  EXPECT_TRUE(is_problem(server.ask(get("/readyz")), 503, "shutting_down"));
  EXPECT_EQ(server.ask(get("/healthz")).status, 200);
  EXPECT_EQ(server.ask(post("/v1/verify", good_record())).body, kGoodResult);
  EXPECT_EQ(server.stop(), 128 + SIGTERM);
}

TEST(Operation, TheSelfTestFindsOneWrongLane) {
  const Kernel& kernel = best_kernel();
  const auto stuck = [&](size_t lane, Reason reason) {
    return [=, &kernel](std::span<const Claim* const> claims, std::span<Outcome> outcomes) {
      Verifier(kernel).verify(claims, outcomes);
      if (lane < outcomes.size()) outcomes[lane] = {reason};
    };
  };
  EXPECT_TRUE(passes_self_test(stuck(SIZE_MAX, Reason::kValid), kernel));
  for (const int lane : {0, kernel.lanes - 1}) {
    EXPECT_FALSE(passes_self_test(stuck(lane, Reason::kValid), kernel));
    EXPECT_FALSE(passes_self_test(stuck(lane, Reason::kEquationFails), kernel));
  }
}

TEST(Operation, TheSelfTestFindsAScreenOrASumThatPassesEverything) {
  const auto blind_to = [](Reason missed) {
    return [=](std::span<const Claim* const> claims, std::span<Outcome> outcomes) {
      Verifier(best_kernel()).verify(claims, outcomes);
      if (claims.size() < kFewestToScreen) return;
      std::ranges::replace(outcomes, Outcome{missed}, Outcome{Reason::kValid});
    };
  };
  EXPECT_TRUE(passes_large_batch_test(blind_to(Reason::kValid)));
  EXPECT_FALSE(passes_large_batch_test(blind_to(Reason::kSignatureNotInSubgroup)));
  EXPECT_FALSE(passes_large_batch_test(blind_to(Reason::kEquationFails)));
}

TEST(Operation, HaproxyEndsTlsBalancesAndOutlivesAServer) {
  const Certificate certificate;
  const std::string front = certificate.folder.path() / "front";
  const std::string token = certificate.folder.path() / "token";
  write_file(token, "open-sesame");
  RunningServer one({"--require-token", "--token-file", token});
  RunningServer two({"--require-token", "--token-file", token});
  const auto address = [](const RunningServer& server) { return server.url().substr(7); };
  const Process proxy(
      {"haproxy", "-db", "-f", cli::source_path("packaging/deploy/haproxy.cfg")},
      {.variables = {
           "PAIRLANE_PROXY_BIND=unix@" + front, "PAIRLANE_PROXY_CERTIFICATE=" + certificate.file,
           "PAIRLANE_PROXY_SERVER_1=" + address(one), "PAIRLANE_PROXY_SERVER_2=" + address(two)}});
  const auto curl = [&](const std::string& path, const std::string& bearer) {
    Process client({"curl", "--silent", "--show-error", "--noproxy", "*", "--unix-socket", front,
                    "--cacert", certificate.file, "--oauth2-bearer", bearer, "--data-binary",
                    good_record(), "https://localhost" + path});
    client.wait();
    return client.out() + client.err();
  };
  const auto judged_by = [](const RunningServer& server) {
    return server.metric(R"(pairlane_records_total{route="/v1/verify",verdict="valid"})");
  };
  const auto both_have_judged = [&] {
    curl("/v1/verify", "open-sesame");
    return judged_by(one) > 0 && judged_by(two) > 0;
  };
  ASSERT_NO_THROW(wait_until(both_have_judged, "both servers")) << proxy.err();

  EXPECT_TRUE(contains(curl("/v1/verify", "wrong"), "unauthorized"));
  EXPECT_TRUE(contains(curl("/v1/keys", "open-sesame"), "the proxy does not offer"));
  EXPECT_TRUE(contains(curl("/metrics", "open-sesame"), "the proxy does not offer"));
  one.signal(SIGKILL);
  for (int i = 0; i < 4; ++i) EXPECT_EQ(curl("/v1/verify", "open-sesame"), kGoodResult);
}

}  // namespace
}  // namespace pairlane::service
