// A running server, and clients that say exactly what a test tells them to.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <string_view>

#include "service/io/descriptor.h"
#include "tests/service/process.h"

namespace pairlane::service {

inline const std::string kJson = "Content-Type: application/json\r\n";
inline const std::string kLines = "Content-Type: application/x-ndjson\r\n";

// Each header ends in CR LF.
std::string get(const std::string& target, const std::string& headers = "");
std::string post(const std::string& target, std::string_view body,
                 const std::string& headers = kJson);
// A head that announces a body.
std::string post_head(const std::string& target, size_t length, const std::string& headers = kJson);

struct Reply {
  int status = 0;
  std::map<std::string, std::string> headers;
  std::string body;
};

// Removes the first response from the bytes, if all of it is there.
bool take_reply(std::string& bytes, Reply& reply);
testing::AssertionResult is_problem(const Reply& reply, int status, const std::string& code);

// Its methods throw if the server fails them.
class Client {
 public:
  explicit Client(const std::string& url);

  void send(std::string_view bytes) const;
  Reply reply();
  Reply ask(std::string_view request);
  // Waits for the server's next move, and returns whether that is to close the connection.
  bool is_closed();
  void finish_sending() const;
  // Goes away with a reset.
  void vanish();

 private:
  bool receive();

  Descriptor socket_;
  std::string received_;
};

// The value of a series, given with its labels. Zero if there is none.
double metric_at(const std::string& url, const std::string& series);

// `pairlane serve` on one thread, and on a loopback port unless the options say otherwise.
class RunningServer : public Process {
 public:
  explicit RunningServer(const Words& options, const Launch& launch = {});

  [[nodiscard]] const std::string& url() const { return url_; }
  [[nodiscard]] Client connect() const { return Client(url_); }
  [[nodiscard]] Reply ask(std::string_view request) const { return connect().ask(request); }
  [[nodiscard]] double metric(const std::string& series) const { return metric_at(url_, series); }

 private:
  std::string url_;
};

// For tests that run on each event loop.
class OnEachLoop : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override;
  static RunningServer serve(const Words& options = {}, const Launch& launch = {});
};

inline const auto kLoops = testing::Values("uring", "epoll");
inline std::string loop_name(const testing::TestParamInfo<const char*>& loop) { return loop.param; }

// One valid record, and its result.
const std::string& good_record();
inline const std::string kGoodResult = R"({"id":0,"scheme":"min-pk-pop","verdict":"valid"})"
                                       "\n";

}  // namespace pairlane::service
