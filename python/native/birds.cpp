// Angry Birds: levels, a game to step through, and agents.

#include <fmt/format.h>

#include "agent/birds/agents.h"
#include "agent/birds/aiming.h"
#include "agent/birds/ignored_options.h"
#include "agent/birds/replay.h"
#include "physics/birds/generator/shift.h"
#include "physics/birds/mending.h"
#include "physics/birds/view/channels.h"
#include "physics/birds/view/drawing.h"
#include "python/native/binding.h"
#include "python/native/notebook.h"
#include "support/files.h"
#include "support/text.h"

namespace skua::python {
namespace {

using Factors = std::map<std::string, double>;
using Formulas = std::map<std::string, std::string>;
using Pair = std::pair<double, double>;

struct NamedLevel {
  birds::Level level;
  std::string name;
};

/// What `set` and `mend` change in the rules. A player is told of these.
using Amendments = std::pair<Factors, std::vector<std::string>>;

/// The rules that a player is told, and those by which the game runs.
struct RuleSets {
  RuleSets(const birds::Level& level, const std::optional<std::string>& name, const Factors& factors,
           const Formulas& force, const Amendments& amendments)
      : told(name ? &birds::rules_named(*name) : &birds::infer_rules(level)), amended(*told) {
    for (const auto& [setting, value] : amendments.first) amended.set(setting, value);
    for (const std::string& quirk : amendments.second) birds::mend(amended.quirks, quirk);
    birds::Perturbation perturbation;
    for (const auto& [factor, value] : factors) perturbation.set(factor, value);
    for (const auto& [part, formula] : force) perturbation.add_force(part, formula);
    real = std::make_shared<birds::Rules>(birds::perturbed(amended, perturbation));
  }

  const birds::Rules* told;
  birds::Rules amended;
  std::shared_ptr<const birds::Rules> real;
};

/// A scene, with what a player needs to aim in it and to draw it.
struct Sight {
  birds::Scene scene;
  const birds::Rules* rules;
  birds::Camera camera;

  birds::Camera camera_of(int width_px) const {
    constexpr int kWidestPx = 4096;
    if (width_px < 4 || width_px > kWidestPx)
      throw Error(fmt::format("a picture must be from 4 to {} pixels wide", kWidestPx));
    birds::Camera scaled = camera;
    scaled.width_px = width_px;
    scaled.height_px = width_px * 3 / 4;
    return scaled;
  }
};

/// A game is pickled as its setting and its shots, and played again.
struct Attempt {
  using Setting = std::tuple<NamedLevel, std::optional<std::string>, Factors, Formulas, Amendments>;

  Attempt(const NamedLevel& named, const std::optional<std::string>& rules_name, const Factors& factors,
          const Formulas& force, const Amendments& amendments)
      : setting(std::make_shared<const Setting>(named, rules_name, factors, force, amendments)),
        rules(named.level, rules_name, factors, force, amendments),
        camera(named.level.camera.value_or(birds::Camera{})),
        game(named.level, *rules.real) {}

  std::shared_ptr<const Setting> setting;
  RuleSets rules;
  birds::Camera camera;
  birds::Game game;
  std::vector<birds::Shot> shots;
};

struct Record {
  birds::Outcome outcome;
  std::optional<std::string> replay;
  std::string learnt;
};

/// Lets an object with a method `decide`, and perhaps `begin_level` and `review`, play.
class PythonAgent final : public birds::Agent {
 public:
  PythonAgent(nb::handle player, const birds::Rules* rules, const birds::Camera& camera)
      : player_(player), rules_(rules), camera_(camera), learns_(nb::hasattr(player, "review")) {
    if (!nb::hasattr(player, "decide"))
      throw nb::type_error("an agent is a name, or an object with a method decide(scene)");
  }

  birds::Decision decide(const birds::Scene& scene, const std::stop_token& /*stop*/) override {
    const nb::gil_scoped_acquire gil;
    const nb::object shot = player_.attr("decide")(Sight{scene, rules_, camera_});
    if (!nb::isinstance<birds::Shot>(shot)) throw nb::type_error("decide(scene) must return a Shot");
    return {nb::cast<birds::Shot>(shot)};
  }

  bool learns() const override { return learns_; }

  void begin_level() override {
    const nb::gil_scoped_acquire gil;
    if (nb::hasattr(player_, "begin_level")) player_.attr("begin_level")();
  }

  std::string review(const birds::Aftermath& seen, const std::stop_token& /*stop*/) override {
    const nb::gil_scoped_acquire gil;
    player_.attr("review")(Sight{seen.before, rules_, camera_}, birds::Shot(seen.shot), points_of(seen.dots),
                           Sight{seen.after, rules_, camera_});
    return "";
  }

  static Array<double> points_of(const std::vector<birds::Point>& points) {
    return array_of<double>(points, {points.size(), 2});
  }

 private:
  nb::handle player_;
  const birds::Rules* rules_;
  birds::Camera camera_;
  bool learns_;
};

birds::Observation observation_named(std::string_view name) {
  const std::vector<std::string> names(birds::kObservationNames.begin(), birds::kObservationNames.end());
  return static_cast<birds::Observation>(place_among(name, names));
}

NamedLevel level_in(const SourcePtr& source) {
  return {birds::read_level(*source), Path(source->path).filename()};
}

void bind_level(nb::module_& module) {
  const auto draw = [](const NamedLevel& named) {
    return birds::draw_world(birds::Game(named.level, birds::infer_rules(named.level)).world());
  };
  nb::class_<NamedLevel>(module, "Level", "A Science Birds level. A notebook shows its picture.")
      .def_static(
          "from_file", [](const Path& path) { return level_in(load_source(path)); }, "path"_a)
      .def_static(
          "from_text",
          [](std::string_view text, const std::string& name) { return level_in(make_source(name, text)); },
          "text"_a, "name"_a = "the level")
      .def_ro("name", &NamedLevel::name)
      .def_prop_ro(
          "rules", [](const NamedLevel& named) { return birds::infer_rules(named.level).name; },
          "The rule set that it was made for.")
      .def_prop_ro(
          "object_count",
          [](const NamedLevel& named) { return 1 + named.level.birds.size() + named.level.objects.size(); },
          "With the birds and the slingshot.")
      .def(
          "shifted",
          [](const NamedLevel& named, std::uint64_t seed, Pair x, Pair y) {
            constexpr double kFarthestU = 100;
            if (!std::ranges::all_of(std::array{x.first, x.second, y.first, y.second},
                                     [](double u) { return std::abs(u) <= kFarthestU; }))
              throw Error(fmt::format("a shift must be within {} units", kFarthestU));
            Random random(seed);
            return NamedLevel{
                birds::shifted_copy(
                    named.level, birds::infer_rules(named.level),
                    {{{x.first, y.first}, {x.second, y.second}}, birds::needs_ceiling(named.level)}, random),
                named.name};
          },
          "seed"_a, nb::kw_only(), "x"_a = Pair(-1, 1), "y"_a = Pair(0, 0.5),
          "A task from this template: moved at random within the ranges, with a few loose blocks added.")
      .def("to_xml", [](const NamedLevel& named) { return birds::write_level(named.level); })
      .def("to_svg", draw)
      .def("_repr_svg_", draw)
      .def("__getstate__",
           [](const NamedLevel& named) { return std::pair(birds::write_level(named.level), named.name); })
      .def("__setstate__",
           [](NamedLevel& named, const std::pair<std::string, std::string>& state) {
             new (&named) NamedLevel(level_in(make_source(state.second, state.first)));
           })
      .def("__repr__", [](const NamedLevel& named) { return fmt::format("<Level {}>", named.name); });
  module.def(
      "find_levels",
      [](const Path& path) {
        const std::vector<std::string> files = find_files({path}, ".xml");
        return std::vector<Path>(files.begin(), files.end());
      },
      "path"_a, "The file itself, or the level files under a folder, with level-2 before level-10.");

  nb::class_<birds::Shot>(module, "Shot")
      .def(
          "__init__",
          [](birds::Shot* shot, double angle, std::optional<double> tap, double power) {
            if (!(std::abs(angle) <= 360 && power >= 0 && power <= 1 && tap.value_or(0) >= 0))
              throw Error(
                  "a shot needs an angle from -360 to 360, a power from 0 to 1, and a tap that is not "
                  "negative");
            new (shot) birds::Shot{angle, tap, power};
          },
          "angle"_a, "tap"_a = nb::none(), "power"_a = 1.0,
          "Degrees above the horizontal, seconds from release to the tap, and the share of a full pull.")
      .def_ro("angle", &birds::Shot::angle_deg)
      .def_ro("tap", &birds::Shot::tap_s)
      .def_ro("power", &birds::Shot::power)
      .def("__reduce__",
           [](const birds::Shot& shot) {
             return nb::make_tuple(nb::type<birds::Shot>(),
                                   nb::make_tuple(shot.angle_deg, shot.tap_s, shot.power));
           })
      .def("__repr__", [](const birds::Shot& shot) {
        return fmt::format("Shot({}, {}, {})", shot.angle_deg,
                           shot.tap_s ? plain_decimal(*shot.tap_s) : "None", shot.power);
      });
}

void bind_scene(nb::module_& module) {
  module.attr("CHANNELS") =
      nb::tuple(nb::cast(std::vector(birds::kChannelNames.begin(), birds::kChannelNames.end())));
  nb::class_<birds::SceneObject>(module, "SceneObject")
      .def_prop_ro(
          "id", [](const birds::SceneObject& object) { return index(object.id); },
          "The same throughout one attempt at a level.")
      .def_prop_ro(
          "label", [](const birds::SceneObject& object) { return object.type.label(); },
          "As the real game labels it, such as 'wood_rect_fat'.")
      .def_prop_ro(
          "outline", [](const birds::SceneObject& object) { return PythonAgent::points_of(object.outline); },
          nb::rv_policy::automatic, "Its corners, in world units with y up.")
      .def_prop_ro("centre",
                   [](const birds::SceneObject& object) {
                     const birds::Point centre = birds::bounds_of(object.outline).centre();
                     return Pair(centre.x, centre.y);
                   })
      .def("__repr__", [](const birds::SceneObject& object) {
        return fmt::format("<SceneObject {}>", object.type.label());
      });
  const auto all = [](birds::Category category) {
    return [category](const Sight& sight) { return sight.scene.all(category); };
  };
  nb::class_<Sight>(module, "Scene",
                    "All that a player sees: labelled outlines, but no velocities and no remaining life.")
      .def_prop_ro("objects", [](const Sight& sight) { return sight.scene.objects; })
      .def_prop_ro("pigs", all(birds::Category::pig))
      .def_prop_ro("blocks", all(birds::Category::block))
      .def_prop_ro(
          "birds",
          [](const Sight& sight) {
            std::vector<std::string_view> colours;
            for (const birds::BirdKind bird : birds::bird_queue(sight.scene))
              colours.push_back(colour_of(bird));
            return colours;
          },
          "Their colours, in the order in which they will be shot.")
      .def(
          "shots_through",
          [](const Sight& sight, Pair point) {
            if (sight.scene.all(birds::Category::bird).empty()) return std::vector<birds::Shot>();
            return birds::Ballistics(sight.scene, *sight.rules).shots_through({point.first, point.second});
          },
          "point"_a,
          "The low and the high shot through a point, as far as they exist, by the rules without any "
          "perturbation.")
      .def(
          "table",
          [](const Sight& sight, std::uint16_t rows) {
            return array_of<float>(birds::list_objects(sight.scene, sight.camera, rows),
                                   {rows, birds::kObjectColumns});
          },
          "rows"_a,
          "A row for each object: 1 + its channel, x, y, width and height, as shares of the screen's width. "
          "Spare rows are 0.")
      .def(
          "channels",
          [](const Sight& sight, int width) {
            const birds::Camera camera = sight.camera_of(width);
            return array_of<std::uint8_t>(
                birds::draw_channels(sight.scene, camera),
                {birds::kChannelNames.size(), static_cast<std::size_t>(camera.height_px),
                 static_cast<std::size_t>(width)});
          },
          "width"_a = 160, "Phy-Q's symbolic observation: a picture of 0 and 1 for each of CHANNELS.")
      .def(
          "pixels",
          [](const Sight& sight, int width) {
            const birds::Camera camera = sight.camera_of(width);
            return array_of<std::uint8_t>(
                birds::draw_screenshot(sight.scene, camera),
                {static_cast<std::size_t>(camera.height_px), static_cast<std::size_t>(width), 3});
          },
          "width"_a = 640, "A screenshot in RGB.");
}

void bind_attempt(nb::module_& module) {
  nb::class_<Attempt> type(
      module, "Game",
      "One attempt at a level, a shot at a time. A copy costs less than a new game, which must settle.");
  type.def(
          "__init__",
          [](Attempt* self, const NamedLevel& named, const std::optional<std::string>& rules,
             const Factors& perturb, const Formulas& force, const Factors& set,
             const std::vector<std::string>& mend) {
            without_gil([&] { new (self) Attempt(named, rules, perturb, force, {set, mend}); });
          },
          "level"_a, nb::kw_only(), "rules"_a = nb::none(), "perturb"_a = Factors(), "force"_a = Formulas(),
          "set"_a = Factors(), "mend"_a = std::vector<std::string>())
      .def(
          "shoot",
          [](Attempt& attempt, const birds::Shot& shot) {
            if (attempt.game.is_over()) throw Error("the game is over");
            // Another Python thread may look at the game meanwhile, so the shot is played on a copy.
            birds::Game next = attempt.game;
            without_gil([&] { next.shoot(shot); });
            attempt.game = std::move(next);
            attempt.shots.push_back(shot);
          },
          "shot"_a, "Plays the shot out, until everything rests.")
      .def(
          "scene",
          [](const Attempt& attempt, std::string_view observe, std::uint64_t seed) {
            Random noise(seed);
            return Sight{birds::observe(attempt.game.world().scene(), attempt.camera,
                                        observation_named(observe), noise),
                         attempt.rules.told, attempt.camera};
          },
          "observe"_a = "exact", "seed"_a = 0, "With true outlines, whole 'pixels', or 'noisy' ones.")
      .def_prop_ro("won", [](const Attempt& attempt) { return attempt.game.is_won(); })
      .def_prop_ro("over", [](const Attempt& attempt) { return attempt.game.is_over(); })
      .def_prop_ro("score", [](const Attempt& attempt) { return attempt.game.score(); })
      .def_prop_ro("pigs_left", [](const Attempt& attempt) { return attempt.game.world().pigs_left(); })
      .def_prop_ro("birds_left", [](const Attempt& attempt) { return attempt.game.world().birds_left(); })
      .def("__getstate__", [](const Attempt& attempt) { return std::pair(*attempt.setting, attempt.shots); })
      .def("__setstate__",
           [](Attempt& attempt, const std::pair<nb::tuple, std::vector<birds::Shot>>& state) {
             // A game that 0.2.0 has stored ends before the forces and the amendments.
             const nb::object lacking = nb::cast(std::tuple<Formulas, Amendments>());
             auto played = std::make_from_tuple<Attempt>(nb::cast<Attempt::Setting>(
                 state.first.size() == 3 ? state.first + lacking : nb::object(state.first)));
             played.shots = state.second;
             without_gil([&] {
               for (const birds::Shot& shot : played.shots) played.game.shoot(shot);
             });
             new (&attempt) Attempt(std::move(played));
           })
      .def("_repr_svg_", [](const Attempt& attempt) { return birds::draw_world(attempt.game.world()); });
  add_copying(type);
}

Record play_level(const NamedLevel& named, const nb::object& agent, const std::optional<std::string>& rules,
                  const Factors& perturb, const Formulas& force, std::string_view observe, std::uint64_t seed,
                  std::optional<std::size_t> rehearsals, unsigned threads, bool replay, std::size_t looks,
                  const Factors& set, const std::vector<std::string>& mend) {
  const RuleSets sets(named.level, rules, perturb, force, {set, mend});
  const bool is_ours = nb::isinstance<nb::str>(agent);
  const auto player_name = nb::cast<std::string>(is_ours ? agent : agent.type().attr("__name__"));
  const std::unique_ptr<birds::Agent> player =
      is_ours ? birds::make_agent(player_name, sets.amended,
                                  {.seed = seed, .threads = threads, .rehearsals = rehearsals})
              : std::make_unique<PythonAgent>(agent, sets.told, named.level.camera.value_or(birds::Camera{}));
  for (const auto& [keyword, is_given] :
       {std::pair{"rehearsals", rehearsals.has_value()}, {"threads", threads > 0}}) {
    if (is_given && birds::ignores(is_ours ? player_name : birds::kClient, fmt::format("--{}", keyword)))
      nb::module_::import_("warnings")
          .attr("warn")(fmt::format("the {} agent ignores {}", player_name, keyword));
  }
  birds::Replay film;
  birds::PlayOptions options{.on_turn = [](const birds::Turn& /*turn*/) { check_signals(); },
                             .observation = observation_named(observe),
                             .seed = seed,
                             .looks = looks};
  if (replay) options.spectator = [&](const birds::Game& game) { film.watch(game); };
  return without_gil([&] {
    Record record{birds::play(named.level, *sets.real, *player, options), std::nullopt, player->learnt()};
    if (replay)
      record.replay =
          film.page(named.name, fmt::format("Played by the {} agent", player_name), record.outcome);
    return record;
  });
}

}  // namespace

void bind_birds(nb::module_& module) {
  bind_level(module);
  bind_scene(module);
  bind_attempt(module);
  module.attr("AGENTS") = nb::tuple(nb::cast(birds::agent_names()));
  nb::class_<Record>(
      module, "Outcome",
      "A level as it was played in skua's simulator. A notebook shows its replay, if it has one.")
      .def_prop_ro("won", [](const Record& record) { return record.outcome.won; })
      .def_prop_ro("score", [](const Record& record) { return record.outcome.score; })
      .def_prop_ro("pigs_left", [](const Record& record) { return record.outcome.pigs_left; })
      .def_prop_ro("shots",
                   [](const Record& record) {
                     std::vector<birds::Shot> shots;
                     for (const birds::Turn& turn : record.outcome.turns) shots.push_back(turn.decision.shot);
                     return shots;
                   })
      .def_ro("learnt", &Record::learnt,
              "The text of the domain as skua or sampler has repaired it, and empty for other agents.")
      .def_ro("replay", &Record::replay, "With `replay=True`, a whole HTML page.")
      .def("_repr_html_", [](const Record& record) { return in_frame(record.replay); })
      .def("__repr__", [](const Record& record) {
        return fmt::format("<Outcome {}, with a score of {}>", record.outcome.won ? "won" : "lost",
                           record.outcome.score);
      });
  module.def("play", play_level, "level"_a, "agent"_a = "skua", nb::kw_only(), "rules"_a = nb::none(),
             "perturb"_a = Factors(), "force"_a = Formulas(), "observe"_a = "exact", "seed"_a = 0,
             "rehearsals"_a = nb::none(), "threads"_a = 0, "replay"_a = false, "looks"_a = 1,
             "set"_a = Factors(), "mend"_a = std::vector<std::string>(),
             R"(Lets an agent play a level. The keywords are the flags of `skua birds play`.

`agent` is one of AGENTS, or an object whose `decide(scene)` returns a Shot. It may also have `begin_level()`, and
`review(before, shot, dots, after)`, which gets the scenes around each shot and the dots of its flight.)");
}

}  // namespace skua::python
