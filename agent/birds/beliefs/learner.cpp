#include "agent/birds/beliefs/learner.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/birds/aiming.h"
#include "agent/birds/beliefs/flight_beliefs.h"
#include "agent/birds/beliefs/laws.h"
#include "agent/birds/beliefs/learnt_domain.h"
#include "agent/birds/beliefs/looking.h"
#include "agent/birds/beliefs/probe.h"
#include "agent/birds/beliefs/pushes.h"
#include "agent/birds/beliefs/signs.h"
#include "agent/birds/beliefs/weighing.h"

namespace skua::birds {
namespace {

constexpr int kMemoryFormat = 3;
constexpr std::size_t kLooksAveraged = 100;
constexpr double kSureChance = 0.99;

template <class Frames>
Scene steadied_by(const Scene& scene, Frames first, const Frames& last) {
  std::vector<const Scene*> looks;
  for (; first != last && looks.size() < kLooksAveraged; ++first) looks.push_back(&*first);
  return steadied(scene, looks);
}

double sign_misfit(const Signs& seen, const Signs& rehearsed) {
  double sum = 0;
  for (std::size_t i = 0; i < seen.size(); ++i)
    sum += std::log1p(std::pow((seen[i] - rehearsed[i]) / kSignErrors[i], 2));
  return sum;
}

/// What a learnt domain holds becomes the agent's first beliefs, so that it can go on learning.
AgentOptions with_repairs(AgentOptions options, std::shared_ptr<const pddl::Task> domain,
                          const Perturbation& factors) {
  options.domain = std::move(domain);
  if (options.beliefs == Perturbation{}) options.beliefs = factors;
  return options;
}

}  // namespace

Learner::Learner(const Rules& told, const AgentOptions& given)
    : Learner(told, given, read_learnt_domain(given.domain)) {}

Learner::~Learner() = default;

Learner::Learner(const Rules& told, const AgentOptions& given,
                 const std::pair<std::shared_ptr<const pddl::Task>, Repairs>& own)
    : options(with_repairs(given, own.first, own.second.factors)),
      told_(told),
      flights_(std::make_unique<FlightBeliefs>(told, options, own.second.processes)),
      contacts_(options.beliefs),
      is_sure_(options.beliefs != Perturbation{} || theory().laws) {
  if (given.memory.empty()) return;
  try {
    const Json kept = Json::parse(given.memory);
    if (kept.at("format") < 1 || kept.at("format") > kMemoryFormat)
      throw std::invalid_argument("it is in a later format");
    flights_->recall(kept);
    contacts_.recall(kept.at("contacts"));
    is_sure_ = kept.at("sure").get<bool>();
    has_seen_push_ = kept.value("pushed", false);
    noticed_ = kept.at("noticed").get<std::vector<std::string>>();
  } catch (const Json::parse_error&) {
    throw std::invalid_argument(
        "this is not the memory that an agent reported: give the text of the key 'memory' in a game's JSON");
  } catch (const std::exception& error) {
    throw std::invalid_argument(
        fmt::format("this is not the memory that an agent reported: {}", error.what()));
  }
}

void Learner::begin_level() {
  shots_in_level_ = 0;
  last_look_.reset();
}

Decision Learner::decide(const Scene& scene, const std::stop_token& stop) {
  notice(scene);
  Stages stages(last_look_ && last_look_->first == scene ? last_look_->second : scene, told_, theory(),
                contacts_, options.seed, health_in(scene));
  Decision decision = choose(stages, stop);
  if (wants_probe(decision, scene)) {
    decision = {.shot = probing_shot(stages, options.may_pull_partly),
                .attempts = decision.attempts,
                .reason =
                    "With little hope of this level, it looks for a force that it does not "
                    "know of."};
    levels_lost_ = -1;
    has_probed_oddity_ |= has_odd_solid(scene) || has_seen_push_;
  }
  return in_game(std::move(decision), stages.frame());
}

std::unique_ptr<Stages> Learner::stages_of(const Scene& scene) const {
  return std::make_unique<Stages>(scene, told_, theory(), contacts_, options.seed, health_in(scene));
}

Decision Learner::in_game(Decision decision, const Frame& frame) {
  decision.shot = frame.map(decision.shot);
  for (Candidate& candidate : decision.candidates) candidate.shot = frame.map(candidate.shot);
  if (decision.predict_path) {
    decision.predict_path = [frame, predict = std::move(decision.predict_path)] {
      std::vector<Point> path = predict();
      for (Point& point : path) point = frame.map(point);
      return path;
    };
  }
  return decision;
}

// A force that only blocks have met shows in nothing but lost levels, so in a run of levels a last bird with
// poor prospects is spent on an experiment.
bool Learner::wants_probe(const Decision& decision, const Scene& scene) const {
  // To have seen an odd solid, or a push, is not yet to know the law.
  const bool has_riddle = (has_odd_solid(scene) || has_seen_push_) && !theory().laws;
  if ((is_sure_ && !has_riddle) || !has_ended_level_ || bird_queue(scene).size() > 1 ||
      decision.candidates.empty() || decision.candidates.front().trials == 0)
    return false;
  if (has_riddle && !has_probed_oddity_ && levels_lost_ > 0) return true;
  const Candidate& best = decision.candidates.front();
  return levels_lost_ > 1 || (levels_lost_ == 1 && 2 * best.wins <= best.trials) ||
         (levels_lost_ == 0 && best.wins == 0);
}

void Learner::say(const std::string& words) {
  if (!words.empty()) news_ += (news_.empty() ? "" : " ") + words;
}

void Learner::notice(const Scene& scene) {
  const auto note_once = [&](const std::string& words) {
    if (std::ranges::count(noticed_, words) > 0) return;
    noticed_.push_back(words);
    say(words);
    is_sure_ = true;
  };
  for (const SceneObject& object : scene.objects) {
    if (object.type.look != nullptr && !told_kind(object.type, told_))
      note_once(fmt::format("There is an unfamiliar object: {}.", object.type.label()));
  }
  if (shots_in_level_ > 0) return;
  if (faces_left(scene)) note_once("The slingshot is on the other side of the pigs.");
  if (sense_of_gravity(scene) * theory().gravity >= 0) return;
  flights_->turn_gravity_over();
  note_once(theory().gravity < 0 ? "Things hang under the platforms, so gravity is taken to point up."
                                 : "Things stand on the platforms again.");
}

std::string Learner::review(const Aftermath& aftermath, const std::stop_token& stop) {
  const std::span<const Scene> frames = aftermath.frames;
  const bool is_rough = is_approximate(aftermath.before, told_);
  const Scene before =
      is_rough ? steadied_by(aftermath.before, frames.begin(), frames.end()) : aftermath.before;
  if (is_rough)
    last_look_.emplace(aftermath.after, steadied_by(aftermath.after, frames.rbegin(), frames.rend()));
  const Aftermath seen{before, aftermath.shot, aftermath.dots, aftermath.after, frames};
  if (!bird_queue(before).empty()) {
    review_flight(seen, stop);
    if (!theory().laws) {
      if (!frames.empty()) review_contacts(seen, stop);
    } else if (const std::optional<std::size_t> impact = impact_frame(seen)) {
      review_reach(seen, *impact, stop);
    }
  }
  ++shots_in_level_;
  has_ended_level_ |= aftermath.after.all(Category::pig).empty() || bird_queue(aftermath.after).empty();
  if (aftermath.after.all(Category::pig).empty()) {
    levels_lost_ = 0;
  } else if (bird_queue(aftermath.after).empty()) {
    ++levels_lost_;
  }
  notice(aftermath.after);
  return std::exchange(news_, {});
}

const Theory& Learner::theory() const {
  return flights_->theory();
}

void Learner::review_flight(const Aftermath& aftermath, const std::stop_token& stop) {
  const bool was_revised = flights_->is_revised();
  say(flights_->review(aftermath, stop));
  if (was_revised || !flights_->is_revised()) return;
  is_sure_ = true;
  if (theory().gravity > 0 && flights_->remark().empty()) contacts_.suspect();
}

void Learner::review_contacts(const Aftermath& aftermath, const std::stop_token& stop) {
  const Film film(aftermath, told_);
  // The replays hold every platform still.
  if (film.has_moving_platform(aftermath.before)) return;
  const bool was_changed = contacts_.is_changed();
  // A force that it does not know of would pass for a change in the contacts.
  if (const std::string push = was_changed ? "" : unexplained_push(film, aftermath, told_, theory());
      !push.empty())
    return say(std::exchange(has_seen_push_, true) ? "" : push);
  Stages stages(aftermath.before, told_, theory(), contacts_, options.seed);
  weigh_film(film, aftermath, shots_in_level_ > 0, stages, contacts_, options, stop);
  const std::string words = contacts_.news();
  if (!was_changed && !words.empty()) say("The impacts go otherwise than by the rules.");
  say(words);
}

void Learner::review_reach(const Aftermath& aftermath, std::size_t impact, const std::stop_token& stop) {
  const Signs seen = signs_of(aftermath, impact);
  flights_->review_reach([&](const Theory& tried) {
    Stages stages(aftermath.before, told_, tried, contacts_, options.seed);
    return sign_misfit(seen, rehearsed_signs(stages.drawn(0), aftermath.shot, impact, stop));
  });
}

std::optional<Perturbation> Learner::beliefs() const {
  const auto rounded = [](double factor) { return std::clamp(std::round(factor * 1e4) / 1e4, 0.1, 10.0); };
  const auto factor = [&](Trait trait) { return rounded(std::exp(contacts_.likeliest()[index(trait)])); };
  return Perturbation{rounded(std::abs(theory().gravity)),
                      rounded(theory().launch),
                      factor(Trait::strength),
                      factor(Trait::friction),
                      factor(Trait::bounce),
                      factor(Trait::mass)};
}

double Learner::chance_of_change() const {
  return is_sure_ || has_seen_push_ ? kSureChance
                                    : std::min(kSureChance, std::round(contacts_.chance() * 1e3) / 1e3);
}

std::string Learner::memory() const {
  Json kept{{"format", kMemoryFormat}, {"sure", is_sure_}, {"pushed", has_seen_push_}};
  kept.update(flights_->memory());
  kept.update({{"contacts", contacts_.memory()}, {"noticed", noticed_}});
  return json_text(kept);
}

std::string Learner::learnt() const {
  return write_learnt_domain(options.domain.get(), {theory().laws ? theory().laws->processes() : "",
                                                    beliefs().value_or(Perturbation{}), flights_->remark()});
}

}  // namespace skua::birds
