#include "physics/iceblox/layers.h"
#include "python/native/binding.h"
#include "support/text.h"

namespace skua::python {

void bind_iceblox(nb::module_& module) {
  using iceblox::Game;
  static const std::vector<std::string> keys{"up", "down", "left", "right", "push", "none"};
  module.attr("KEYS") = nb::tuple(nb::cast(keys));
  module.attr("LAYERS") =
      nb::tuple(nb::cast(std::vector(iceblox::kLayerNames.begin(), iceblox::kLayerNames.end())));
  nb::class_<Game> type(module, "Game", "One level of Iceblox. The same seed and keys give the same game.");
  type.def(
          "__init__",
          [](Game* self, const std::optional<Path>& level, std::string_view rules, int stage,
             std::uint64_t seed) {
            const std::vector<std::string> names{"paper", "applet"};
            const iceblox::Rules& chosen =
                place_among(rules, names) == 0 ? iceblox::kPaperRules : iceblox::kAppletRules;
            if (stage < 1) throw Error("the stages count from 1");
            new (self) Game(level ? iceblox::read_level(*load_source(*level))
                                  : iceblox::random_level(chosen, stage, seed),
                            chosen, stage, seed);
          },
          "level"_a = nb::none(), nb::kw_only(), "rules"_a = "paper", "stage"_a = 1, "seed"_a = 0,
          "From a level file, or else a random level.")
      .def(
          "press",
          [](Game& game, std::string_view key) {
            const auto pressed = static_cast<iceblox::Key>(place_among(key, keys));
            if (game.is_over()) throw Error("the game is over");
            game.tick(pressed);
            while (!game.is_over() && !game.situation().takes_keys()) game.tick(iceblox::Key::none);
          },
          "key"_a, "Presses one of KEYS, and lets the game run until the penguin can act again.")
      .def(
          "layers",
          [](const Game& game) {
            const Cell size = game.situation().board.size();
            return array_of<std::uint8_t>(draw_layers(game.situation()),
                                          {iceblox::kLayerNames.size(), static_cast<std::size_t>(size.y),
                                           static_cast<std::size_t>(size.x)});
          },
          "A grid of counts for each of LAYERS.")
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
