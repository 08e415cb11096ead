#include "physics/iceblox/layers.h"
#include "python/native/binding.h"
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

  explicit KeyedGame(const Setting& from) : iceblox::Game(start(from)), setting(from) {}

  void press(std::size_t key) {
    if (is_over()) throw Error("the game is over");
    pressed.push_back(key);
    tick(static_cast<iceblox::Key>(key));
    while (!is_over() && !situation().takes_keys()) tick(iceblox::Key::none);
  }

  Setting setting;
  std::vector<std::size_t> pressed;
};

}  // namespace

void bind_iceblox(nb::module_& module) {
  using Game = KeyedGame;
  static const std::vector<std::string> keys{"up", "down", "left", "right", "push", "none"};
  module.attr("KEYS") = nb::tuple(nb::cast(keys));
  module.attr("LAYERS") =
      nb::tuple(nb::cast(std::vector(iceblox::kLayerNames.begin(), iceblox::kLayerNames.end())));
  nb::class_<Game> type(module, "Game", "One level of Iceblox. The same seed and keys give the same game.");
  type.def(
          "__init__",
          [](Game* self, const std::optional<Path>& level, std::string_view rules, int stage,
             std::uint64_t seed) {
            Game::LevelFile file;
            if (level) file.emplace(level->string(), load_source(*level)->text);
            new (self) Game(Game::Setting(file, rules, stage, seed));
          },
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
