#include "support/system/tcp.h"

#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <fmt/format.h>

#include "support/platform/machine.h"

namespace skua::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using Error = boost::system::error_code;

/// Runs the one operation that `start` begins on `source`. No handler outlives the call.
template <class Source, class Start>
Error complete(asio::io_context& context, Source& source, const std::stop_token& stop,
               std::optional<Seconds> patience, const Start& start) {
  constexpr std::chrono::milliseconds kStopPollPeriod{50};
  std::optional<Error> outcome;
  start([&outcome](Error error, const auto&... /*results*/) { outcome = error; });
  context.restart();
  const Stopwatch stopwatch;
  while (!outcome && !stop.stop_requested() && (!patience || stopwatch.elapsed() < *patience))
    context.run_for(kStopPollPeriod);
  if (outcome && !stop.stop_requested()) return *outcome;
  Error ignored;
  source.close(ignored);
  context.run();
  throw_if_requested(stop);
  return asio::error::timed_out;
}

tcp::resolver::results_type resolve(asio::io_context& context, const std::string& host, std::uint16_t port) {
  Error error;
  auto endpoints =
      tcp::resolver(context).resolve(host, std::to_string(port), tcp::resolver::numeric_service, error);
  if (error || endpoints.empty())
    throw ConnectionError(fmt::format("cannot find the host '{}': {}", host, error.message()));
  return endpoints;
}

}  // namespace

struct Connection::Socket {
  template <class Start>
  Error run(std::optional<Seconds> limit, const Start& start) {
    return complete(context, socket, stop, limit, start);
  }

  void note_peer() {
    Error ignored;
    socket.set_option(tcp::no_delay(true), ignored);
    socket.set_option(tcp::socket::keep_alive(true), ignored);
    const tcp::endpoint remote = socket.remote_endpoint(ignored);
    peer = fmt::format("{}:{}", remote.address().to_string(), remote.port());
  }

  std::stop_token stop;
  asio::io_context context{1};
  tcp::socket socket{context};
  std::string peer;
};

Connection::Connection(const std::stop_token& stop) : socket_(std::make_unique<Socket>()) {
  socket_->stop = stop;
}
Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

Connection Connection::open(const std::string& host, std::uint16_t port, const std::stop_token& stop) {
  Connection connection(stop);
  Socket& own = *connection.socket_;
  const auto endpoints = resolve(own.context, host, port);
  const Error error =
      own.run(connection.patience, [&](auto done) { asio::async_connect(own.socket, endpoints, done); });
  if (error) throw ConnectionError(fmt::format("cannot connect to {}:{}: {}", host, port, error.message()));
  own.note_peer();
  return connection;
}

bool Connection::wait_for_data() {
  char byte = 0;
  return !socket_->run(std::nullopt, [&](auto done) {
    socket_->socket.async_receive(asio::buffer(&byte, 1), tcp::socket::message_peek, done);
  });
}

std::string Connection::read(std::size_t bytes) {
  std::string data(bytes, '\0');
  const Error error =
      socket_->run(patience, [&](auto done) { asio::async_read(socket_->socket, asio::buffer(data), done); });
  if (error)
    throw ConnectionError("the message was cut off: " + (error == asio::error::eof
                                                             ? "the other side closed the connection"
                                                             : error.message()));
  return data;
}

void Connection::write(std::string_view bytes) {
  const Error error = socket_->run(patience, [&](auto done) {
    asio::async_write(socket_->socket, asio::buffer(bytes.data(), bytes.size()), done);
  });
  if (error) throw ConnectionError("cannot send: " + error.message());
}

const std::string& Connection::peer() const {
  return socket_->peer;
}

struct Listener::Acceptor {
  asio::io_context context{1};
  tcp::acceptor acceptor{context};
  std::uint16_t port = 0;
};

Listener::Listener(const std::string& host, std::uint16_t port) : acceptor_(std::make_unique<Acceptor>()) {
  try {
    // On Windows, reusing an address would take the port from a server that is still running.
    acceptor_->acceptor = tcp::acceptor(
        acceptor_->context, resolve(acceptor_->context, host, port).begin()->endpoint(), !kIsWindows);
    acceptor_->port = acceptor_->acceptor.local_endpoint().port();
  } catch (const boost::system::system_error& error) {
    throw ConnectionError(fmt::format("cannot listen on {}:{}: {}", host, port, error.code().message()));
  }
}

Listener::~Listener() = default;

std::uint16_t Listener::port() const {
  return acceptor_->port;
}

Connection Listener::accept(const std::stop_token& stop) {
  Connection connection(stop);
  const Error error = complete(acceptor_->context, acceptor_->acceptor, stop, std::nullopt, [&](auto done) {
    acceptor_->acceptor.async_accept(connection.socket_->socket, done);
  });
  if (error) throw ConnectionError("cannot accept a connection: " + error.message());
  connection.socket_->note_peer();
  return connection;
}

}  // namespace skua::net
