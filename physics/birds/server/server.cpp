#include "physics/birds/server/server.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "physics/birds/server/conversation.h"

namespace skua::birds {
namespace {

class Server {
 public:
  Server(const ServerOptions& options, const std::stop_token& stop) : options_(options), stop_(stop) {}

  void admit_from(net::Listener& listener, Role role) {
    std::vector<std::unique_ptr<Visitor>> visitors;
    while (!stop_.stop_requested()) {
      try {
        auto visitor = std::make_unique<Visitor>(stop_);
        net::Connection connection = listener.accept(visitor->dismissal.get_token());
        make_room(visitors);
        visitor->last_heard = ++clock_;
        visitor->visit = std::async(std::launch::async, &Server::attend, this, std::move(connection), role,
                                    std::ref(*visitor));
        visitors.push_back(std::move(visitor));
      } catch (const Stopped&) {
        return;
      } catch (const std::exception& error) {
        log("server", error.what());
        std::this_thread::sleep_for(
            std::chrono::milliseconds(100));  // Such as no file descriptor being free.
      }
    }
  }

 private:
  struct Visitor {
    explicit Visitor(const std::stop_token& stop) : link(stop, [this] { dismissal.request_stop(); }) {}

    std::stop_source dismissal;
    std::stop_callback<std::function<void()>> link;
    std::atomic<bool> has_spoken = false;
    std::atomic<long> last_heard = 0;
    std::future<void> visit;  ///< Destroying it waits for the thread.
  };

  static void make_room(std::vector<std::unique_ptr<Visitor>>& visitors) {
    std::erase_if(visitors, [](const auto& each) {
      return each->visit.wait_for(Seconds(0)) == std::future_status::ready;
    });
    const auto is_welcome = [](const auto& each) { return !each->dismissal.stop_requested(); };
    if (std::cmp_less(std::ranges::count_if(visitors, is_welcome), kMaxClients)) return;
    const auto claim = [&](const auto& each) {
      return std::tuple(!is_welcome(each), each->has_spoken.load(), each->last_heard.load());
    };
    (*std::ranges::min_element(visitors, {}, claim))->dismissal.request_stop();
  }

  void log(const std::string& who, std::string_view line) {
    const std::scoped_lock lock(log_mutex_);
    options_.log(fmt::format("{}: {}", who, line));
  }

  void attend(net::Connection connection, Role role, Visitor& visitor) {
    const Log own_log = [this, peer = connection.peer()](std::string_view line) { log(peer, line); };
    const auto on_request = [&] {
      visitor.has_spoken = true;
      visitor.last_heard = ++clock_;
    };
    try {
      own_log(role == Role::observer ? "connected as an observer" : "connected");
      converse(connection, role, {options_, seats_, own_log, on_request, visitor.dismissal.get_token()});
      own_log("left");
    } catch (const Stopped&) {
      if (!stop_.stop_requested())
        own_log(fmt::format("dropped: it was the most idle of {} clients", kMaxClients));
    } catch (const std::exception& error) {
      own_log(fmt::format("dropped: {}", error.what()));
    }
  }

  const ServerOptions& options_;
  const std::stop_token& stop_;
  std::mutex log_mutex_;
  Seats seats_;
  std::atomic<long> clock_ = 0;
};

}  // namespace

void serve(net::Listener& listener, net::Listener* observers, ServerOptions options,
           const std::stop_token& stop) {
  LevelSet& training = options.evaluation.training;
  if (training.empty()) {
    training.resize(options.levels.size());
    std::iota(training.begin(), training.end(), 0);
  }
  Server server(options, stop);
  const std::jthread gallery([&] {
    if (observers != nullptr) server.admit_from(*observers, Role::observer);
  });
  server.admit_from(listener, Role::player);
}

}  // namespace skua::birds
