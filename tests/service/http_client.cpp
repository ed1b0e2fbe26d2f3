#include "tests/service/http_client.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "service/io/event_loop.h"

namespace pairlane::service {
namespace {

template <class Address>
Descriptor connect_to(int family, const Address& address) {
  Descriptor socket(checked(::socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
  const timeval patience{.tv_sec = kPatienceSeconds, .tv_usec = 0};
  const int on = 1;
  setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  checked(connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
          "connect");
  return socket;
}

Words with_defaults(Words options) {
  if (std::ranges::count(options, "--listen") == 0) {
    options = options + Words{"--listen", "127.0.0.1:0"};
  }
  return Words{PAIRLANE_PROGRAM, "serve", "--threads", "1"} + options;
}

}  // namespace

std::string get(const std::string& target, const std::string& headers) {
  return "GET " + target + " HTTP/1.1\r\nHost: test\r\n" + headers + "\r\n";
}

std::string post_head(const std::string& target, size_t length, const std::string& headers) {
  return "POST " + target + " HTTP/1.1\r\nHost: test\r\n" + headers +
         "Content-Length: " + std::to_string(length) + "\r\n\r\n";
}

std::string post(const std::string& target, std::string_view body, const std::string& headers) {
  return post_head(target, body.size(), headers).append(body);
}

bool take_reply(std::string& bytes, Reply& reply) {
  const size_t blank = bytes.find("\r\n\r\n");
  if (blank == std::string::npos) return false;
  if (!bytes.starts_with("HTTP/1.1 ")) throw std::runtime_error("no response: " + bytes);
  reply = {.status = std::stoi(bytes.substr(9, 3)), .headers = {}, .body = {}};
  for (size_t end = bytes.find("\r\n"); end < blank;) {
    const size_t start = end + 2;
    const size_t colon = bytes.find(": ", start);
    end = bytes.find("\r\n", start);
    reply.headers[bytes.substr(start, colon - start)] = bytes.substr(colon + 2, end - colon - 2);
  }
  const size_t length = reply.status == 100 ? 0 : std::stoul(reply.headers.at("Content-Length"));
  if (bytes.size() < blank + 4 + length) return false;
  reply.body = bytes.substr(blank + 4, length);
  bytes.erase(0, blank + 4 + length);
  return true;
}

testing::AssertionResult is_problem(const Reply& reply, int status, const std::string& code) {
  if (reply.status == status && reply.headers.at("Content-Type") == "application/problem+json" &&
      column(reply.body, "status") == Words{std::to_string(status)} &&
      column(reply.body, "code") == Words{code} &&
      reply.headers.contains("Retry-After") == (status == 503)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "status " << reply.status << ": " << reply.body;
}

Client::Client(const std::string& url) {
  if (url.starts_with("unix:")) {
    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    url.substr(5).copy(address.sun_path, sizeof address.sun_path - 1);
    socket_ = connect_to(AF_UNIX, address);
  } else {
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(std::stoi(url.substr(url.rfind(':') + 1))),
                              .sin_addr = {htonl(INADDR_LOOPBACK)},
                              .sin_zero = {}};
    socket_ = connect_to(AF_INET, address);
  }
}

void Client::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto count = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count >= 0 || errno != EINTR) bytes.remove_prefix(checked(static_cast<int>(count), "send"));
  }
}

Reply Client::reply() {
  Reply reply;
  while (!take_reply(received_, reply)) {
    if (!receive()) throw std::runtime_error("the connection was closed before a response");
  }
  return reply;
}

Reply Client::ask(std::string_view request) {
  send(request);
  return reply();
}

bool Client::is_closed() { return received_.empty() && !receive(); }

void Client::finish_sending() const { shutdown(socket_.get(), SHUT_WR); }

void Client::vanish() {
  const linger at_once{.l_onoff = 1, .l_linger = 0};
  setsockopt(socket_.get(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
  const Descriptor closed = std::move(socket_);
}

bool Client::receive() {
  std::array<char, 65536> buffer;
  ssize_t count = -1;
  do {
    count = recv(socket_.get(), buffer.data(), buffer.size(), 0);
  } while (count < 0 && errno == EINTR);
  if (count < 0 && errno == ECONNRESET) return false;
  received_.append(buffer.data(), checked(static_cast<int>(count), "recv"));
  return count > 0;
}

RunningServer::RunningServer(const Words& options, const Launch& launch)
    : Process(with_defaults(options), launch) {
  constexpr std::string_view kGreeting = "listening on ";
  await_out("\n");
  const std::string line = out();
  if (!line.starts_with(kGreeting)) throw std::runtime_error("the first line is " + line);
  url_ = line.substr(kGreeting.size(), line.size() - kGreeting.size() - 1);
}

double metric_at(const std::string& url, const std::string& series) {
  for (const std::string& line : lines_of(Client(url).ask(get("/metrics")).body)) {
    if (line.starts_with(series + ' ')) return std::stod(line.substr(series.size()));
  }
  return 0;
}

void OnEachLoop::SetUp() {
  static const std::string refusal = []() -> std::string {
    try {
      open_uring_loop();
      return "";
    } catch (const std::system_error& error) {
      return error.what();
    }
  }();
  if (GetParam() == std::string("uring") && !refusal.empty()) {
    GTEST_SKIP() << "this system refuses io_uring: " << refusal;
  }
}

RunningServer OnEachLoop::serve(const Words& options, const Launch& launch) {
  return RunningServer(Words{"--io", GetParam()} + options, launch);
}

const std::string& good_record() {
  static const std::string record = sample({"--count", "1"});
  return record;
}

}  // namespace pairlane::service
