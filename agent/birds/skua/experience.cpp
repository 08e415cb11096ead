#include "agent/birds/skua/experience.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "agent/birds/skua/wounds.h"
#include "agent/birds/survey.h"

namespace skua::birds {
namespace {

constexpr std::size_t kMostEpisodes = 32;
// Two shots are alike within so much across the path, in velocity, and in the place of the tap.
constexpr double kAlikeAcrossU = 0.16;
constexpr double kAlikeSpeedUPerS = 1.8;
constexpr double kAlikeTapXU = 0.7;
/// A scene that has shifted by less may be the same one, seen with other noise.
constexpr double kMovedU = 0.25;
// In a game, the weight of a shot that changed nothing, and of one that only moved blocks.
constexpr double kWeightOfNothing = 3;
constexpr double kWeightOfNoKill = 0.3;
/// The last shot of a lost game has surely failed. An earlier one may have been good.
constexpr double kWeightOfEarlierShot = 0.5;
/// Most losses are near misses of the right shot, so one in a shifted level says little against it.
constexpr double kWeightOfLossElsewhere = 0.25;

Arrival arrival_of(const Shot& shot, const Scene& scene, const Rules& rules) {
  constexpr double kSampleS = 0.02;
  const Survey survey(scene, rules, 0);
  const Ballistics& ballistics = survey.ballistics;
  const std::vector<Survey::Encounter> met = survey.along(shot, rules.bird_radius_u(bird_queue(scene).at(0)));
  double time_s = met.empty() ? kSampleS : met.front().time_s;
  while (met.empty() && ballistics.position(shot, time_s).y > survey.ground_y) time_s += kSampleS;
  time_s = shot.tap_s.value_or(time_s);
  return {ballistics.position(shot, time_s), ballistics.velocity(shot, time_s), shot.tap_s.has_value()};
}

/// How surely a shot came to nothing.
double futility_of(const Aftermath& aftermath) {
  double futility = kWeightOfNothing;
  for (const SceneObject& object : aftermath.before.objects) {
    if (!object.type.can_move() || object.type.category >= Category::bird) continue;
    const bool is_still = stays(object, aftermath.after);
    if (object.type.category == Category::pig && !is_still) return 0;
    if (!is_still || (object.type.category == Category::pig && may_be_wounded(object, aftermath)))
      futility = kWeightOfNoKill;
  }
  return futility;
}

Json rounded_pair(Point point) {
  return {std::round(point.x * 100) / 100, std::round(point.y * 100) / 100};
}

Point point_from(const Json& pair) {
  return {pair.at(0).get<double>(), pair.at(1).get<double>()};
}

}  // namespace

double Recollection::revise(const Shot& shot, double estimate, double of_win, double trust) const {
  double sum = trust * estimate;
  double weights = trust;
  for (const auto& [arrival, has_won, weight] : precedents_) {
    if (shot.tap_s.has_value() != arrival.is_tapped) continue;
    const double time_s = ballistics_.time_to(shot, arrival.place.x);
    const Point velocity = ballistics_.velocity(shot, time_s);
    const double across_u =
        (ballistics_.position(shot, time_s) - arrival.place).cross(velocity) / velocity.length();
    const double late_u = (shot.tap_s.value_or(time_s) - time_s) * velocity.x;
    const double likeness =
        std::exp(-(std::pow(across_u / kAlikeAcrossU, 2) + std::pow(late_u / kAlikeTapXU, 2) +
                   std::pow((velocity - arrival.velocity).length() / kAlikeSpeedUPerS, 2)) /
                 2);
    if (!(likeness > 0)) continue;
    sum += has_won ? weight * likeness * std::max(estimate, of_win) : 0;
    weights += weight * likeness;
  }
  return sum / weights;
}

Experience::Experience(const Json& stored) {
  for (const Json& each : stored) {
    Episode episode{
        {},
        each.at("birds").get<std::vector<BirdKind>>(),
        {point_from(each.at("place")), point_from(each.at("velocity")), each.at("tapped").get<bool>()},
        each.at("won").get<bool>(),
        std::clamp(each.at("weight").get<double>(), 0.0, kWeightOfNothing)};
    for (const auto& [key, things] :
         {std::pair{"pigs", &episode.layout.pigs}, {"others", &episode.layout.others}}) {
      for (const Json& thing : each.at(key))
        things->push_back({thing.at(0).get<std::string>(), point_from(thing.at(1))});
    }
    past_.push_back(std::move(episode));
  }
}

Json Experience::to_json() const {
  const auto things = [](const std::vector<Layout::Thing>& all) {
    Json list = Json::array();
    for (const auto& [label, place] : all) list.push_back(Json::array({label, rounded_pair(place)}));
    return list;
  };
  Json stored = Json::array();
  for (const Episode& each : past_)
    stored.push_back({{"pigs", things(each.layout.pigs)},
                      {"others", things(each.layout.others)},
                      {"birds", each.birds},
                      {"place", rounded_pair(each.arrival.place)},
                      {"velocity", rounded_pair(each.arrival.velocity)},
                      {"tapped", each.arrival.is_tapped},
                      {"won", each.has_won},
                      {"weight", each.weight}});
  return stored;
}

void Experience::note_shot(const Scene& scene, const Rules& rules, const Shot& shot,
                           const Aftermath* aftermath) {
  game_.push_back({layout_of(scene), bird_queue(scene), arrival_of(shot, scene, rules), false,
                   aftermath != nullptr ? futility_of(*aftermath) : 0});
}

void Experience::note_outcome(const Scene& after) {
  const bool is_won = after.all(Category::pig).empty();
  if (!is_won && !bird_queue(after).empty()) return;
  for (Episode& episode : game_) {
    const bool was_idle = episode.weight == kWeightOfNothing;
    episode.has_won = is_won && !was_idle;
    episode.weight = is_won || was_idle || &episode == &game_.back() ? 1 : kWeightOfEarlierShot;
    past_.push_back(std::move(episode));
  }
  game_.clear();
  past_.erase(past_.begin(),
              past_.end() - static_cast<std::ptrdiff_t>(std::min(past_.size(), kMostEpisodes)));
}

Recollection Experience::recall(const Scene& scene, const Rules& rules) const {
  const Layout layout = layout_of(scene);
  const std::vector<BirdKind> birds = bird_queue(scene);
  std::vector<Recollection::Precedent> precedents;
  const auto add = [&](const Episode& episode) {
    const std::optional<Resemblance> found = resemblance(episode.layout, layout);
    if (!found) return;
    Arrival arrival = episode.arrival;
    arrival.place = arrival.place + found->shift;
    const bool is_elsewhere = found->shift.length() > kMovedU;
    precedents.push_back(
        {arrival, episode.has_won,
         (is_elsewhere && !episode.has_won ? kWeightOfLossElsewhere : 1) * episode.weight * found->share});
  };
  for (const Episode& episode : game_) {
    if (episode.birds.front() == birds.at(0)) add(episode);
  }
  for (const Episode& episode : past_) {
    if (episode.birds == birds) add(episode);
  }
  return {{scene, rules}, std::move(precedents)};
}

}  // namespace skua::birds
