#include "agent/birds/beliefs/flight_beliefs.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "agent/birds/aiming.h"
#include "agent/birds/beliefs/laws.h"
#include "agent/birds/beliefs/looking.h"
#include "agent/birds/beliefs/stages.h"
#include "physics/birds/view/observation.h"
#include "support/budget.h"
#include "support/text.h"

namespace skua::birds {
namespace {

/// Of a dot: if exact, and if in pixels.
constexpr double kDotErrorU = 0.002;
constexpr double kRoughDotErrorU = 0.02;
/// Noise alone may shift a trail by half of this.
constexpr double kLeastNewsU = 0.25;
constexpr std::size_t kFlightsToTrust = 3;

std::vector<std::vector<std::size_t>> forms_in(const fitting::Law& law) {
  std::vector<std::vector<std::size_t>> forms;
  for (const fitting::Term& term : law)
    forms.push_back(term.spread > 0 ? std::vector<std::size_t>() : form_of(term));
  std::ranges::sort(forms);
  return forms;
}

double stored(double value) {
  return std::round(value * 1e4) / 1e4;
}

double checked(const Json& number, double most = 1e4) {
  if (!(std::abs(number.get<double>()) <= most)) throw std::invalid_argument("a number is out of range");
  return number.get<double>();
}

Json point_json(Point point) {
  return {stored(point.x), stored(point.y)};
}

Point point_from(const Json& pair) {
  return {checked(pair.at(0)), checked(pair.at(1))};
}

ObjectType type_from(const Json& label) {
  const auto type = std::ranges::find(all_object_types(), label.get<std::string>(), &ObjectType::label);
  if (type == all_object_types().end()) throw std::invalid_argument("an object is unknown");
  return *type;
}

Json flight_json(const Flight& flight) {
  Json object{{"bird", flight.bird},
              {"angle", flight.shot.angle_deg},
              {"power", flight.shot.power},
              {"pivot", point_json(flight.pivot)},
              {"is_rough", flight.dot_error_u == kRoughDotErrorU},
              {"site", point_json(flight.influences.site)},
              {"landmarks", Json::array()}};
  for (const Point dot : flight.dots) object["dots"].push_back(point_json(dot));
  for (const Landmark& each : flight.influences.landmarks)
    object["landmarks"].push_back({each.type.label(), point_json(each.box.low), point_json(each.box.high)});
  return object;
}

Flight flight_from(const Json& object, const Rules& told, Frame frame) {
  Flight flight{std::min(object.at("bird").get<BirdKind>(), BirdKind::white),
                {checked(object.at("angle")), std::nullopt, checked(object.at("power"), 1)},
                point_from(object.at("pivot")),
                {},
                object.at("is_rough") == true ? kRoughDotErrorU : kDotErrorU};
  for (const Json& dot : object.at("dots")) flight.dots.push_back(point_from(dot));
  if (flight.dots.size() < kFewestDots) throw std::invalid_argument("a flight is too short");
  Scene scene;
  for (const Json& each : object.at("landmarks"))
    scene.objects.push_back(
        {{}, type_from(each.at(0)), {frame.map(point_from(each.at(1))), frame.map(point_from(each.at(2)))}});
  flight.influences = influences_in(scene, told, frame);
  flight.influences.site = point_from(object.at("site"));
  return flight;
}

}  // namespace

bool has_odd_solid(const Scene& scene) {
  return std::ranges::any_of(scene.all(Category::platform),
                             [](const SceneObject* each) { return each->type.look != nullptr; });
}

FlightBeliefs::FlightBeliefs(const Rules& told, const AgentOptions& options, const std::string& processes)
    : told_(told),
      domain_(options.domain.get()),
      theory_{options.beliefs.gravity, options.beliefs.launch},
      fit_(told) {
  if (processes.empty()) return;
  theory_.laws = std::make_shared<const Laws>(processes, domain_);
  theory_.reach =
      processes.find("(moving ") != std::string::npos ? Reach::nothing_else : Reach::moving_blocks;
}

void FlightBeliefs::turn_gravity_over() {
  theory_.gravity = theory_.gravity > 0 ? -1 : 1;
  fit_.clear();
}

// The bird is flown again in a world that has the forces and nothing to hit.
double FlightBeliefs::miss_of(const Aftermath& aftermath) const {
  constexpr double kFarBelowU = -1000;
  Rules rules = believed_rules(told_, theory_, {});
  rules.world.ground_y = kFarBelowU;
  rules.world.half_width_u = -kFarBelowU;
  Sketch sketch{{1, bird_queue(aftermath.before), pivot_in(aftermath.before, told_) - told_.launch.pivot, {}},
                {}};
  add_forces(sketch, aftermath.before, told_, theory_);
  World world(sketch.level, rules);
  world.launch(aftermath.shot.angle_deg, aftermath.shot.power);
  double worst_u = 0;
  for (const Point dot : aftermath.dots) {
    for (std::size_t step = 0; step < kStepsBetweenDots; ++step) world.step();
    worst_u = std::max(worst_u, (world.flight().back() - dot).length());
  }
  return worst_u;
}

std::string FlightBeliefs::review(const Aftermath& aftermath, const std::stop_token& stop) {
  // Over a network, a part pull is rounded to pixels, and the dots may come at another interval.
  const bool is_remote = aftermath.frames.empty();
  if (aftermath.dots.size() < kFewestDots || (is_remote && aftermath.shot.power < 1)) return "";
  const Frame frame = frame_of(aftermath.before, theory_);
  if (frame != theory_.frame) {
    fit_.clear();
    theory_ = {.gravity = theory_.gravity, .launch = theory_.launch, .frame = frame};
    remark_.clear();
  }
  const bool refines = is_revised();
  Flight flight{bird_queue(aftermath.before).at(0),
                frame.map(aftermath.shot),
                frame.map(pivot_in(aftermath.before, told_)),
                {},
                is_remote || is_approximate(aftermath.before, told_) ? kRoughDotErrorU : kDotErrorU,
                influences_in(aftermath.before, told_, frame)};
  for (const Point dot : aftermath.dots) flight.dots.push_back(frame.map(dot));
  fit_.add(std::move(flight));
  const auto dismiss = [&] {
    fit_.clear();
    return "";
  };
  const bool is_usual =
      !refines && !theory_.laws && !fit_.is_surprising(std::abs(theory_.gravity), theory_.launch);
  // The fit forgives a sudden jolt, which is just what an odd solid may give.
  if (is_usual && (is_remote || !has_odd_solid(aftermath.before))) return dismiss();
  const double miss_u = miss_of(aftermath);
  const bool is_foreseen = miss_u < kLeastNewsU;
  if (!refines && (theory_.laws || is_usual) && is_foreseen) return dismiss();
  is_foreseen&& refines ? foreseen_u_.push_back(miss_u) : foreseen_u_.clear();

  // Once a law keeps being right, other laws are looked for only now and then.
  const bool doubts = foreseen_u_.size() < kFlightsToTrust || foreseen_u_.size() % kFlightsToTrust == 0;
  Explanation found = fit_.explain(doubts, [&] { throw_if_requested(stop); });
  // A slight miss that nothing explains is taken for noise.
  if (!refines && is_foreseen && !found.is_explained) return dismiss();
  const auto curve_of = [](double gravity, double launch) { return std::abs(gravity) / (launch * launch); };
  if (is_remote && found.law.empty() && !refines &&
      std::abs(curve_of(found.gravity, found.launch) / curve_of(theory_.gravity, theory_.launch) - 1) < 0.01)
    return dismiss();
  const Theory old = theory_;
  const auto old_forms = forms_in(explanation_.law);
  adopt(std::move(found));
  const bool is_new = forms_in(explanation_.law) != old_forms;
  std::vector<std::string> news;
  if (!refines || !is_foreseen) {
    news.push_back(fmt::format("The bird flew up to {:.2f} units from where it was expected.", miss_u));
    if (theory_.gravity != old.gravity || theory_.launch != old.launch)
      news.push_back(
          fmt::format("Gravity is now taken as {:.3f} times the rules', and launch speed as {:.3f} times.",
                      theory_.gravity, theory_.launch));
  }
  if (std::string words = news_of_law(is_new); !words.empty()) news.push_back(std::move(words));
  return fmt::format("{}", fmt::join(news, " "));
}

void FlightBeliefs::adopt(Explanation explanation) {
  explanation_ = std::move(explanation);
  // Beside other forces on birds, a steady one is more likely one of those than a change in all weight.
  if (!explanation_.law.empty() && explanation_.gravity != 1 && theory_.gravity > 0) {
    const double weight = told_.bird_gravity_u_per_s2(fit_.flights().back().bird);
    explanation_.law.insert(
        explanation_.law.begin(),
        fitting::Term{kUprightPush, {}, (1 - std::exchange(explanation_.gravity, 1)) * weight});
  }
  theory_.gravity = std::copysign(explanation_.gravity, theory_.gravity);
  theory_.launch = explanation_.launch;
  theory_ = with_reach(likeliest_reach());
}

// Flights cannot prove a law, so nothing is said beyond how it has fitted and what it has foreseen.
std::string FlightBeliefs::news_of_law(bool is_new) {
  const bool had_law = !std::exchange(remark_, "").empty();
  if (explanation_.law.empty() && explanation_.is_explained)
    return had_law ? "The guess at a force is dropped." : "";
  const std::string flights = counted(fit_.flights().size(), "flight");
  const std::string terms =
      fmt::format("{}", fmt::join(describe(explanation_.library, explanation_.law), "; "));
  if (explanation_.is_explained) {
    remark_ = fmt::format("A guess that fits {} with a residual of {:.3f} units{}: {}.", flights,
                          explanation_.residual_u, explanation_.has_rivals ? ", as others do" : "", terms);
  } else {
    remark_ = fmt::format("No short law fits {}, so the change is unexplained.{}", flights,
                          terms.empty() ? ""
                                        : fmt::format(" A stand-in has a residual of {:.3f} units: {}.",
                                                      explanation_.residual_u, terms));
  }
  if (foreseen_u_.size() >= kFlightsToTrust)
    remark_ += fmt::format(" The last {} flights were foreseen to within {:.2f} units.", foreseen_u_.size(),
                           std::ranges::max(foreseen_u_));
  return is_new || !had_law || foreseen_u_.size() == kFlightsToTrust ? remark_ : "";
}

Theory FlightBeliefs::with_reach(Reach reach) const {
  Theory theory = theory_;
  theory.reach = reach;
  theory.laws = nullptr;
  if (explanation_.law.empty()) return theory;
  const std::string processes = write_forces(explanation_.library, explanation_.law, reach,
                                             told_.birds[index(fit_.flights().back().bird)].body.mass);
  theory.laws = theory_.laws && theory_.laws->processes() == processes
                    ? theory_.laws
                    : std::make_shared<const Laws>(processes, domain_);
  return theory;
}

// Until a film shows otherwise, a force that goes with an object moves blocks, and any other only birds.
Reach FlightBeliefs::likeliest_reach() const {
  constexpr double kLeadOfUsual = 3;
  const bool has_object = std::ranges::any_of(
      explanation_.law, [&](const fitting::Term& term) { return scope_of(explanation_.library, term) > 0; });
  std::array<double, kReaches> misfits = reach_misfits_;
  misfits[index(has_object ? Reach::moving_blocks : Reach::nothing_else)] -=
      has_object ? kLeadOfUsual / 10 : kLeadOfUsual;
  return static_cast<Reach>(std::ranges::min_element(misfits) - misfits.begin());
}

void FlightBeliefs::review_reach(const std::function<double(const Theory&)>& misfit) {
  /// Earlier films were compared with poorer laws.
  constexpr double kShareKept = 0.85;
  if (!is_revised() || explanation_.law.empty()) return;
  Theory on_blocks = with_reach(Reach::moving_blocks);
  for (const Reach reach : IdRange<Reach>(kReaches)) {
    on_blocks.reach = reach;
    reach_misfits_[index(reach)] = kShareKept * reach_misfits_[index(reach)] + misfit(on_blocks);
  }
  theory_ = with_reach(likeliest_reach());
}

Json FlightBeliefs::memory() const {
  Json object{{"gravity", theory_.gravity}, {"launch", theory_.launch}};
  if (!theory_.laws && remark_.empty()) return object;
  object["forces"] = {{"remark", remark_},
                      {"processes", theory_.laws ? theory_.laws->processes() : ""},
                      {"reach", theory_.reach},
                      {"reach_misfits", reach_misfits_},
                      {"faces_left", theory_.frame.mirrors_x},
                      {"flights", Json::array()}};
  for (const Flight& flight : fit_.flights()) object["forces"]["flights"].push_back(flight_json(flight));
  return object;
}

void FlightBeliefs::recall(const Json& memory) {
  Perturbation factors;
  factors.set("gravity", std::abs(memory.at("gravity").get<double>()));
  factors.set("launch", memory.at("launch").get<double>());
  theory_.gravity = memory.at("gravity").get<double>();
  theory_.launch = factors.launch;
  theory_.frame.mirrors_y = theory_.gravity < 0;
  if (memory.contains("fields")) recall_fields(memory["fields"]);
  if (!memory.contains("forces")) return;
  const Json& forces = memory["forces"];
  remark_ = forces.at("remark").get<std::string>();
  if (const auto processes = forces.at("processes").get<std::string>(); !processes.empty())
    theory_.laws = std::make_shared<const Laws>(processes, domain_);
  theory_.reach = forces.at("reach").get<Reach>();
  reach_misfits_ = forces.at("reach_misfits").get<std::array<double, kReaches>>();
  theory_.frame.mirrors_x = forces.at("faces_left").get<bool>();
  for (const Json& flight : forces.at("flights")) fit_.add(flight_from(flight, told_, theory_.frame));
}

// The first format had four forms of field, each with nine numbers, and the told updraught was one of them.
void FlightBeliefs::recall_fields(const Json& fields) {
  std::string processes;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Json& field = fields.at(i);
    const auto number = [&](std::size_t place) { return checked(field.at("numbers").at(place)); };
    const ObjectType source = type_from(field.at("source"));
    const auto form = std::min(field.at("form").get<FieldForm>(), FieldForm::at_place);
    const Point push{number(4), number(5) - (told_kind(source, told_) ? told_.setting("updraught") : 0)};
    if (push == Point{} && form != FieldForm::towards) continue;
    const std::array<std::optional<Suspect>, 1> suspect{Suspect{source}};
    const fitting::Law law =
        law_of_field(form, {{number(0), number(1)}, {number(2), number(3)}}, theory_.frame.map(push),
                     number(6), field.at("power") == 1 ? 1 : -2);
    theory_.reach = field.at("reach").get<Reach>();
    processes += replace_all(write_forces(flight_library(suspect), law, theory_.reach, 1), "learnt-",
                             fmt::format("learnt-{}-", i + 1));
  }
  if (!processes.empty()) theory_.laws = std::make_shared<const Laws>(processes, domain_);
}

}  // namespace skua::birds
