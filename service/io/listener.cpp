#include "service/io/listener.h"

#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <array>
#include <chrono>
#include <memory>
#include <stdexcept>
#include <thread>

#include "fields/text.h"

namespace pairlane::service {
namespace {

constexpr std::string_view kUnixPrefix = "unix:";
constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

Descriptor open_socket(int family) {
  return Descriptor(checked(socket(family, SOCK_STREAM | kSocketFlags, 0), "socket"));
}

void turn_on(const Descriptor& socket, int level, int option) {
  const int on = 1;
  checked(setsockopt(socket.get(), level, option, &on, sizeof on), "setsockopt");
}

bool is_loopback(const sockaddr_storage& address) {
  if (address.ss_family == AF_INET) {
    const in_addr ip = reinterpret_cast<const sockaddr_in&>(address).sin_addr;
    return ntohl(ip.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  }
  return IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<const sockaddr_in6&>(address).sin6_addr);
}

std::string url_of(const sockaddr_storage& address) {
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  const int error =
      getnameinfo(reinterpret_cast<const sockaddr*>(&address), sizeof address, host.data(),
                  host.size(), port.data(), port.size(), NI_NUMERICHOST | NI_NUMERICSERV);
  if (error != 0) throw std::runtime_error(gai_strerror(error));
  if (address.ss_family == AF_INET6) return fmt::format("http://[{}]:{}", host.data(), port.data());
  return fmt::format("http://{}:{}", host.data(), port.data());
}

// Whether the path is a socket that a killed server left behind.
bool is_stale(const sockaddr_un& address) {
  struct stat status{};
  if (lstat(address.sun_path, &status) != 0 || !S_ISSOCK(status.st_mode)) return false;
  const Descriptor probe = open_socket(AF_UNIX);
  return connect(probe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 &&
         errno == ECONNREFUSED;
}

// The kernel closes a killed server's io_uring, and with it the socket, a moment after its exit.
void bind_patiently(const auto& attempt) {
  constexpr int kMostAttempts = 50;
  constexpr std::chrono::milliseconds kPause(20);
  int result = attempt();
  for (int i = 1; i < kMostAttempts && result != 0 && errno == EADDRINUSE; ++i) {
    std::this_thread::sleep_for(kPause);
    result = attempt();
  }
  checked(result, "bind");
}

}  // namespace

Listener::Listener(const std::string& address) {
  try {
    if (address.starts_with(kUnixPrefix)) {
      bind_unix(address.substr(kUnixPrefix.size()));
    } else {
      bind_tcp(address);
    }
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("cannot listen on {}: {}", address, error.what()));
  }
}

void Listener::bind_tcp(const std::string& address) {
  const size_t colon = address.rfind(':');
  std::string host = address.substr(0, colon);
  const std::string port = colon == std::string::npos ? "" : address.substr(colon + 1);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  if (host.empty() || (!bracketed && host.find(':') != std::string::npos) ||
      parse_decimal(port).value_or(UINT64_MAX) > UINT16_MAX) {
    throw std::runtime_error("write HOST:PORT, [IPV6]:PORT or unix:PATH");
  }

  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  hints.ai_flags = AI_NUMERICSERV;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), port.c_str(), &hints, &found); error != 0) {
    throw std::runtime_error(gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);

  socket_ = open_socket(found->ai_family);
  turn_on(socket_, SOL_SOCKET, SO_REUSEADDR);
  turn_on(socket_, IPPROTO_TCP, TCP_NODELAY);  // Connections inherit it.
  bind_patiently([&] { return bind(socket_.get(), found->ai_addr, found->ai_addrlen); });

  sockaddr_storage bound{};
  socklen_t length = sizeof bound;
  checked(getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&bound), &length), "getsockname");
  url_ = url_of(bound);
  local_ = is_loopback(bound);
}

void Listener::bind_unix(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
  if (path.empty() || path.size() >= sizeof address.sun_path) {
    throw std::runtime_error(
        fmt::format("a socket's path has 1 to {} bytes", sizeof address.sun_path - 1));
  }
  path.copy(address.sun_path, path.size());

  socket_ = open_socket(AF_UNIX);
  bind_patiently([&] {
    if (is_stale(address)) unlink(path.c_str());
    return bind(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address);
  });
  socket_file_ = path;
  url_ = fmt::format("{}{}", kUnixPrefix, printable(path));
}

void Listener::set_permissions(unsigned mode) const {
  if (!socket_file_.empty()) checked(chmod(socket_file_.c_str(), mode), "chmod");
}

void Listener::listen() { checked(::listen(socket_.get(), SOMAXCONN), "listen"); }

Descriptor Listener::accept() const {
  return Descriptor(accept4(socket_.get(), nullptr, nullptr, kSocketFlags));
}

Descriptor Listener::release() {
  remove_socket_file();
  return std::move(socket_);
}

void Listener::remove_socket_file() {
  if (!socket_file_.empty()) unlink(socket_file_.c_str());
  socket_file_.clear();
}

}  // namespace pairlane::service
