#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <tuple>
#include <variant>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/experiment.h"
#include "physics/birds/view/layout.h"
#include "support/files.h"
#include "support/ranges.h"

namespace skua::experiments {
namespace {

Words play_arguments(const std::string& level, const Player& player, std::uint64_t seed) {
  Words arguments{"birds", "play", as_argument(level), "--seed", std::to_string(seed)};
  append(arguments, player.flags);
  return arguments;
}

/// For each level, the earlier one whose memory it starts with, if any.
using Teachers = std::vector<std::optional<std::size_t>>;

/// What an agent learns of the physics in a batch's first levels, it takes into all the others.
Teachers teachers_of_physics(std::size_t levels) {
  constexpr std::size_t kLessons = 6;
  Teachers teachers(levels);
  for (std::size_t i = 1; i < levels; ++i) teachers[i] = std::min(i, kLessons) - 1;
  return teachers;
}

/// It also takes the shots of the first few levels of each layout into the later ones of that layout.
Teachers teachers_of_shots(const Words& levels) {
  constexpr std::size_t kLessonsOfLayout = 5;
  constexpr std::size_t kMostLayouts = 200;
  struct Series {
    birds::Layout layout;
    std::vector<birds::BirdKind> birds;
    std::size_t last_lesson;
    std::size_t lessons = 1;
  };
  Teachers teachers = teachers_of_physics(levels.size());
  std::deque<Series> all;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    try {
      if (!std::filesystem::is_regular_file(levels[i])) continue;
      const birds::Level level = birds::read_level(*load_source(levels[i]));
      birds::Layout layout = birds::layout_of(level);
      const auto series = std::ranges::find_if(all, [&](const Series& each) {
        return each.birds == level.birds && birds::resemblance(each.layout, layout);
      });
      if (series == all.end()) {
        all.push_front({std::move(layout), level.birds, i});
        if (all.size() > kMostLayouts) all.pop_back();
        continue;
      }
      teachers[i] = std::max(teachers[i].value_or(0), series->last_lesson);
      if (++series->lessons <= kLessonsOfLayout) series->last_lesson = i;
    } catch (const std::exception&) {
      // Its own run says what is wrong with it.
      continue;
    }
  }
  return teachers;
}

/// Who learns from whom is settled by the list of levels alone, and a shard plays for itself the lessons that
/// are another's. So no result depends on the order in which runs happen to end.
class Lessons {
 public:
  Lessons(Setup setup, Words levels, Games games)
      : setup_(std::move(setup)), levels_(std::move(levels)), games_(std::move(games)) {
    const bool forgets = std::ranges::count(setup_.flags, "--forget") > 0;
    for (const Player& player : games_.players) {
      const std::string agent = player.flags[0] == "--agent" ? player.flags[1] : "";
      if (agent == "skua" && !forgets) {
        teachers_.push_back(teachers_of_shots(levels_));
      } else if (agent == "skua" || agent == "sampler") {
        teachers_.push_back(teachers_of_physics(levels_.size()));
      } else {
        teachers_.emplace_back(levels_.size());
      }
    }
  }

  /// The levels that this run has learnt from, in order.
  Words before(const Run& run) const {
    Words earlier;
    for (auto at = teachers_[run.agent][run.subject]; at; at = teachers_[run.agent][*at])
      earlier.insert(earlier.begin(), levels_[*at]);
    return earlier;
  }

  /// Plays the run with its memory and these arguments more. A lesson that the machine failed is returned in
  /// its place.
  Finished play(const Run& run, const Words& more, const std::stop_token& stop) {
    Lesson* const lesson = lesson_of(run);
    Lesson unshared;
    Lesson& own = lesson != nullptr ? *lesson : unshared;
    const std::scoped_lock lock(own.mutex);
    return play_into(own, run, more, stop);
  }

 private:
  /// The flags that give an agent its memory, or the machine's failure to play a lesson.
  using Memory = std::variant<Words, Finished>;

  struct Lesson {
    std::mutex mutex;
    std::optional<Words> memory;
  };

  /// Null if no run learns from this one.
  Lesson* lesson_of(const Run& run) {
    if (std::ranges::count(teachers_[run.agent], std::optional(run.subject)) == 0) return nullptr;
    const std::scoped_lock lock(mutex_);
    return &lessons_[{run.subject, run.agent, run.seed}];
  }

  Memory memory_for(const Run& run, const std::stop_token& stop) {
    const std::optional<std::size_t> teacher = teachers_[run.agent][run.subject];
    if (!teacher) return Words();
    const Run earlier{*teacher, run.agent, run.seed};
    Lesson& lesson = *lesson_of(earlier);
    const std::scoped_lock lock(lesson.mutex);
    if (lesson.memory) return *lesson.memory;
    const Finished finished = play_into(lesson, earlier, {}, stop);
    return lesson.memory ? Memory(*lesson.memory) : Memory(finished);
  }

  Finished play_into(Lesson& lesson, const Run& run, const Words& more, const std::stop_token& stop) {
    const Memory memory = memory_for(run, stop);
    if (const Finished* const failed = std::get_if<Finished>(&memory)) return *failed;
    Words arguments = play_arguments(levels_[run.subject], games_.players[run.agent], run.seed);
    append(arguments, more);
    append(arguments, std::get<Words>(memory));
    Finished finished = run_skua(setup_, arguments, games_.run_timeout, stop);
    if (finished.is_fault_of_machine()) return finished;
    const Json row = parse_json_or_null(finished.output);
    lesson.memory = row.contains("memory") ? Words{"--recall", row["memory"].get<std::string>()}
                                           : std::get<Words>(memory);
    return finished;
  }

  Setup setup_;
  Words levels_;
  Games games_;
  std::vector<Teachers> teachers_;  ///< For each agent.
  std::mutex mutex_;
  std::map<std::tuple<std::size_t, std::size_t, std::uint64_t>, Lesson> lessons_;
};

}  // namespace

std::string replay_name(const Run& run, const Player& player) {
  // A client's name may be any text.
  const std::string stem =
      player.flags.front() == "--client" ? fmt::format("client{}", run.agent + 1) : player.name;
  return fmt::format("replays/{}-{}-{}", run.subject + 1, stem, run.seed);
}

Experiment birds_experiment(const Setup& setup, const Words& levels, const Games& games) {
  Experiment experiment = games.outline(Kind::birds, setup, levels);
  const auto lessons = std::make_shared<Lessons>(setup, levels, games);
  experiment.stamp = [=](const Run& run) {
    Json keys{{"input", digest_of({&levels[run.subject], 1})}};
    if (const std::string& player = games.players[run.agent].digest; !player.empty()) keys["player"] = player;
    if (const auto earlier = lessons->before(run); !earlier.empty()) keys["context"] = digest_of(earlier);
    return keys;
  };
  experiment.perform = [=](const Run& run, const std::stop_token& stop) -> Json {
    const Json lost{{"won", false}, {"score", 0}, {"pigs_left", nullptr}, {"shots", Json::array()}};
    Words arguments;
    const std::string replay = replay_name(run, games.players[run.agent]) + ".html";
    if (games.replays != Replays::none) {
      make_folder(setup.folder / "replays");
      append(arguments, Words{"--replay", as_argument((setup.folder / replay).string())});
    }
    const Finished finished = lessons->play(run, arguments, stop);
    Json row = parse_json_or_null(finished.output);
    if (!row.is_object() || !finished.exit_status || finished.is_fault_of_machine())
      return failed_row(lost, finished);
    // The game was played but its replay was not written: the disk is at fault, not the run.
    if (finished.exit_status != 0) throw std::runtime_error(finished.failure());
    if (games.replays == Replays::lost && row["won"] == true) {
      std::filesystem::remove(setup.folder / replay);
    } else if (games.replays != Replays::none) {
      row["replay"] = replay;
    }
    row["seconds"] = finished.time.count();
    return row;
  };
  return experiment;
}

}  // namespace skua::experiments
