#include <fmt/format.h>

#include "agent/iceblox/headless.h"
#include "agent/iceblox/replay.h"
#include "physics/iceblox/layers.h"
#include "python/native/binding.h"
#include "python/native/notebook.h"
#include "support/strong_id.h"
#include "support/text.h"

namespace skua::python {

namespace {

/// A game is pickled as its setting and its keys, and played again.
struct KeyedGame : iceblox::Game {
  /// The path and the text of a level.
  using LevelFile = std::optional<std::pair<std::string, std::string>>;
  /// With the name of the rules, the stage and the seed.
  using Setting = std::tuple<LevelFile, std::string, int, std::uint64_t>;

  static iceblox::Game start(const Setting& from) {
    const auto& [file, rules, stage, seed] = from;
    const std::vector<std::string> names{"paper", "applet"};
    const iceblox::Rules& chosen =
        place_among(rules, names) == 0 ? iceblox::kPaperRules : iceblox::kAppletRules;
    if (stage < 1) throw Error("the stages count from 1");
    return {file ? iceblox::read_level(*make_source(file->first, file->second))
                 : iceblox::random_level(chosen, stage, seed),
            chosen, stage, seed};
  }

  static Setting setting_of(const std::optional<Path>& level, std::string_view rules, int stage,
                            std::uint64_t seed) {
    LevelFile file;
    if (level) file.emplace(level->string(), load_source(*level)->text);
    return Setting(file, rules, stage, seed);
  }

  static std::string page_of(const iceblox::Round& played, const Setting& from) {
    const auto& [file, rules, stage, seed] = from;
    return iceblox::replay_page({played}, file ? file->first : "", seed);
  }

  explicit KeyedGame(const Setting& from) : iceblox::Game(start(from)), setting(from) {}

  void press(std::size_t key) {
    if (is_over()) throw Error("the game is over");
    pressed.push_back(key);
    tick(static_cast<iceblox::Key>(key));
    while (!is_over() && !situation().takes_keys()) tick(iceblox::Key::none);
  }

  iceblox::Round round() const {
    iceblox::Round played{start(setting), std::get<int>(setting)};
    iceblox::Game again = played.start;
    for (auto key = pressed.begin(); again.situation().tick < situation().tick;) {
      played.ticks.push_back(
          {again.situation().takes_keys() ? static_cast<iceblox::Key>(*key++) : iceblox::Key::none});
      again.tick(played.ticks.back().key);
    }
    return played;
  }

  Setting setting;
  std::vector<std::size_t> pressed;
};

struct PlayedLevel : iceblox::Outcome {
  std::optional<std::string> replay{};
};

PlayedLevel play_iceblox(const std::optional<Path>& level, std::string_view rules, int stage,
                         std::uint64_t seed, bool replay) {
  const KeyedGame::Setting setting = KeyedGame::setting_of(level, rules, stage, seed);
  return without_gil([&] {
    PlayedLevel played{iceblox::play_headless(KeyedGame::start(setting), stage)};
    if (replay) played.replay = KeyedGame::page_of(played.round, setting);
    return played;
  });
}

void bind_played_level(nb::module_& module) {
  using iceblox::Loss;
  nb::class_<Loss>(module, "Loss", "A life that was lost.")
      .def_ro("tick", &Loss::tick)
      .def_prop_ro("cell", [](const Loss& loss) { return std::pair(loss.cell.x, loss.cell.y); })
      .def_prop_ro("cause", [](const Loss& loss) { return iceblox::kCauseNames[index(loss.cause)]; })
      .def_prop_ro("reason", &iceblox::explain, "The cause in a sentence, and the last safe choice.")
      .def("__repr__", [](const Loss& loss) {
        return fmt::format("<Loss at tick {}: {}>", loss.tick, iceblox::kCauseNames[index(loss.cause)]);
      });
  nb::class_<PlayedLevel>(module, "Outcome",
                          "A level as the planner played it. A notebook shows its replay, if it has one.")
      .def_prop_ro("won", [](const PlayedLevel& played) { return played.end.is_won(); })
      .def_prop_ro("ticks", [](const PlayedLevel& played) { return played.end.situation().tick; })
      .def_prop_ro("score", [](const PlayedLevel& played) { return played.end.situation().score; })
      .def_prop_ro("coins", [](const PlayedLevel& played) { return played.end.situation().coins; })
      .def_prop_ro("lives_lost", [](const PlayedLevel& played) { return played.end.situation().lives_lost; })
      .def_prop_ro("losses", [](const PlayedLevel& played) { return played.losses; })
      .def_prop_ro("plans", [](const PlayedLevel& played) { return played.tally.plans; })
      .def_ro("replay", &PlayedLevel::replay, "With `replay=True`, a whole HTML page.")
      .def("_repr_html_", [](const PlayedLevel& played) { return in_frame(played.replay); })
      .def("__repr__", [](const PlayedLevel& played) {
        return fmt::format("<Outcome {}, with a score of {}>", played.end.is_won() ? "won" : "lost",
                           played.end.situation().score);
      });
  module.def(
      "play", play_iceblox, "level"_a = nb::none(), nb::kw_only(), "rules"_a = "paper", "stage"_a = 1,
      "seed"_a = 0, "replay"_a = false,
      "Lets the planner play a level file, or else a random level, as `skua iceblox play --headless` does.");
}

}  // namespace

void bind_iceblox(nb::module_& module) {
  using Game = KeyedGame;
  static const std::vector<std::string> keys{"up", "down", "left", "right", "push", "none"};
  module.attr("KEYS") = nb::tuple(nb::cast(keys));
  module.attr("LAYERS") =
      nb::tuple(nb::cast(std::vector(iceblox::kLayerNames.begin(), iceblox::kLayerNames.end())));
  bind_played_level(module);
  nb::class_<Game> type(module, "Game", "One level of Iceblox. The same seed and keys give the same game.");
  type.def(
          "__init__",
          [](Game* self, const std::optional<Path>& level, std::string_view rules, int stage,
             std::uint64_t seed) { new (self) Game(Game::setting_of(level, rules, stage, seed)); },
          "level"_a = nb::none(), nb::kw_only(), "rules"_a = "paper", "stage"_a = 1, "seed"_a = 0,
          "From a level file, or else a random level.")
      .def(
          "press", [](Game& game, std::string_view key) { game.press(place_among(key, keys)); }, "key"_a,
          "Presses one of KEYS, and lets the game run until the penguin can act again.")
      .def(
          "layers",
          [](const Game& game) {
            const Cell size = game.situation().board.size();
            return array_of<std::uint8_t>(draw_layers(game.situation()),
                                          {iceblox::kLayerNames.size(), static_cast<std::size_t>(size.y),
                                           static_cast<std::size_t>(size.x)});
          },
          "A grid of counts for each of LAYERS.")
      .def(
          "replay", [](const Game& game) { return Game::page_of(game.round(), game.setting); },
          "The game so far, as a whole HTML page that plays it back.")
      .def_prop_ro(
          "losses", [](const Game& game) { return losses_in(game.round()); }, "Why each life was lost.")
      .def("__getstate__", [](const Game& game) { return std::pair(game.setting, game.pressed); })
      .def("__setstate__",
           [](Game& game, const std::pair<Game::Setting, std::vector<std::size_t>>& state) {
             Game played(state.first);
             for (const std::size_t key : state.second) played.press(key);
             new (&game) Game(std::move(played));
           })
      .def_prop_ro("won", &Game::is_won)
      .def_prop_ro("over", &Game::is_over)
      .def_prop_ro(
          "ticks", [](const Game& game) { return game.situation().tick; }, "Tenths of a second.")
      .def_prop_ro("score", [](const Game& game) { return game.situation().score; })
      .def_prop_ro("coins", [](const Game& game) { return game.situation().coins; })
      .def_prop_ro("lives_lost", [](const Game& game) { return game.situation().lives_lost; });
  add_copying(type);
}

}  // namespace skua::python
