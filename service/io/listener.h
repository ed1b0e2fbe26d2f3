// The socket on which the server listens.
#pragma once

#include <string>

#include "service/io/descriptor.h"

namespace pairlane::service {

class Listener {
 public:
  // Takes HOST:PORT, [IPV6]:PORT or unix:PATH, and binds but does not yet listen. Port 0 picks one.
  // Throws std::runtime_error, with a message for people.
  explicit Listener(const std::string& address);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { remove_socket_file(); }

  // "http://127.0.0.1:8490" or "unix:/run/pairlane.sock".
  [[nodiscard]] const std::string& url() const { return url_; }
  // Whether only this machine can connect.
  [[nodiscard]] bool is_local() const { return local_; }
  [[nodiscard]] int descriptor() const { return socket_.get(); }

  // Does nothing for TCP. Call it before listen().
  void set_permissions(unsigned mode) const;
  void listen();
  // The next connection, non-blocking. If there is none, errno says why.
  [[nodiscard]] Descriptor accept() const;
  // Gives the socket up, so that it can be closed and another server can take the address.
  Descriptor release();

 private:
  void bind_tcp(const std::string& address);
  void bind_unix(const std::string& path);
  void remove_socket_file();

  Descriptor socket_;
  std::string url_;
  std::string socket_file_;  // Empty for TCP.
  bool local_ = true;
};

}  // namespace pairlane::service
