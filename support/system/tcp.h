#pragma once

// Blocking TCP that a stop request can interrupt, which then throws Stopped.

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>

#include "support/budget.h"

namespace skua::net {

/// The other side has gone, has stalled, or has sent nonsense.
class ConnectionError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Connection {
 public:
  /// Throws ConnectionError.
  static Connection open(const std::string& host, std::uint16_t port, const std::stop_token& stop = {});
  Connection(Connection&&) noexcept;
  Connection& operator=(Connection&&) noexcept;
  ~Connection();

  /// Waits for as long as it takes. False if the other side closes first.
  bool wait_for_data();
  /// These throw ConnectionError if they are not done within `patience`.
  std::string read(std::size_t bytes);
  void write(std::string_view bytes);
  /// Its address and port.
  const std::string& peer() const;

  Seconds patience{60};

 private:
  friend class Listener;
  struct Socket;
  explicit Connection(const std::stop_token& stop);

  std::unique_ptr<Socket> socket_;
};

class Listener {
 public:
  /// Port 0 takes any free one. Throws ConnectionError.
  Listener(const std::string& host, std::uint16_t port);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  std::uint16_t port() const;
  /// The connection heeds the same token.
  Connection accept(const std::stop_token& stop);

 private:
  struct Acceptor;
  std::unique_ptr<Acceptor> acceptor_;
};

}  // namespace skua::net
