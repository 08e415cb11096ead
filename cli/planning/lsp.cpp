// The language server's messages on standard input and output, each behind a header with its length.

#include <array>
#include <condition_variable>
#include <deque>
#include <iostream>
#include <mutex>
#include <thread>

#include <fmt/format.h>

#include "cli/console.h"
#include "cli/planning/commands.h"
#include "planner/editor/server.h"
#include "support/text.h"

namespace skua::cli {
namespace {

constexpr std::size_t kMaxMessageBytes = std::size_t{256} << 20;

/// Empty at the end of the input. Throws std::invalid_argument for a header that is not the protocol's.
std::optional<std::string> read_message(std::istream& input) {
  constexpr std::string_view kLength = "content-length:";
  std::optional<double> length;
  std::array<char, 1024> line{};
  while (input.getline(line.data(), line.size()) && !trim(line.data()).empty()) {
    const std::string header = lower_case(line.data());
    if (header.starts_with(kLength))
      length = parse_number(trim(std::string_view(header).substr(kLength.size())));
  }
  if (input.eof()) return std::nullopt;
  if (!input || !length || *length < 0 || *length > kMaxMessageBytes) {
    throw std::invalid_argument(
        fmt::format("each message must follow a header with a Content-Length of at most {} MB; an editor "
                    "starts this command",
                    kMaxMessageBytes >> 20));
  }
  std::string message(static_cast<std::size_t>(*length), '\0');
  if (!input.read(message.data(), std::ssize(message))) return std::nullopt;
  return message;
}

/// Filled by a thread of its own, so that a key can cut a slow check short.
struct Inbox {
  void fill() {
    try {
      while (std::optional<std::string> message = read_message(std::cin)) {
        const std::scoped_lock lock(mutex);
        messages.push_back(std::move(*message));
        wake();
      }
    } catch (...) {
      failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex);
    is_closed = true;
    wake();
  }

  void wake() {
    arrival.request_stop();
    has_news.notify_one();
  }

  std::mutex mutex;
  std::condition_variable has_news;
  std::stop_source arrival;
  std::deque<std::string> messages;
  bool is_closed = false;
  std::exception_ptr failure;
};

void send_all(const std::vector<std::string>& messages) {
  for (const std::string& message : messages)
    print(fmt::format("Content-Length: {}\r\n\r\n{}", message.size(), message));
}

}  // namespace

ExitStatus run_lsp(const CommonArguments& /*arguments*/, const std::stop_token& /*stop*/) {
  // The C library locks its own standard input during a read, and would wait for that lock at the exit.
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  const auto inbox = std::make_shared<Inbox>();
  // A read cannot be interrupted, so the thread ends with the process.
  std::thread([inbox] { inbox->fill(); }).detach();
  editor::Server server;
  while (!server.has_exited()) {
    std::unique_lock lock(inbox->mutex);
    if (inbox->messages.empty() && !inbox->is_closed) {
      inbox->arrival = {};
      const std::stop_token arrival = inbox->arrival.get_token();
      lock.unlock();
      send_all(server.idle(arrival));
      lock.lock();
    }
    inbox->has_news.wait(lock, [&] { return !inbox->messages.empty() || inbox->is_closed; });
    if (inbox->messages.empty()) {
      if (inbox->failure) std::rethrow_exception(inbox->failure);
      break;
    }
    const std::string message = std::move(inbox->messages.front());
    inbox->messages.pop_front();
    const bool is_more_waiting = !inbox->messages.empty();
    lock.unlock();
    send_all(server.handle(message, is_more_waiting));
  }
  // The protocol asks for the status 1 if no shutdown came first.
  return server.is_shut_down() ? ExitStatus::success : ExitStatus::refuted;
}

}  // namespace skua::cli
