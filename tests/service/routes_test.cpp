// What the routes answer, over real sockets.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "service/secret_file.h"
#include "tests/service/http_client.h"

namespace pairlane::service {
namespace {

class Sockets : public OnEachLoop {};
INSTANTIATE_TEST_SUITE_P(, Sockets, kLoops, loop_name);

std::string as_array(std::string lines) {
  lines.pop_back();
  std::ranges::replace(lines, '\n', ',');
  return '[' + lines + "]\n";
}

std::string reason_of(const Reply& reply) { return column(reply.body, "reason").at(0); }

TEST_P(Sockets, EachLayoutGetsTheResultsOfTheCommandLine) {
  const RunningServer server = serve({"--scheme", "any"});
  const std::string records = read_file(cli::source_path("tests/vectors/pitfalls.jsonl")) +
                              sample({"--count", "200", "--invalid", "0.05"});
  const std::string results = run_program({"verify", "--scheme", "any", "--json"}, records).out;
  Client client = server.connect();
  EXPECT_EQ(client.ask(post("/v1/verify", records, kLines)).body, results);
  EXPECT_EQ(client.ask(post("/v1/verify", as_array(records))).body,
            as_array(run_program({"verify", "--scheme", "any", "--json"}, as_array(records)).out));
  EXPECT_EQ(client.ask(post("/v1/verify", good_record(), "")).body, kGoodResult);
  EXPECT_EQ(client.ask(post("/v1/verify", " [ ] ")).body, "[]\n");

  const std::string pairs = sample({"--curve", "bn254", "--count", "3"}) + "{\"g1\":null}\nx\n";
  EXPECT_EQ(client.ask(post("/v1/pair", pairs, kLines)).body,
            run_program({"pair", "--json"}, pairs).out);
}

TEST_P(Sockets, ARequestMayArriveInAnyTwoPieces) {
  const RunningServer server = serve();
  const std::string request =
      "POST /v1/verify HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n" +
      std::string("5;x=y\r\n{\"id\"\r\n3\r\n:7}\r\n0\r\nA: b\r\n\r\n");
  Client client = server.connect();
  Client other = server.connect();
  for (size_t cut = 1; cut < request.size(); ++cut) {
    client.send(request.substr(0, cut));
    // By the time of this answer, the server has had the first piece by itself.
    ASSERT_EQ(other.ask(get("/healthz")).status, 200);
    ASSERT_EQ(column(client.ask(request.substr(cut)).body, "id"), Words{"7"}) << cut;
  }
  for (const char byte : post("/v1/verify", good_record())) client.send({&byte, 1});
  EXPECT_EQ(client.reply().body, kGoodResult);
}

TEST_P(Sockets, PipelinedRequestsOfManyClientsShareLanesAndKeepTheirVerdicts) {
  const RunningServer server = serve();
  const Words records = lines_of(sample({"--count", "600", "--invalid", "0.02"}));
  std::vector<Client> clients;
  while (clients.size() < 300) clients.push_back(server.connect());

  // More sockets are ready at once than the loop has buffers.
  server.signal(SIGSTOP);
  for (size_t i = 0; i < records.size(); ++i) clients[i % 300].send(post("/v1/verify", records[i]));
  for (const Client& client : clients) client.finish_sending();
  server.signal(SIGCONT);
  for (size_t i = 0; i < records.size(); ++i) {
    const std::string result = clients[i % 300].reply().body;
    ASSERT_EQ(column(result, "id"), column(records[i], "id"));
    ASSERT_EQ(column(result, "verdict"), column(records[i], "expect"));
  }
  for (Client& client : clients) ASSERT_TRUE(client.is_closed());
  EXPECT_LT(server.metric("pairlane_batches_total"), 600);
}

TEST_P(Sockets, ContinueIsSentBeforeTheBody) {
  const RunningServer server = serve();
  Client client = server.connect();
  const std::string head =
      post_head("/v1/verify", good_record().size(), "Expect: 100-continue\r\n");
  EXPECT_EQ(client.ask(head).status, 100);
  EXPECT_EQ(client.ask(good_record()).body, kGoodResult);
}

TEST_P(Sockets, AUnixSocketIsTakenOverOnlyFromADeadServer) {
  const ScratchFolder folder;
  const std::string path = folder.path() / "socket";
  const Words options = {"--listen", "unix:" + path};
  {
    const RunningServer killed = serve(options);
    const Finished second = run_program(Words{"serve"} + options);
    EXPECT_EQ(second.status, 2);
    EXPECT_TRUE(contains(second.err, "in use"));
  }
  RunningServer server = serve(options + Words{"--socket-mode", "660"});
  EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms{0660});
  EXPECT_EQ(server.ask(post("/v1/verify", good_record())).body, kGoodResult);
  EXPECT_EQ(server.stop(), 0);
  EXPECT_FALSE(std::filesystem::exists(path));

  write_file(path, "precious");
  EXPECT_EQ(run_program(Words{"serve"} + options).status, 2);
  EXPECT_EQ(read_file(path), "precious");
}

TEST(Routes, ABadBodyIsAProblemAndABadRecordAVerdict) {
  const RunningServer server({});
  Client client = server.connect();
  for (const std::string& body : Words{"{", "7", "{}{}", "[{}", "[{},]", "[{}][{}]", "[{}] x",
                                       "a,b\n1,2\n", repeated("[", 100'000), "{}\n{}\n"}) {
    EXPECT_TRUE(is_problem(client.ask(post("/v1/verify", body)), 400, "bad_json")) << body;
  }
  EXPECT_TRUE(is_problem(client.ask(post("/v1/verify", "")), 400, "no_records"));
  EXPECT_TRUE(is_problem(client.ask(post("/v1/verify", "\n\n", kLines)), 400, "no_records"));
  EXPECT_TRUE(is_problem(client.ask(post("/v1/verify", "\xff\xfe", kLines)), 400, "no_records"));
  const std::string gzip = "\x1f\x8b\x08\nx\n{\n";
  EXPECT_TRUE(is_problem(client.ask(post("/v1/verify", gzip, kLines)), 400, "bad_json"));

  EXPECT_EQ(reason_of(client.ask(post("/v1/verify", R"({"a":1,"a":2})"))), "duplicate_field");
  const std::string mixed = R"([7,{"a":1,"a":2},)" + good_record() + "]";
  EXPECT_EQ(column(client.ask(post("/v1/verify", mixed)).body, "verdict"),
            (Words{"malformed", "malformed", "valid"}));
  const std::string typed = "content-type: Application/X-NDJSON; charset=utf-8\r\n";
  EXPECT_EQ(column(client.ask(post("/v1/verify", "{\n" + good_record(), typed)).body, "verdict"),
            (Words{"malformed", "valid"}));
}

TEST(Routes, AQueryPinsButIsNeverIgnored) {
  const RunningServer server({});
  const auto verify = [&](const std::string& query, const std::string& record) {
    return server.ask(post("/v1/verify?" + query, record));
  };
  EXPECT_EQ(reason_of(verify("scheme=min-sig-pop", good_record())), "contradicts_option");
  EXPECT_EQ(reason_of(verify("dst=other", good_record())), "equation_fails");
  EXPECT_EQ(verify("dst=a%26b+%C3%a9&", sample({"--count", "1", "--dst", "a&b é"})).body,
            kGoodResult);
  EXPECT_EQ(verify("priority=high&deadline_ms=86400000", good_record()).body, kGoodResult);
  EXPECT_EQ(reason_of(verify("deadline_ms=0", good_record())), "deadline");

  const std::string deposit = sample({"--count", "1", "--scheme", "eth-deposit"});
  EXPECT_EQ(column(verify("network=mainnet", deposit).body, "verdict"), Words{"valid"});
  EXPECT_EQ(reason_of(verify("network=sepolia", deposit)), "contradicts_option");
  EXPECT_EQ(reason_of(verify("withdrawal_address=" + repeated("1", 40), deposit)),
            "contradicts_option");
  EXPECT_EQ(reason_of(verify("public=%5B1,2%5D", sample({"--count", "1", "--scheme", "groth16"}))),
            "contradicts_option");

  for (const char* query :
       {"schema=eth-sync", "scheme=eth-sync&scheme=eth-sync", "scheme=bls", "scheme",
        "dst=", "dst=%ff", "dst=%4", "dst=%0x", "curve=bn254", "priority=urgent", "deadline_ms=-1",
        "deadline_ms=86400001", "withdrawal-address=00", "public=public.json", "vk={}"}) {
    EXPECT_TRUE(is_problem(verify(query, good_record()), 400, "bad_query")) << query;
  }
  const std::string misspelt = verify("withdrawal_address=withdrawal-address", deposit).body;
  EXPECT_TRUE(contains(misspelt, R"("detail":"withdrawal_address )")) << misspelt;
  EXPECT_TRUE(contains(misspelt, "withdrawal-address")) << misspelt;
  const std::string pair = R"({"g1":null,"g2":null})";
  for (const std::string curve : {"bn254", "eta2-1223"}) {
    EXPECT_EQ(server.ask(post("/v1/pair?curve=" + curve, pair)).body,
              run_program({"pair", "--json", "--curve", curve}, pair).out);
  }
  EXPECT_TRUE(is_problem(server.ask(post("/v1/pair?curve=bn", pair)), 400, "bad_query"));
  EXPECT_TRUE(is_problem(server.ask(post("/v1/pair?scheme=eth-sync", pair)), 400, "bad_query"));
}

TEST(Routes, AQueryCannotOverrideTheServersPins) {
  const RunningServer server({"--scheme", "min-pk-pop", "--curve", "bn254"});
  EXPECT_EQ(server.ask(post("/v1/verify?scheme=min-pk-pop", good_record())).body, kGoodResult);
  EXPECT_EQ(reason_of(server.ask(post("/v1/verify", sample({"--count", "1", "--dst", "other"})))),
            "contradicts_option");
  for (const char* target :
       {"/v1/verify?scheme=eth-sync", "/v1/verify?dst=other", "/v1/verify?scheme=any",
        "/v1/verify?allow-unsafe=1", "/v1/pair?curve=bls12-381"}) {
    EXPECT_TRUE(is_problem(server.ask(post(target, good_record())), 400, "bad_query")) << target;
  }
  const RunningServer on_hoodi({"--network", "hoodi"});
  EXPECT_EQ(reason_of(on_hoodi.ask(post("/v1/verify", good_record()))), "contradicts_option");
  for (const char* target : {"/v1/verify?network=mainnet", "/v1/verify?scheme=any"}) {
    EXPECT_TRUE(is_problem(on_hoodi.ask(post(target, good_record())), 400, "bad_query")) << target;
  }
}

TEST(Routes, BlobsAndCellsGetTheResultsOfTheCommandLine) {
  const RunningServer server({});
  for (const std::string scheme : {"kzg-blob", "kzg-cells"}) {
    const std::string records =
        as_array(R"({"signed_block_header":{},)" +
                 sample({"--scheme", scheme, "--count", "4", "--invalid", "0.5"}).substr(1));
    const std::string results = run_program({"verify", "--scheme", scheme, "--json"}, records).out;
    EXPECT_EQ(column(results, "verdict"), column(records, "expect"));
    EXPECT_EQ(column(results, "unverified").at(0), "signed_block_header ");
    EXPECT_EQ(server.ask(post("/v1/verify?scheme=" + scheme, records)).body, as_array(results));
  }
}

TEST(Routes, OnlyTheQueryLetsRecordsChooseAndResultsCarryWarnings) {
  const RunningServer server({});
  const std::string call = R"({"scheme":"eip197","input":""})";
  EXPECT_EQ(reason_of(server.ask(post("/v1/verify", call))), "scheme_not_chosen");
  for (const char* target : {"/v1/verify?scheme=any", "/v1/verify?scheme=eip197"}) {
    EXPECT_EQ(column(server.ask(post(target, call)).body, "verdict"), Words{"valid"});
  }
  const Words deposit = {"--count", "1", "--scheme", "eth-deposit"};
  const std::string two =
      sample(deposit) + sample(deposit + Words{"--withdrawal-address", repeated("1", 40)});
  EXPECT_EQ(column(server.ask(post("/v1/verify", two, kLines)).body, "warnings"),
            (Words{"", "other_credentials "}));
  const std::string lost =
      sample(deposit + Words{"--network", "01020304", "--withdrawal-address", repeated("0", 40)});
  const Reply refused = server.ask(post("/v1/verify", lost));
  EXPECT_EQ(reason_of(refused), "zero_address");
  EXPECT_EQ(column(refused.body, "warnings"), Words{"unknown_network "});
  EXPECT_EQ(reason_of(server.ask(post("/v1/verify", "{\"data\":" + good_record() + "}"))),
            "missing_field");
}

class Access : public testing::Test {
 protected:
  Access() { write_file(token_file_, "open-sesame\r\n"); }

  const IndexedRecords records_{2, 1};
  const std::string token_file_ = records_.folder.path() / "token";
  const std::string token_ = "Authorization: bearer open-sesame\r\n";
};

TEST_F(Access, KeysNeedTheTokenAndAreInUseAtOnce) {
  const RunningServer server({"--keys", records_.table, "--token-file", token_file_});
  cli::Object third = cli::objects(sample({"--count", "1", "--seed", "9"})).at(0);
  const std::string key = '"' + third["pubkey"] + '"';
  const std::string use = post("/v1/verify", R"({"id":0,"key":2,"message":")" + third["message"] +
                                                 R"(","signature":")" + third["signature"] + "\"}");
  for (const char* header :
       {"", "Authorization: Bearer\r\n", "Authorization: Bearer open-\r\n",
        "Authorization: Bearer open-sesame2\r\n", "Authorization: Basic open-sesame\r\n",
        "Authorization: Digest open-sesame\r\n"}) {
    Reply reply = server.ask(post("/v1/keys", '[' + key + ']', header));
    EXPECT_TRUE(is_problem(reply, 401, "unauthorized"));
    EXPECT_EQ(reply.headers["WWW-Authenticate"], "Bearer");
  }

  const std::string with_bad_proof =
      "{\"pubkey\":" + key + R"(,"proof":")" + third["signature"] + "\"}";
  for (const std::string& bad : Words{"\"0x00\"", "7", with_bad_proof}) {
    const Reply reply = server.ask(post("/v1/keys", '[' + key + ',' + bad + ']', token_));
    EXPECT_TRUE(is_problem(reply, 400, "bad_key"));
    EXPECT_EQ(column(reply.body, "entry"), Words{"1"});
  }
  const std::string in_g2 = sample({"--count", "1", "--scheme", "min-sig-pop"});
  EXPECT_EQ(reason_of(server.ask(post("/v1/keys", in_g2, token_))), "wrong_key_table");
  EXPECT_TRUE(is_problem(server.ask(post("/v1/keys", "[]", token_)), 400, "no_records"));
  EXPECT_EQ(reason_of(server.ask(use)), "unknown_key");

  Client client = server.connect();
  EXPECT_EQ(client.ask(post("/v1/keys", '[' + key + ']', token_) + use).body,
            "{\"added\":1,\"first_index\":2,\"with_proof\":0}\n");
  EXPECT_EQ(client.reply().body, kGoodResult);
  EXPECT_EQ(column(run_program({"keys", "info", "--json", records_.table}).out, "keys"),
            Words{"3"});
}

TEST_F(Access, AnAppendWithItsIndexMayBeRepeatedAndKeysReadBack) {
  const std::string table = records_.folder.path() / "empty";
  ASSERT_EQ(run_program({"keys", "create", table}).status, 0);
  const RunningServer server({"--keys", table, "--token-file", token_file_});
  const Words keys = column(sample({"--count", "4"}), "pubkey");
  const auto list = [&](std::initializer_list<int> numbers) {
    std::string text;
    for (const int number : numbers) text += (text.empty() ? "[\"" : ",\"") + keys[number] + '"';
    return text + ']';
  };
  const auto add = [&](const std::string& index, const std::string& body) {
    return server.ask(post("/v1/keys?first_index=" + index, body, token_));
  };
  const auto added = [](int count, int first) {
    return "{\"added\":" + std::to_string(count) + ",\"first_index\":" + std::to_string(first) +
           ",\"with_proof\":0}\n";
  };
  EXPECT_EQ(add("0", list({0, 1})).body, added(2, 0));
  EXPECT_EQ(add("0", list({0, 1})).body, added(0, 0));
  EXPECT_EQ(add("2", list({2})).body, added(1, 2));
  EXPECT_EQ(add("1", list({1, 2})).body, added(0, 1));
  const std::string indexed = R"({"index":1,"pubkey":")" + keys[1] + "\"}";
  EXPECT_EQ(server.ask(post("/v1/keys", indexed, token_)).body, added(0, 1));

  for (const auto& [index, body] : std::vector<std::pair<std::string, std::string>>{
           {"0", list({0, 2})},
           {"2", list({2, 3})},
           {"4", list({3})},
           {"3", indexed},
           {"0", "[\"" + keys[0] + R"(",{"index":2,"pubkey":")" + keys[1] + "\"}]"}}) {
    EXPECT_EQ(reason_of(add(index, body)), "wrong_index") << index << body;
  }
  const std::string bad_proof =
      R"({"pubkey":")" + keys[0] + R"(","proof":")" + column(good_record(), "signature")[0] + "\"}";
  EXPECT_EQ(reason_of(add("0", bad_proof)), "equation_fails");

  // Another process has done what the client asks for.
  ASSERT_EQ(run_program({"keys", "add", table}, keys[3]).status, 0);
  EXPECT_EQ(add("3", list({3})).body, added(0, 3));

  const auto read = [&](const std::string& query) {
    return server.ask(get("/v1/keys" + query, token_));
  };
  EXPECT_EQ(read("").body, R"({"total":4,"first_index":0,"keys":)" + list({0, 1, 2, 3}) + "}\n");
  EXPECT_EQ(read("?first_index=1&count=2").body,
            R"({"total":4,"first_index":1,"keys":)" + list({1, 2}) + "}\n");
  EXPECT_EQ(read("?first_index=9").body, "{\"total\":4,\"first_index\":9,\"keys\":[]}\n");
  EXPECT_TRUE(is_problem(read("?count=4097"), 400, "bad_query"));
  EXPECT_TRUE(is_problem(server.ask(get("/v1/keys")), 401, "unauthorized"));
}

TEST_F(Access, AnEmptyTableHasAGroupAndReplacesNothing) {
  const std::string before = read_file(records_.table);
  EXPECT_EQ(run_program({"keys", "create", records_.table}).status, 2);
  EXPECT_EQ(read_file(records_.table), before);

  const std::string table = records_.folder.path() / "empty";
  EXPECT_EQ(run_program({"keys", "create", "--scheme", "kzg", table}).status, 2);
  const Finished made = run_program({"keys", "create", "--json", "--scheme", "min-sig-pop", table});
  EXPECT_EQ(column(made.out, "keys"), Words{"0"});
  const RunningServer server({"--keys", table, "--token-file", token_file_});
  EXPECT_EQ(reason_of(server.ask(post("/v1/keys", good_record(), token_))), "wrong_key_table");
  const std::string in_g2 = sample({"--count", "1", "--scheme", "min-sig-pop"});
  EXPECT_EQ(server.ask(post("/v1/keys", in_g2, token_)).status, 200);
  EXPECT_TRUE(contains(server.ask(get("/v1/keys", token_)).body, column(in_g2, "pubkey")[0]));
}

TEST_F(Access, AnIndexKeepsItsKeyWhateverHappensToTheFile) {
  RunningServer server({"--keys", records_.table, "--token-file", token_file_});
  const IndexedRecords others(2, 2);
  const auto expect_unchanged = [&] {
    const Reply reply = server.ask(post("/v1/keys", others.with_keys, token_ + kLines));
    EXPECT_TRUE(is_problem(reply, 409, "key_table_changed"));
    const std::string both = records_.with_indices + others.with_indices;
    EXPECT_EQ(column(server.ask(post("/v1/verify", both, kLines)).body, "verdict"),
              (Words{"valid", "valid", "invalid", "invalid"}));
  };
  write_file(records_.table, read_file(others.table));
  server.signal(SIGHUP);
  server.await_err("reload_failed");
  expect_unchanged();
  std::filesystem::remove(records_.table);
  expect_unchanged();
}

TEST_F(Access, AHangupReloadsTheTableAndTheTokenOrNeither) {
  RunningServer server({"--keys", records_.table, "--token-file", token_file_, "--require-token"});
  const auto keys_seen_with = [&](const std::string& token) {
    return column(server.ask(get("/v1/info", token)).body, "keys").at(0);
  };
  ASSERT_EQ(run_program({"keys", "add", records_.table}, good_record()).status, 0);
  write_file(token_file_, "two words");
  server.signal(SIGHUP);
  server.await_err("reload_failed");
  EXPECT_EQ(keys_seen_with(token_), "2");

  write_file(token_file_, "new");
  server.signal(SIGHUP);
  server.await_err("reloaded");
  EXPECT_EQ(keys_seen_with("Authorization: Bearer new\r\n"), "3");
  EXPECT_EQ(server.ask(get("/v1/info", token_)).status, 401);
  EXPECT_EQ(server.stop(), 0);
}

TEST_F(Access, KeysCountAsRecordsOfARequest) {
  const RunningServer server(
      {"--keys", records_.table, "--token-file", token_file_, "--max-records", "2"});
  const auto add = [&](const char* count) {
    return server.ask(post("/v1/keys", sample({"--count", count, "--seed", "9"}), token_ + kLines));
  };
  EXPECT_TRUE(is_problem(add("3"), 413, "too_many_records"));
  EXPECT_EQ(add("2").body, "{\"added\":2,\"first_index\":2,\"with_proof\":0}\n");
}

TEST_F(Access, WithoutATokenFileNobodyAddsKeys) {
  const RunningServer server({"--keys", records_.table});
  for (const std::string& header : Words{"", "Authorization: Bearer \r\n", token_}) {
    EXPECT_TRUE(is_problem(server.ask(post("/v1/keys", "[]", header)), 401, "unauthorized"));
  }
}

// These listen on every address, and are reached through loopback.
TEST_F(Access, AnUnguardedServerDoesNotStartOffLoopback) {
  const Finished unguarded = run_program({"serve", "--listen", "0.0.0.0:0"});
  EXPECT_EQ(unguarded.status, 2);
  EXPECT_TRUE(contains(unguarded.err, "--allow-anonymous"));
}

TEST_F(Access, OffLoopbackEveryV1RouteNeedsTheTokenUnlessTheOperatorSaysOtherwise) {
  for (const Words& options : {Words{"--listen", "0.0.0.0:0"}, Words{"--require-token"}}) {
    const RunningServer server(options + Words{"--token-file", token_file_},
                               {.variables = {"PAIRLANE_ALLOW_ANONYMOUS=false"}});
    for (const std::string& request : {post("/v1/verify", good_record()), post("/v1/pair", "{}"),
                                       get("/v1/info"), get("http://test/v1/info")}) {
      EXPECT_TRUE(is_problem(server.ask(request), 401, "unauthorized"));
    }
    EXPECT_EQ(server.ask(post("/v1/verify", good_record(), token_)).body, kGoodResult);
    EXPECT_EQ(server.ask(get("/readyz")).status, 200);
  }

  const RunningServer open(
      {"--listen", "0.0.0.0:0", "--allow-anonymous", "--token-file", token_file_});
  EXPECT_EQ(open.ask(post("/v1/verify", good_record())).body, kGoodResult);
  EXPECT_EQ(open.ask(post("/v1/keys", "[]")).status, 401);
}

TEST_F(Access, ATokenIsOneWholeWord) {
  for (const std::string& contents : Words{" \n", "two words", std::string(4097, 'a')}) {
    write_file(token_file_, contents);
    EXPECT_THROW(read_token_file(token_file_), std::runtime_error);
  }
}

TEST_F(Access, ABadTokenFileIsRefusedAndNotShown) {
  for (const char* contents : {"", "\n", "secret\nsecret\n"}) {
    write_file(token_file_, contents);
    const Finished finished =
        run_program({"serve", "--listen", "127.0.0.1:0", "--token-file", token_file_});
    EXPECT_EQ(finished.status, 2);
    EXPECT_TRUE(contains(finished.err, "a token is one word"));
    EXPECT_FALSE(contains(finished.err, "secret"));
  }
}

}  // namespace
}  // namespace pairlane::service
