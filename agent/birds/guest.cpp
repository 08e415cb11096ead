#include "agent/birds/guest.h"

#include <future>
#include <mutex>
#include <set>
#include <thread>

#include <fmt/format.h>

#include "agent/birds/recorder.h"
#include "support/system/process.h"
#include "support/text.h"

namespace skua::birds {
namespace {

/// What the server's threads have seen of the guest.
struct Visit {
  explicit Visit(std::size_t levels) : games(levels) {}

  Recorder::Hooks hooks(bool wants_replays) {
    const auto on_game = [this](std::size_t level, const Outcome& outcome, const Replay* replay) {
      const std::scoped_lock lock(mutex);
      if (!played.insert(level).second) return;
      games[level].outcome = outcome;
      if (replay != nullptr) games[level].replay = *replay;
      since_progress = {};
    };
    const auto on_novelty = [this](std::size_t level, double chance, std::string_view words) {
      const std::scoped_lock lock(mutex);
      if (chance <= games[level].chance_of_change) return;
      games[level].chance_of_change = chance;
      games[level].words = words;
    };
    const auto on_shot = [this] {
      const std::scoped_lock lock(mutex);
      if (played.size() < games.size()) since_progress = {};
    };
    return {on_game, wants_replays, on_novelty, on_shot};
  }

  /// Whether every level has been played, and the time since the last shot or game.
  std::pair<bool, Seconds> state() {
    const std::scoped_lock lock(mutex);
    return {played.size() == games.size(), since_progress.elapsed()};
  }

  std::mutex mutex;
  std::vector<PlayedGame> games;
  std::set<std::size_t> played;
  Stopwatch since_progress;
  std::string complaint;  ///< Why the server dropped it.
};

}  // namespace

std::vector<PlayedGame> host(const Guest& guest, ServerOptions options, const std::stop_token& stop) {
  // Some clients never end by themselves. After a trial, one must have the time to give its last report.
  const Seconds farewell{options.evaluation.trials > 0 ? 10 : 0.5};
  net::Listener players("127.0.0.1", 0);
  net::Listener observers("127.0.0.1", 0);
  Words command = split_words(guest.command);
  if (command.empty()) throw std::invalid_argument("the client's command is empty");
  for (std::string& word : command)
    word = replace_all(replace_all(word, "{port}", std::to_string(players.port())), "{observer_port}",
                       std::to_string(observers.port()));

  Visit visit(options.levels.size());
  options.make_witness = [&] {
    return std::make_unique<Recorder>(options.levels, visit.hooks(guest.wants_replays));
  };
  options.log = [&](const std::string& line) {
    if (const std::size_t place = line.find("dropped: "); place != std::string::npos)
      visit.complaint = "; the server " + replace_all(line.substr(place), "dropped:", "dropped it:");
  };
  std::jthread server([&](const std::stop_token& closing) { serve(players, &observers, options, closing); });
  std::stop_source dismissal;
  std::future<Finished> process = std::async(
      std::launch::async, [&] { return run_process(command, Seconds::max(), dismissal.get_token()); });
  bool has_ended = false;
  while (!(has_ended = process.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready)) {
    const auto [is_done, silence] = visit.state();
    if (stop.stop_requested() || silence > (is_done ? farewell : guest.patience)) break;
  }
  const bool is_done = visit.state().first;
  dismissal.request_stop();
  server = {};
  throw_if_requested(stop);
  const auto is_played_out = [&](const PlayedGame& game) {
    return game.outcome.won ||
           game.outcome.turns.size() ==
               options.levels[static_cast<std::size_t>(&game - visit.games.data())].level.birds.size();
  };
  const std::optional<Finished> finished = has_ended ? std::optional(process.get()) : std::nullopt;
  // Leaving a level gives it up, but a crash is no decision of the client's.
  if (is_done && (!finished || finished->exit_status == 0 || is_played_out(visit.games.back())))
    return std::move(visit.games);
  if (finished && finished->exit_status == 0 && visit.state().first) return std::move(visit.games);
  if (!finished)
    throw std::runtime_error(fmt::format("the client made no shot for {:g} s, so it was stopped{}",
                                         guest.patience.count(), visit.complaint));
  throw std::runtime_error(fmt::format("the client ended before it had finished playing: {}{}",
                                       finished->failure(), visit.complaint));
}

}  // namespace skua::birds
