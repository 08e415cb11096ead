#include "physics/birds/server/server.h"

#include <future>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include "physics/birds/server/conversation.h"

namespace skua::birds {

void serve(net::Listener& listener, const ServerOptions& options, const std::stop_token& stop) {
  std::mutex log_mutex;
  const auto log = [&](const std::string& who, std::string_view line) {
    const std::scoped_lock lock(log_mutex);
    options.log(fmt::format("{}: {}", who, line));
  };
  const auto attend = [&](net::Connection connection) {
    const Log own_log = [&](std::string_view line) { log(connection.peer(), line); };
    try {
      own_log("connected");
      converse(connection, options, own_log, stop);
      own_log("left");
    } catch (const std::exception& error) {
      own_log(fmt::format("dropped: {}", error.what()));
    }
  };

  std::vector<std::future<void>> clients;  // Destroying one waits for its thread.
  while (!stop.stop_requested()) {
    try {
      net::Connection connection = listener.accept(stop);
      std::erase_if(clients, [](const std::future<void>& client) {
        return client.wait_for(Seconds(0)) == std::future_status::ready;
      });
      if (clients.size() < kMaxClients) {
        clients.push_back(std::async(std::launch::async, attend, std::move(connection)));
      } else {
        log(connection.peer(), fmt::format("refused: the limit is {} clients", kMaxClients));
      }
    } catch (const Stopped&) {
      return;
    } catch (const std::exception& error) {
      log("server", error.what());
      std::this_thread::sleep_for(std::chrono::milliseconds(100));  // Such as no file descriptor being free.
    }
  }
}

}  // namespace skua::birds
