#include "agent/birds/beliefs/learner.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/birds/aiming.h"
#include "agent/birds/beliefs/looking.h"
#include "agent/birds/beliefs/probe.h"
#include "support/parallel.h"

namespace skua::birds {
namespace {

constexpr int kMemoryFormat = 1;
constexpr std::size_t kFewestDots = 4;
constexpr std::size_t kMostFlightsKept = 8;
constexpr std::size_t kLooksAveraged = 100;
/// Of a dot: if exact, and if in pixels.
constexpr double kDotErrorU = 0.002;
constexpr double kRoughDotErrorU = 0.02;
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

}  // namespace

Learner::Learner(const Rules& told, const AgentOptions& given)
    : options(given),
      told_(told),
      theory_(told_theory(told)),
      contacts_(given.beliefs),
      is_sure_(given.beliefs != Perturbation{}) {
  theory_.gravity = given.beliefs.gravity;
  theory_.launch = given.beliefs.launch;
  if (given.memory.empty()) return;
  try {
    const Json kept = Json::parse(given.memory);
    if (kept.at("format") != kMemoryFormat) throw std::invalid_argument("it is in a later format");
    Perturbation checked;
    checked.set("gravity", std::abs(kept.at("gravity").get<double>()));
    checked.set("launch", kept.at("launch").get<double>());
    theory_ = {kept.at("gravity").get<double>(), checked.launch};
    for (const Json& field : kept.at("fields")) theory_.fields.push_back(field_from(field));
    contacts_.recall(kept.at("contacts"));
    is_sure_ = kept.at("sure").get<bool>();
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
  Stages stages(last_look_ && last_look_->first == scene ? last_look_->second : scene, told_, theory_,
                contacts_, options.seed);
  Decision decision = choose(stages, stop);
  if (wants_probe(decision, scene)) {
    decision = {.shot = probing_shot(stages, options.may_pull_partly),
                .attempts = decision.attempts,
                .reason =
                    "With little hope of this level, it looks for a force that it does not "
                    "know of."};
    levels_lost_ = -1;
  }
  return in_game(std::move(decision), stages.frame());
}

std::unique_ptr<Stages> Learner::stages_of(const Scene& scene) const {
  return std::make_unique<Stages>(scene, told_, theory_, contacts_, options.seed);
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
  if (is_sure_ || !has_ended_level_ || bird_queue(scene).size() > 1 || decision.candidates.empty() ||
      decision.candidates.front().trials == 0)
    return false;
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
  const std::vector<Field> known = told_theory(told_).fields;
  for (const SceneObject& object : scene.objects) {
    if (object.type.look != nullptr && std::ranges::count(known, object.type, &Field::source) == 0)
      note_once(fmt::format("There is an unfamiliar object: {}.", object.type.label()));
  }
  if (shots_in_level_ > 0) return;
  if (faces_left(scene)) note_once("The slingshot is on the other side of the pigs.");
  if (sense_of_gravity(scene) * theory_.gravity >= 0) return;
  theory_.gravity = theory_.gravity > 0 ? -1 : 1;
  flights_.clear();
  note_once(theory_.gravity < 0 ? "Things hang under the platforms, so gravity is taken to point up."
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
    review_flight(seen);
    if (const std::optional<std::size_t> impact = impact_frame(seen)) {
      if (has_learnt_field()) {
        review_reach(seen, *impact, stop);
      } else {
        review_contacts(seen, *impact, stop);
      }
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

bool Learner::has_learnt_field() const {
  const std::vector<Field> known = told_theory(told_).fields;
  return !std::ranges::equal(theory_.fields, known, {}, &Field::push, &Field::push);
}

void Learner::review_flight(const Aftermath& aftermath) {
  constexpr double kLeastNewsU = 0.15;
  // Over a network, a part pull is rounded to pixels, and the dots may come at another interval.
  const bool is_remote = aftermath.frames.empty();
  if (aftermath.dots.size() < kFewestDots || (is_remote && aftermath.shot.power < 1)) return;
  const bool refines = !flights_.empty();
  if (flights_.size() == kMostFlightsKept) flights_.erase(flights_.begin());
  const Flight& flight = flights_.emplace_back(
      Flight{aftermath.before, aftermath.shot, aftermath.dots,
             is_approximate(aftermath.before, told_) || is_remote ? kRoughDotErrorU : kDotErrorU});
  std::optional<Theory> better = explain_flights(flights_, theory_, told_, refines);
  const auto curve_of = [](const Theory& theory) { return theory.gravity / (theory.launch * theory.launch); };
  if (better && is_remote && better->launch != theory_.launch &&
      std::abs(curve_of(*better) / curve_of(theory_) - 1) < 0.01)
    better.reset();
  if (!better) {
    if (!refines) flights_.clear();
    return;
  }
  const double miss_u = worst_miss_u(theory_, flight, told_);
  const Theory old = std::exchange(theory_, *better);
  is_sure_ = true;
  if (!refines && theory_.gravity > 0 && !has_learnt_field()) contacts_.suspect();
  if (refines && miss_u < kLeastNewsU) return;
  say(fmt::format("The bird flew up to {:.2f} units from where it was expected.", miss_u));
  if (theory_.gravity != old.gravity || theory_.launch != old.launch)
    say(fmt::format("Gravity is now taken as {:.3f} times the rules', and launch speed as {:.3f} times.",
                    theory_.gravity, theory_.launch));
  for (const Field& field : theory_.fields) {
    if (std::ranges::none_of(old.fields,
                             [&](const Field& known) { return describe(known) == describe(field); }))
      say(describe(field));
  }
}

void Learner::review_contacts(const Aftermath& aftermath, std::size_t impact, const std::stop_token& stop) {
  constexpr std::size_t kUsualSamples = 4;
  constexpr std::size_t kVariedSamples = 12;
  constexpr double kCloseMisfit = 5;
  /// Wider than the beliefs, so that the effect of each trait stands out from chance.
  constexpr double kWidth = 1.3;
  const Signs seen = signs_of(aftermath, impact);
  const bool is_undamaged = shots_in_level_ == 0;
  // Damage that cannot be seen would pass for a change, so later shots only refine one that is already
  // believed.
  if (!is_undamaged && !contacts_.is_changed()) return;
  Stages stages(aftermath.before, told_, theory_, contacts_, options.seed);
  const World& usual = stages.make({}, false, !stages.is_approximate());
  std::vector<Sample> samples{{{}, rehearsed_signs(usual, aftermath.shot, impact, stop)}};
  if (sign_misfit(seen, samples[0].signs) < kCloseMisfit &&
      !(contacts_.is_changed() && stages.is_approximate()))
    return contacts_.note_match();

  Random random(options.seed + impact);
  std::vector<const World*> worlds;
  for (std::size_t i = 1; i < kUsualSamples + kVariedSamples; ++i) {
    samples.push_back({i < kUsualSamples ? Traits{} : contacts_.draw(random, kWidth), {}});
    // Breakage is so chaotic that only a wide and even spread of strengths shows its trend.
    if (i >= kUsualSamples && is_undamaged)
      samples.back().traits[index(Trait::strength)] =
          contacts_.mean(Trait::strength) +
          std::lerp(-1.1, 1.1, static_cast<double>(i - kUsualSamples) / (kVariedSamples - 1));
    worlds.push_back(&stages.make(samples.back().traits, true));
  }
  run_in_parallel(thread_count(options.threads), worlds.size(), [&](std::size_t i) {
    Shot shot = aftermath.shot;
    shot.angle_deg += 0.03 * (static_cast<double>(i % 3) - 1);
    samples[i + 1].signs = rehearsed_signs(*worlds[i], shot, impact, stop);
  });
  const bool has_odd_things = std::ranges::any_of(aftermath.before.objects, [](const SceneObject& object) {
    return object.type.look != nullptr && object.type.can_move();
  });
  const bool was_changed = contacts_.is_changed();
  const std::string words =
      contacts_.update(seen, std::span(samples).first(kUsualSamples),
                       std::span(samples).subspan(kUsualSamples), is_undamaged, has_odd_things);
  if (!words.empty() || (contacts_.is_changed() && !was_changed))
    say("The impact went otherwise than in its rehearsals.");
  say(words);
}

// A flight shows what a field does to a bird. What it does to the rest is chosen by the films of all shots
// since.
void Learner::review_reach(const Aftermath& aftermath, std::size_t impact, const std::stop_token& stop) {
  const Signs seen = signs_of(aftermath, impact);
  Theory tried = theory_;
  for (const Reach reach : IdRange<Reach>(kReaches)) {
    for (Field& field : tried.fields) field.reach = reach;
    Stages stages(aftermath.before, told_, tried, contacts_, options.seed);
    reach_misfits_[index(reach)] +=
        sign_misfit(seen, rehearsed_signs(stages.drawn(0), aftermath.shot, impact, stop));
  }
  for (Field& field : theory_.fields)
    field.reach = static_cast<Reach>(std::ranges::min_element(reach_misfits_) - reach_misfits_.begin());
}

std::optional<Perturbation> Learner::beliefs() const {
  const auto rounded = [](double factor) { return std::clamp(std::round(factor * 1e4) / 1e4, 0.1, 10.0); };
  const auto factor = [&](Trait trait) { return rounded(std::exp(contacts_.likeliest()[index(trait)])); };
  return Perturbation{rounded(std::abs(theory_.gravity)),
                      rounded(theory_.launch),
                      factor(Trait::strength),
                      factor(Trait::friction),
                      factor(Trait::bounce),
                      factor(Trait::mass)};
}

double Learner::chance_of_change() const {
  return is_sure_ ? kSureChance : std::min(kSureChance, std::round(contacts_.chance() * 1e3) / 1e3);
}

std::string Learner::memory() const {
  Json fields = Json::array();
  for (const Field& field : theory_.fields) fields.push_back(to_json(field));
  return json_text({{"format", kMemoryFormat},
                    {"sure", is_sure_},
                    {"gravity", theory_.gravity},
                    {"launch", theory_.launch},
                    {"fields", fields},
                    {"contacts", contacts_.memory()},
                    {"noticed", noticed_}});
}

}  // namespace skua::birds
