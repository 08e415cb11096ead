#include <fstream>
#include <map>
#include <mutex>
#include <thread>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/birds/recorder.h"
#include "agent/experiments/result_folder.h"
#include "cli/birds/commands.h"
#include "cli/console.h"
#include "cli/experiments/commands.h"
#include "support/atomic_write.h"
#include "support/files.h"
#include "support/text.h"

namespace skua::cli {
namespace {

/// A batch's folder for games that clients play as they please. Each attempt at a level counts as another
/// seed.
class Logbook {
 public:
  Logbook(const ServeArguments& arguments, const std::vector<birds::ServedLevel>& levels)
      : arguments_(arguments),
        levels_(levels),
        experiment_(experiment_of(arguments, levels)),
        folder_(arguments.folder, experiment_, {}) {
    make_folder(std::filesystem::path(arguments.folder) / "replays");
    experiments::for_each_row(arguments.folder, experiment_.kind,
                              [&](const Json& row, std::uint64_t /*offset*/) {
                                std::uint64_t& attempts = attempts_[row["level"].get<std::string>()];
                                attempts = std::max(attempts, row["seed"].get<std::uint64_t>() + 1);
                              });
  }

  void write(std::size_t place, const birds::Outcome& outcome, const birds::Replay& replay) {
    const std::scoped_lock lock(mutex_);
    const birds::ServedLevel& level = levels_[place];
    const experiments::Run run{place, 0, attempts_[level.name]++};
    const std::string page = fmt::format("replays/{}-client-{}.html", place + 1, run.seed);
    write_atomically(std::filesystem::path(arguments_.folder) / page,
                     replay.page(std::filesystem::path(level.name).filename().string(),
                                 "Played by " + arguments_.name, outcome));
    Json row = to_json(outcome);
    row.update({{"rules", level.rules->name},
                {"replay", page},
                {"input", experiments::digest_of({&level.name, 1})}});
    folder_.append(run, row);
    last_row_.emplace();
  }

  /// A client reports on novelty apart from its games, so those reports have a file of their own.
  void write_novelty(std::size_t place, double chance, std::string_view words) {
    const std::scoped_lock lock(mutex_);
    const std::filesystem::path path = std::filesystem::path(arguments_.folder) / "novelty-reports.jsonl";
    std::ofstream file(path, std::ios::app | std::ios::binary);
    file << json_text({{"level", levels_[place].name},
                       {"novel", levels_[place].is_novel},
                       {"chance_of_change", chance},
                       {"words", words}}) +
                '\n'
         << std::flush;
    if (!file) throw std::runtime_error("cannot write " + path.string());
  }

  /// The report is made afresh once the games pause.
  void report_if_due(bool is_last) {
    const std::scoped_lock lock(mutex_);
    if (!last_row_ || (!is_last && last_row_->elapsed() < Seconds(2))) return;
    last_row_.reset();
    write_report({arguments_, {arguments_.folder}, "", std::nullopt});
  }

 private:
  static experiments::Experiment experiment_of(const ServeArguments& arguments,
                                               const std::vector<birds::ServedLevel>& levels) {
    experiments::Experiment experiment{experiments::Kind::birds, {},        {arguments.name}, 0, 1,
                                       arguments.game_flags,     {"served"}};
    if (arguments.mode != ServeArguments::Mode::dev)
      experiment.flags.insert(experiment.flags.end(), {"--mode", "normal"});
    for (const birds::ServedLevel& level : levels) experiment.subjects.push_back(level.name);
    return experiment;
  }

  const ServeArguments& arguments_;
  const std::vector<birds::ServedLevel>& levels_;
  experiments::Experiment experiment_;
  experiments::ResultFolder folder_;
  std::mutex mutex_;
  std::map<std::string, std::uint64_t> attempts_;
  std::optional<Stopwatch> last_row_;
};

/// The usual port may be taken by another server, which matters only to one who has asked for it.
std::unique_ptr<net::Listener> listen_for_observers(const ServeArguments& arguments) {
  try {
    return std::make_unique<net::Listener>(
        arguments.host,
        arguments.observer_port.value_or(arguments.port == 0 ? 0 : birds::kUsualObserverPort));
  } catch (const net::ConnectionError& error) {
    if (arguments.observer_port) throw;
    print_message(fmt::format("warning: there will be no observers: {}\n", error.what()));
    return nullptr;
  }
}

}  // namespace

ExitStatus run_birds_serve(const ServeArguments& arguments, const std::stop_token& stop) {
  birds::ServerOptions options{.levels = {},
                               .dialect = arguments.dialect,
                               .is_dev_mode = arguments.mode == ServeArguments::Mode::dev,
                               .seed = arguments.seed,
                               .evaluation = arguments.evaluation};
  options.log = [](const std::string& line) { print_message(line + '\n'); };
  std::map<std::pair<const birds::Rules*, bool>, birds::Rules> chosen;
  const auto load_set = [&](const std::vector<std::string>& paths) {
    birds::LevelSet set;
    for (const std::string& path : find_files(paths, ".xml")) {
      birds::Level level = birds::read_level(*load_source(path));
      const birds::Inference inferred = birds::weigh_rules(level);
      const std::pair key(inferred.rules, inferred.is_sure);
      if (!chosen.contains(key))
        chosen.emplace(key, birds::perturbed(choose_rules(arguments, inferred), arguments.perturbation));
      set.push_back(options.levels.size());
      options.levels.push_back(
          {path, std::move(level), &chosen.at(key), experiments::novelty_level_of(path).value_or(0) > 0});
    }
    return set;
  };
  options.evaluation.training = load_set(arguments.paths);
  for (const std::string& path : arguments.tests) options.evaluation.tests.push_back(load_set({path}));

  net::Listener listener(arguments.host, arguments.port);
  const std::unique_ptr<net::Listener> observers = listen_for_observers(arguments);
  const std::unique_ptr<Logbook> logbook =
      arguments.folder.empty() ? nullptr : std::make_unique<Logbook>(arguments, options.levels);
  const auto record = [&](std::size_t level, const birds::Outcome& outcome, const birds::Replay* replay) {
    logbook->write(level, outcome, *replay);
  };
  const auto note_novelty = [&](std::size_t level, double chance, std::string_view words) {
    logbook->write_novelty(level, chance, words);
  };
  if (logbook)
    options.make_witness = [&] {
      return std::make_unique<birds::Recorder>(options.levels,
                                               birds::Recorder::Hooks{record, true, note_novelty});
    };
  if (arguments.json)
    print_json({{"host", arguments.host},
                {"port", listener.port()},
                {"observer_port", observers ? Json(observers->port()) : Json()},
                {"levels", options.levels.size()}});
  options.log(fmt::format("Listening on {}:{}, with {} in the {} dialect. Ctrl-C stops it.", arguments.host,
                          listener.port(), counted(options.levels.size(), "level"),
                          birds::kDialectNames[index(arguments.dialect)]));
  {
    // The server has callbacks on its token, which a signal handler must not run.
    const std::jthread server(
        [&](const std::stop_token& closing) { birds::serve(listener, observers.get(), options, closing); });
    while (!stop.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      if (logbook) logbook->report_if_due(false);
    }
  }
  if (logbook) logbook->report_if_due(true);
  return ExitStatus::interrupted;
}

}  // namespace skua::cli
