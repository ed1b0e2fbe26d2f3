// `submit` and `worker` on a real nats-server.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <future>
#include <optional>
#include <thread>

#include "service/nats/work_queue.h"
#include "tests/service/http_client.h"

namespace pairlane::service {
namespace {

using namespace std::chrono_literals;

class Queue : public testing::Test {
 protected:
  // On the same port as before, if there was a broker before.
  void start_broker(const Words& options = {"-js"}) {
    constexpr std::string_view kAnnouncement = "client connections on 127.0.0.1:";
    broker_.emplace(Words{"nats-server", "--addr", "127.0.0.1", "--port", port_, "--store_dir",
                          folder_.path() / "store"} +
                    options);
    broker_->await_err("Server is ready");
    const std::string log = broker_->err();
    port_ = std::to_string(std::stoi(log.substr(log.find(kAnnouncement) + kAnnouncement.size())));
    url_ = "nats://127.0.0.1:" + port_;
  }

  // Its sockets stay open.
  void freeze_broker() const {
    broker_->signal(SIGSTOP);
    ASSERT_EQ(waitpid(broker_->id(), nullptr, WUNTRACED), broker_->id());
  }

  [[nodiscard]] Words command(const std::string& name, const Words& options) const {
    return Words{PAIRLANE_PROGRAM, name, "--nats", url_} + options;
  }

  [[nodiscard]] std::unique_ptr<Process> start_worker(const Words& options = {}) const {
    auto worker = std::make_unique<Process>(
        command("worker", options + Words{"--threads", "1", "--log-level", "debug"}));
    worker->await_out("\n");
    EXPECT_EQ(worker->out(), "ready\n");
    return worker;
  }

  [[nodiscard]] Finished submit(const Words& options, std::string_view input) const {
    return run_program(Words{"submit", "--nats", url_} + options, input);
  }

  // Returns the exit status that they share.
  int expect_same_as_verify(const Words& options, std::string_view input) const {
    const Finished expected = run_program(Words{"verify", "--json"} + options, input);
    const Finished got = submit(Words{"--json"} + options, input);
    EXPECT_EQ(got.out, expected.out);
    EXPECT_EQ(got.err, expected.err);
    EXPECT_EQ(got.status, expected.status);
    return got.status;
  }

  [[nodiscard]] std::string save(const std::string& name, std::string_view contents) const {
    write_file(folder_.path() / name, contents);
    return folder_.path() / name;
  }

  // Plays a worker that takes one job and gives no result.
  void take_a_job(bool acknowledge) const {
    BrokerOptions options;
    options.urls = url_;
    const Broker broker(options, "test", std::chrono::seconds(kPatienceSeconds));
    WorkQueue queue(broker, options.queue);
    queue.create_missing_parts();
    queue.listen_for_jobs();
    const Delivery job = queue.next_job(std::chrono::seconds(kPatienceSeconds)).value();
    if (acknowledge) job.acknowledge();
    NATS(natsConnection_FlushTimeout)(broker.connection(), kPatienceSeconds * 1000);
  }

  const ScratchFolder folder_;
  std::optional<Process> broker_;
  std::string port_ = "-1";
  std::string url_;
};

TEST_F(Queue, SubmitPrintsWhatVerifyWould) {
  start_broker();
  const auto worker = start_worker();
  const std::string pitfalls = cli::source_path("tests/vectors/pitfalls.jsonl");
  cli::Object good = cli::objects(sample({"--count", "1"})).at(0);
  // Cells may have spaces around them, and an empty one is absent.
  const std::string table =
      save("votes.csv", "id,pubkey,message,signature,dst,note,,,\xfe,\xfd\n7,\" " + good["pubkey"] +
                            " \"," + good["message"] + ',' + good["signature"] +
                            ",,\xff,,,,\n,00,00,00,,\nx\n");
  const std::string odd = R"({"id":123456789012345678901234567890,"x":[1.5,true,null,{"\n":"é"}],)"
                          R"("pubkey":")" +
                          good["pubkey"] + R"(","message":"","signature":")" + good["signature"] +
                          "\"}\n{\n\n{}\n";
  EXPECT_EQ(expect_same_as_verify({"--scheme", "any", pitfalls, table, "-", table}, odd), 1);
  EXPECT_EQ(expect_same_as_verify({"--each", cli::source_path("examples/signatures.jsonl")}, ""),
            0);
  EXPECT_EQ(expect_same_as_verify({"/nowhere", table, save("cut", "[{},{")}, ""), 2);
  EXPECT_EQ(expect_same_as_verify({}, ""), 2);
  EXPECT_EQ(expect_same_as_verify({save("empty", ""), "-"}, sample({"--count", "1"})), 2);
  const Words deposit = {"--count", "1", "--scheme", "eth-deposit"};
  const std::string lost = sample(deposit + Words{"--withdrawal-address", repeated("0", 40)});
  EXPECT_EQ(expect_same_as_verify({"--allow-unsafe"}, lost), 0);
  EXPECT_EQ(expect_same_as_verify({"--allow-unsafe"}, '[' + lost + ',' + sample(deposit) + ",{}]"),
            1);
  worker->signal(SIGHUP);

  // For people, all but the pace in the last line.
  const std::string expected = run_program({"verify", pitfalls}).out;
  const size_t pace = expected.rfind('(');
  EXPECT_EQ(submit({"--job-size", "7", "--in-flight", "2", pitfalls}, "").out.substr(0, pace),
            expected.substr(0, pace));
  EXPECT_EQ(worker->stop(), 0);
}

TEST_F(Queue, EveryPinTravels) {
  start_broker();
  const auto worker = start_worker();
  // Moves a member, whose value must end with `closing`, out of the record and into a file.
  const auto move_out = [&](std::string& record, const std::string& name, char closing) {
    const size_t start = record.find(",\"" + name + "\":");
    const size_t value = start + name.size() + 4;
    const size_t end = record.find(closing, value + 1) + 1;
    const std::string file = save(name, record.substr(value, end - value));
    record.erase(start, end - start);
    return file;
  };
  std::string signature = sample({"--count", "1", "--scheme", "min-sig-aug", "--dst", "a tag"});
  move_out(signature, "scheme", '"');
  move_out(signature, "dst", '"');
  EXPECT_EQ(expect_same_as_verify({"--scheme", "min-sig-aug", "--dst", "a tag"}, signature), 0);

  std::string beacon = sample({"--count", "1", "--scheme", "drand"});
  const Words chain = {"--chain", move_out(beacon, "chain", '}')};
  EXPECT_EQ(expect_same_as_verify(chain, beacon), 0);

  std::string proof = sample({"--count", "1", "--scheme", "groth16"});
  const Words circuit = {"--vk", move_out(proof, "vk", '}'), "--public",
                         move_out(proof, "public", ']')};
  EXPECT_EQ(expect_same_as_verify(circuit, proof), 0);

  const Words ours = {"--network", "hoodi", "--withdrawal-address", repeated("ab", 20)};
  const Words deposits = {"--count", "1", "--scheme", "eth-deposit"};
  std::string deposit = sample(deposits + ours);
  move_out(deposit, "fork_version", '"');
  EXPECT_EQ(expect_same_as_verify(ours, deposit), 0);
  EXPECT_EQ(expect_same_as_verify(ours, sample(deposits + Words{"--network", "hoodi"})), 1);
}

TEST_F(Queue, IndicesMeanSomethingOnlyInTheSubmittersTable) {
  start_broker();
  const IndexedRecords ours(3, 1);
  const IndexedRecords others(3, 2);
  const auto reasons = [&](const IndexedRecords& records, const Words& options) {
    const Finished finished =
        submit(options + Words{"--json", "--keys", records.table}, records.with_indices);
    EXPECT_EQ(finished.status, 2);
    return column(finished.out, "reason");
  };
  const auto worker = start_worker({"--keys", ours.table});
  EXPECT_EQ(expect_same_as_verify({"--keys", ours.table}, ours.with_indices), 0);
  EXPECT_EQ(expect_same_as_verify({}, ours.with_indices + ours.with_keys), 2);
  EXPECT_EQ(reasons(others, {}), Words(3, "wrong_key_table"));

  // The worker finds the keys that have been added to its file.
  EXPECT_EQ(run_program({"keys", "add", ours.table}, others.with_keys).status, 0);
  EXPECT_EQ(expect_same_as_verify({"--keys", ours.table}, ours.with_indices), 0);

  const auto without_table = start_worker({"--queue", "other"});
  EXPECT_EQ(reasons(ours, {"--queue", "other"}), Words(3, "wrong_key_table"));
}

TEST_F(Queue, ARecordMayBeLargerThanAMessage) {
  start_broker({"-js", "--config", save("nats.conf", "max_payload: 8192\n")});
  const auto worker = start_worker();
  const std::string large =
      sample({"--count", "2", "--shape", "fast-aggregate", "--signers", "300", "--invalid", "0.5"});
  EXPECT_EQ(expect_same_as_verify({}, large + sample({"--count", "40"}) + large), 1);
}

TEST_F(Queue, BlobsAndCellsTravelAFewToAJob) {
  start_broker();
  const auto worker = start_worker();
  const Words some_bad = {"--count", "8", "--invalid", "0.25", "--scheme"};
  const std::string records = R"({"signed_block_header":{},)" +
                              sample(some_bad + Words{"kzg-blob"}).substr(1) +
                              sample(some_bad + Words{"kzg-cells"});
  EXPECT_EQ(expect_same_as_verify({"--scheme", "any"}, records), 1);
}

TEST_F(Queue, APipeGetsEachAnswerBeforeItSendsMore) {
  start_broker();
  const auto worker = start_worker();
  Process submitter(command("submit", {"--json"}));
  for (const std::string& record : lines_of(sample({"--count", "3"}))) {
    submitter.write_input(record);
    submitter.await_out("{\"id\":" + column(record, "id").at(0));
  }
  EXPECT_EQ(submitter.wait(), 0);
}

TEST_F(Queue, WorkersMayBeKilledOrStoppedInTheMiddleOfAJob) {
  start_broker();
  const std::string file = save("records", sample({"--count", "1000", "--invalid", "0.02"}));
  const Words slowly = {"--kernel", "scalar", "--max-batch", "1"};
  const auto killed = start_worker(slowly);
  const auto stopped = start_worker(slowly);
  Process submitter(command("submit", {"--json", "--job-size", "200", file}));
  killed->await_err("job_taken");
  killed->signal(SIGKILL);
  stopped->await_err("job_taken");
  EXPECT_EQ(stopped->stop(), 0);
  const Words events = column(stopped->err(), "event");
  EXPECT_EQ(std::ranges::count(events, "job_done"), std::ranges::count(events, "job_taken"));

  const auto survivor = start_worker();
  EXPECT_EQ(submitter.wait(), 1) << submitter.err();
  EXPECT_EQ(submitter.out(), run_program({"verify", "--json", file}).out);
}

TEST_F(Queue, ARecordTooLargeForTheWorkerIsUnprocessedAndTheRestGoOn) {
  if (PAIRLANE_SANITIZED) GTEST_SKIP() << "the sanitizer's allocator does not survive a limit";
  start_broker();
  // With one heap, no room is set aside beforehand.
  const auto worker = std::make_unique<Process>(command("worker", {"--threads", "1"}),
                                                Launch{.variables = {"MALLOC_ARENA_MAX=1"}});
  ASSERT_EQ(submit({}, good_record()).status, 0);
  const std::string pages = read_file("/proc/" + std::to_string(worker->id()) + "/statm");
  const rlim_t in_use = std::stoul(pages) * sysconf(_SC_PAGESIZE);
  const rlimit tight{.rlim_cur = in_use + (12 << 20), .rlim_max = RLIM_INFINITY};
  ASSERT_EQ(prlimit(worker->id(), RLIMIT_AS, &tight, nullptr), 0);

  // The first cannot be fetched. The second shares its job, and cannot be parsed.
  const auto with = [](const std::string& note) {
    return "{\"note\":" + note + ',' + good_record().substr(1);
  };
  const std::string records = good_record() + with('"' + std::string(24 << 20, 'x') + '"') +
                              good_record() + with('[' + repeated("0,", 400'000) + "0]") +
                              good_record();
  const Finished finished = submit({"--json", save("records", records)}, "");
  EXPECT_EQ(column(finished.out, "verdict"),
            (Words{"valid", "unprocessed", "valid", "unprocessed", "valid"}));
  EXPECT_TRUE(contains(finished.out, "too little memory"));
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(worker->stop(), 0);
}

TEST_F(Queue, AJobThatLosesEveryWorkerIsUnprocessedAndTheRestGoOn) {
  start_broker();
  Process submitter(command("submit", {"--json"}));
  submitter.write_input(good_record());
  BrokerOptions options;
  options.urls = url_;
  const Broker broker(options, "test", std::chrono::seconds(kPatienceSeconds));
  WorkQueue queue(broker, options.queue);
  queue.create_missing_parts();
  queue.listen_for_jobs();
  // To the broker this is as good as dying, and it does not take five seconds.
  for (uint64_t count = 1; count < kMostDeliveries; ++count) {
    const Delivery job = queue.next_job(std::chrono::seconds(kPatienceSeconds)).value();
    ASSERT_EQ(job.deliveries(), count);
    job.hand_back();
  }
  const auto worker = start_worker();
  submitter.await_out("\n");
  submitter.write_input(good_record());
  EXPECT_EQ(submitter.wait(), 2);
  EXPECT_EQ(column(submitter.out(), "verdict"), (Words{"unprocessed", "valid"}));
}

TEST_F(Queue, SubmitWaitsForABusyWorkerAndNotForAHungOne) {
  start_broker();
  // One job of ten seconds or more.
  const std::string call = column(sample({"--count", "1", "--scheme", "eip197"}), "input").at(0);
  const std::string file =
      save("records", "{\"input\":\"" + repeated(call.substr(2), 8000) + "\"}");
  const auto worker = start_worker({"--kernel", "scalar"});
  Process submitter(command("submit", {"--scheme", "eip197", "--timeout", "1.5", file}));
  worker->await_err("job_taken");
  std::this_thread::sleep_for(2s);
  EXPECT_EQ(submitter.err(), "");
  worker->signal(SIGSTOP);
  EXPECT_EQ(submitter.wait(), 2);
  EXPECT_TRUE(contains(submitter.err(), "no result came for 1.5 s"));
}

TEST_F(Queue, AWorkerAnswersProbesAndCounts) {
  start_broker();
  const std::string url = "unix:" + std::string(folder_.path() / "monitor");
  const auto worker = start_worker({"--metrics-listen", url});
  const auto status_of = [&](const std::string& path) { return Client(url).ask(get(path)).status; };
  EXPECT_EQ(submit({}, sample({"--count", "10", "--invalid", "0.2"})).status, 1);
  EXPECT_EQ(metric_at(url, R"(pairlane_records_total{verdict="valid"})"), 8);
  EXPECT_EQ(metric_at(url, R"(pairlane_records_total{verdict="invalid"})"), 2);
  EXPECT_EQ(metric_at(url, "pairlane_lanes_filled_total"), 10);
  EXPECT_GE(metric_at(url, "pairlane_worker_jobs_taken_total"), 1);
  EXPECT_GT(metric_at(url, "process_resident_memory_bytes"), 0);
  EXPECT_EQ(status_of("/readyz"), 200);
  EXPECT_EQ(status_of("/v1/verify"), 404);

  broker_.reset();
  worker->await_err("queue_lost");
  wait_until([&] { return status_of("/readyz") == 503; }, "the worker to be unready");
  EXPECT_EQ(status_of("/healthz"), 200);
  EXPECT_EQ(worker->stop(), 0);
}

TEST_F(Queue, AJobWhoseResultIsLostIsSentAgain) {
  start_broker();
  const std::string file = save("records", sample({"--count", "5"}));
  Process submitter(command("submit", {"--json", "--job-size", "2", file}));
  take_a_job(true);
  const auto worker = start_worker();
  EXPECT_EQ(submitter.wait(), 0) << submitter.err();
  EXPECT_EQ(column(submitter.out(), "id"), (Words{"0", "1", "2", "3", "4"}));
}

TEST_F(Queue, TheBrokerMayRestartWithOrWithoutItsStore) {
  start_broker();
  const Words records = lines_of(sample({"--count", "3"}));
  Process submitter(command("submit", {"--json"}));
  submitter.write_input(records[0]);
  take_a_job(false);
  start_broker();
  const auto worker = start_worker();
  submitter.await_out("{\"id\":0");

  broker_.reset();
  std::filesystem::remove_all(folder_.path() / "store");
  submitter.write_input(records[1]);
  worker->await_err("queue_lost");
  start_broker();
  submitter.write_input(records[2]);
  EXPECT_EQ(submitter.wait(), 0) << submitter.err();
  EXPECT_EQ(column(submitter.out(), "id"), (Words{"0", "1", "2"}));
}

TEST_F(Queue, AWorkerFinishesAJobAcrossARestartOfTheBroker) {
  start_broker();
  const std::string file = save("records", sample({"--count", "600"}));
  const auto worker = start_worker({"--kernel", "scalar", "--max-batch", "1"});
  Process submitter(command("submit", {"--json", file}));
  worker->await_err("job_taken");
  start_broker();
  EXPECT_EQ(submitter.wait(), 0) << submitter.err();
  EXPECT_EQ(submitter.out(), run_program({"verify", "--json", file}).out);
  EXPECT_EQ(worker->stop(), 0);
}

TEST_F(Queue, AWriteToABrokerThatHangsFailsAndTheConnectionIsMadeAgain) {
  constexpr std::chrono::seconds kPatience(kPatienceSeconds);
  // One message is then more than the sockets' buffers hold.
  start_broker({"--config", save("nats.conf", "max_payload: 32MB\n")});
  BrokerOptions options;
  options.urls = url_;
  const Broker broker(options, "test", kPatience, /*write_timeout=*/100ms);
  const WorkQueue queue(broker, options.queue);

  freeze_broker();
  auto write = std::async(std::launch::async, [&] {
    queue.publish_result("run.0", std::string(broker.max_payload_bytes(), 'x'));
  });
  write.wait_for(kPatience);
  broker_->signal(SIGCONT);
  ASSERT_THROW(write.get(), BrokerError);
  wait_until([&] { return broker.reconnections() > 0 && broker.is_connected(); }, "reconnection");
}

TEST_F(Queue, ARequestThatTimesOutSaysSo) {
  start_broker();
  BrokerOptions options;
  options.urls = url_;
  const Broker broker(options, "test", std::chrono::seconds(kPatienceSeconds));
  jsOptions hurried;
  NATS(jsOptions_Init)(&hurried);
  hurried.Wait = 1;

  freeze_broker();
  try {
    require_ok(NATS(js_PurgeStream)(broker.jetstream(), "any", &hurried, nullptr), "purge");
    ADD_FAILURE();
  } catch (const BrokerError& error) {
    EXPECT_STREQ(error.what(), "cannot purge: Timeout");
  }
}

TEST_F(Queue, TheBrokerDoesNotTakeThePlaceOfAClosedStream) {
  start_broker();
  const auto without = [](int stream) { return Launch{.in_child = [stream] { close(stream); }}; };
  Process worker(command("worker", {"--threads", "1"}), without(STDERR_FILENO));
  worker.await_out("ready\n");
  EXPECT_EQ(submit({}, good_record()).status, 0);

  Process mute(command("submit", {save("records", good_record())}), without(STDOUT_FILENO));
  EXPECT_EQ(mute.wait(), 2);
  EXPECT_TRUE(contains(mute.err(), "cannot write to standard output"));
  Process deaf(command("submit", {}), without(STDIN_FILENO));
  deaf.await_err("cannot be read");
  EXPECT_EQ(deaf.wait(), 2);
  EXPECT_EQ(worker.stop(), 0);
}

TEST_F(Queue, SubmitSaysWhatIsMissing) {
  const std::string record = sample({"--count", "1"});
  const auto expect_failure = [&](const Words& options, const std::string& message) {
    const Finished finished = submit(options, record);
    EXPECT_EQ(finished.status, 2);
    EXPECT_EQ(finished.out, "");
    EXPECT_TRUE(contains(finished.err, message));
    EXPECT_FALSE(contains(finished.err, "sesame"));
  };
  start_broker();
  expect_failure({"--timeout", "0.2"}, "no result came for 0.2 s");
  expect_failure({"--queue", "a.>"}, "--queue takes");
  start_broker({});
  expect_failure({}, "has no JetStream");

  broker_.reset();
  url_ = "nats://user:sesame@127.0.0.1:" + port_;
  expect_failure({}, "cannot connect to the NATS broker at 127.0.0.1:" + port_);
  EXPECT_EQ(Process(command("worker", {})).wait(), 2);
  url_ = "nats://user:sesame@127.0.0.1:port";
  expect_failure({}, "cannot connect");
  url_ = ",";
  expect_failure({}, "names no server");
}

TEST_F(Queue, CredentialsAndTlsPassThrough) {
  const Certificate ours;
  const Certificate other;
  const std::string record = sample({"--count", "1"});
  start_broker({"-js", "--auth", "sesame", "--tlsverify", "--tlscert", ours.file, "--tlskey",
                ours.key_file, "--tlscacert", ours.file});
  const Words token = {"--nats-token-file", save("token", "sesame\n")};
  const Words trust = {"--nats-ca", ours.file};
  const Words identity = {"--nats-cert", ours.file, "--nats-key", ours.key_file};
  const auto worker = start_worker(token + trust + identity);
  EXPECT_EQ(submit(token + trust + identity, record).status, 0);
  for (const Words& lacking : {trust + identity, token + trust, token + identity,
                               token + identity + Words{"--nats-ca", other.file}}) {
    EXPECT_TRUE(contains(submit(lacking, record).err, "cannot connect"));
  }

  port_ = "-1";
  start_broker({"-js", "--user", "user", "--pass", "sesame"});
  url_ = "nats://user:sesame@127.0.0.1:" + port_;
  const auto plain_worker = start_worker();
  EXPECT_EQ(submit({}, record).status, 0);
  for (const std::string scheme : {"tls", "TLS"}) {
    url_ = scheme + "://user:sesame@127.0.0.1:" + port_;
    EXPECT_TRUE(contains(submit({}, record).err, "cannot connect")) << scheme;
  }
}

}  // namespace
}  // namespace pairlane::service
