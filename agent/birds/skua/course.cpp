#include "agent/birds/skua/course.h"

#include <algorithm>

#include "agent/birds/skua/model.h"

namespace skua::birds {
namespace {

/// A function from a name and arguments to the id, if the ground task has that variable.
template <class Id, class Variable>
auto finder_in(const IdVector<Id, Variable>& instances) {
  std::map<ground::Instance, Id> ids;
  for (const Id id : instances.ids()) ids.emplace(instances[id], id);
  return [ids = std::move(ids)](const char* name, const pddl::Binding& arguments = {}) {
    const auto found = ids.find({name, arguments});
    return found == ids.end() ? std::nullopt : std::optional(found->second);
  };
}

}  // namespace

CourseReader::CourseReader(const pddl::Task& task, const ground::Task& ground, const Survey& survey)
    : survey_(survey), parts_(survey.items.size()) {
  const auto fluent = finder_in(ground.fluents);
  const auto fact = finder_in(ground.facts);
  place_ = {fluent("x"), fluent("y")};
  velocity_ = {fluent("vx"), fluent("vy")};
  normal_ = {fluent("nx"), fluent("ny")};
  blast_ = {fluent("blast-x"), fluent("blast-y")};
  trust_ = fluent("trust");
  mass_ = fluent("mass");
  blast_trust_ = fluent("blast-trust");
  reach_ = fluent("reach");
  harm_ = fluent("harm");
  kill_ = fact("pig-killed");

  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < survey.items.size(); ++i) places[detailed::name_of(survey.items[i])] = i;
  std::map<pddl::ObjectId, std::size_t> items;
  for (const pddl::ObjectId id : task.problem.objects.ids()) {
    const auto place = places.find(task.problem.objects[id].name);
    if (place == places.end()) continue;
    items[id] = place->second;
    parts_[place->second] = {fluent("upset", {id}),      fluent("shove", {id}),
                             fluent("menace", {id}),     fluent("life", {id}),
                             fluent("start-rate", {id}), {fluent("start-vx", {id}), fluent("start-vy", {id})},
                             fact("gone", {id}),         fact("moving", {id})};
  }
  for (const auto& [given, value] : task.problem.values) {
    if (task.domain.functions[given.symbol].name == "life")
      parts_[items.at(given.arguments.at(0).resolve({}))].full_life = value;
  }
  const std::map<std::string_view, Sign> signs{{"take-off", Sign::take_off}, {"blast-spreads", Sign::burst},
                                               {"fall-flat", Sign::topple},  {"strike", Sign::strike},
                                               {"hit-ground", Sign::hit},    {"hit-platform", Sign::hit},
                                               {"hit-loose", Sign::hit}};
  for (const ground::Instance& instance : ground.events) {
    Event& event = events_.emplace_back();
    if (const auto sign = signs.find(instance.name); sign != signs.end()) event.sign = sign->second;
    const std::size_t argument = event.sign == Sign::strike ? 1 : 0;
    if (argument < instance.arguments.size() && items.contains(instance.arguments[argument]))
      event.item = &survey.items[items.at(instance.arguments[argument])];
  }
}

double CourseReader::read(dynamics::StateView state, Fluent fluent) {
  return fluent && !std::isnan(state.value(*fluent)) ? state.value(*fluent) : 0;
}

Point CourseReader::read(dynamics::StateView state, const Pair& pair) {
  return {read(state, pair[0]), read(state, pair[1])};
}

const CourseReader::Part& CourseReader::part_of(const Survey::Item* item) const {
  return parts_[survey_.place_of(item)];
}

void CourseReader::note(ground::EventId event, dynamics::StateView state, Course& course) const {
  const auto [sign, item] = events_[index(event)];
  if (sign == Sign::hit) {
    const Survey::Item* block = course.launches.empty() ? nullptr : course.launches.back().block;
    if (block != nullptr && !(part_of(block).moving && state.holds(*part_of(block).moving))) block = nullptr;
    course.contacts.push_back({item, read(state, place_), read(state, velocity_),
                               item != nullptr ? read(state, normal_) : Point{0, 1}, read(state, trust_),
                               read(state, mass_), block});
  }
  if (sign == Sign::burst)
    course.bursts.push_back({read(state, blast_), read(state, blast_trust_), read(state, reach_)});
  if (item == nullptr) return;
  if (sign == Sign::take_off)
    course.launches.push_back({item, read(state, part_of(item).start_velocity), false});
  if (sign == Sign::topple)
    course.launches.push_back({item, {read(state, part_of(item).start_rate) * item->box.height(), 0}, true});
  if (sign == Sign::strike) course.struck.push_back(item);
}

std::vector<Course::Fate> CourseReader::fates_between(dynamics::StateView before,
                                                      dynamics::StateView after) const {
  /// As in the domain's `release`.
  constexpr double kUpsetOfGone = 0.6;
  std::vector<Course::Fate> fates;
  fates.reserve(parts_.size());
  for (const Part& part : parts_) {
    const double earlier = read(before, part.upset);
    const double upset = read(after, part.upset);
    fates.push_back({earlier < 1 ? (upset - earlier) / (1 - earlier) : 0,
                     read(after, part.shove) - read(before, part.shove), read(after, part.menace),
                     part.life && part.full_life > 0 ? 1 - read(after, part.life) / part.full_life : 0,
                     upset >= kUpsetOfGone || (part.gone && after.holds(*part.gone))});
  }
  return fates;
}

}  // namespace skua::birds
