#include "agent/birds/beliefs/laws.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "agent/birds/beliefs/learnt_domain.h"
#include "planner/pddl/reader.h"
#include "support/text.h"

namespace skua::birds {
namespace {

constexpr std::array<std::string_view, 17> kGivenFunctions{"vx",
                                                           "vy",
                                                           "x",
                                                           "y",
                                                           "flight-time",
                                                           "mass",
                                                           "radius",
                                                           "site-x",
                                                           "site-y",
                                                           "landmark-x",
                                                           "landmark-y",
                                                           "landmark-dx",
                                                           "landmark-dy",
                                                           "landmark-left",
                                                           "landmark-right",
                                                           "landmark-bottom",
                                                           "landmark-top"};
constexpr std::size_t kFirstOfLandmark = 9;
/// The last is for any other function.
using GivenValues = std::array<double, kGivenFunctions.size() + 1>;

std::array<double, 8> values_of(const Landmark& landmark, Point site) {
  const Box& box = landmark.box;
  const Point offset = box.centre() - site;
  return {box.centre().x, box.centre().y, offset.x, offset.y, box.low.x, box.high.x, box.low.y, box.high.y};
}

/// 0 if the force passes it by.
double sense_of(const Subject& subject, Reach reach, const std::optional<Landmark>& landmark) {
  if (subject.type.category == Category::bird || reach == Reach::everything) return 1;
  if (subject.type.category != Category::block || reach == Reach::nothing_else) return 0;
  if (reach == Reach::moving_blocks) return subject.is_moving() ? 1 : 0;
  return landmark && landmark->type.category == Category::block &&
                 subject.type.material == landmark->type.material
             ? -1
             : 1;
}

}  // namespace

/// The learnt processes, for one body in a world.
class Laws::Evaluation {
 public:
  Evaluation(const Laws& laws, const GivenValues& values, std::string_view look)
      : laws_(laws), domain_(laws.task_.domain), values_(values), look_(look) {}

  /// Empty if no process is active.
  std::optional<Point> acceleration() const {
    const auto is_landmark = [&](const pddl::TypedName& each) {
      return domain_.types[each.types.front()].name == "landmark";
    };
    std::optional<Point> sum;
    for (const pddl::Operator& process : domain_.processes) {
      if (is_law(process.name) && std::ranges::any_of(process.parameters, is_landmark) != look_.empty() &&
          holds(process.precondition))
        sum = sum.value_or(Point{}) + rates_of(process.effect);
    }
    return sum;
  }

 private:
  double value_of(const pddl::Expression& expression) const {
    if (expression.kind == pddl::Expression::Kind::fluent)
      return values_[laws_.places_[index(expression.fluent.symbol)]];
    if (expression.operands.empty()) return expression.number;
    double value = value_of(expression.operands.front());
    if (pddl::is_unary(expression.operation)) return pddl::apply(expression.operation, value, 0);
    for (const pddl::Expression& operand : std::span(expression.operands).subspan(1))
      value = pddl::apply(expression.operation, value, value_of(operand));
    return value;
  }

  bool holds(const pddl::Condition& condition) const {
    using Form = pddl::Condition::Kind;
    const auto part_holds = [&](const pddl::Condition& part) { return holds(part); };
    if (condition.kind == Form::comparison)
      return pddl::satisfies(condition.comparison,
                             value_of(condition.sides[0]) - value_of(condition.sides[1]), 0);
    if (condition.kind == Form::negation) return !holds(condition.children.front());
    if (condition.kind == Form::disjunction) return std::ranges::any_of(condition.children, part_holds);
    if (condition.kind != Form::atom) return std::ranges::all_of(condition.children, part_holds);
    const std::string& name = domain_.predicates[condition.atom.symbol].name;
    if (name != "looks-like") return name == "flying" || name == "moving";
    const pddl::Term look = condition.atom.arguments.back();
    return !look.is_variable() && domain_.constants[look.resolve({})].name == look_;
  }

  Point rates_of(const pddl::Effect& effect) const {
    Point rates;
    if (effect.kind == pddl::Effect::Kind::when && !holds(effect.condition)) return rates;
    for (const pddl::Effect& part : effect.children) rates = rates + rates_of(part);
    if (effect.kind != pddl::Effect::Kind::flow) return rates;
    // Box2D asserts on what overflows it.
    constexpr double kLargestRate = 1000;
    const double value = value_of(effect.value) * (effect.update == pddl::Update::increase ? 1 : -1);
    const double rate = std::isnan(value) ? 0 : std::clamp(value, -kLargestRate, kLargestRate);
    const std::size_t place = laws_.places_[index(effect.target.symbol)];
    return {place == 0 ? rate : 0, place == 1 ? rate : 0};
  }

  const Laws& laws_;
  const pddl::Domain& domain_;
  const GivenValues& values_;
  std::string_view look_;
};

Laws::Laws(std::string processes, const pddl::Task* own) : processes_(std::move(processes)) {
  const auto read_with = [&](const pddl::Task* base) {
    Diagnostics ignored;
    task_ =
        pddl::read_domain(make_source("the learnt domain", write_learnt_domain(base, {processes_})), ignored);
  };
  try {
    read_with(own);
  } catch (const InputError&) {
    if (own == nullptr) throw;
    read_with(nullptr);
    fits_domain_ = false;
  }
  for (const pddl::Signature& function : task_.domain.functions)
    places_.push_back(static_cast<std::size_t>(std::ranges::find(kGivenFunctions, function.name) -
                                               kGivenFunctions.begin()));
}

bool Laws::refers_to(const ObjectType& type) const {
  return names_look(processes_, type);
}

void Laws::describe(const Influences& influences, pddl::ProblemBuilder& problem,
                    const std::function<std::optional<pddl::ObjectId>(SceneId)>& solid_of) const {
  problem.value("site-x", {}, influences.site.x);
  problem.value("site-y", {}, influences.site.y);
  std::size_t count = 0;
  for (const Landmark& landmark : influences.landmarks) {
    if (!refers_to(landmark.type)) continue;
    const pddl::ObjectId id = problem.object(fmt::format("landmark-{}", ++count), "landmark");
    problem.fact("looks-like", {id, problem.named(look_of(landmark.type))});
    std::size_t place = kFirstOfLandmark;
    for (const double value : values_of(landmark, influences.site))
      problem.value(std::string(kGivenFunctions[place++]), {id}, value);
    if (const std::optional<pddl::ObjectId> solid =
            landmark.type.can_move() ? solid_of(landmark.id) : std::nullopt)
      problem.fact("stands-for", {id, *solid});
  }
}

Force Laws::force_of(const std::optional<Landmark>& landmark, Point site, Reach reach, Frame frame) const {
  return [=, laws = shared_from_this(), look = landmark ? look_of(landmark->type) : ""](
             const Subject& subject, const Emitter& emitter) -> std::optional<Point> {
    const double sense = sense_of(subject, reach, landmark);
    if (sense == 0) return std::nullopt;
    const Point position = frame.map(subject.position);
    const Point velocity = frame.map(subject.velocity);
    const double radius_u = subject.body.colliders.front()
                                .circle.value_or(Circle{{}, bounds_of(subject.outline).height() / 2})
                                .radius;
    GivenValues values{velocity.x,        velocity.y, position.x, position.y, subject.flight_s,
                       subject.body.mass, radius_u,   site.x,     site.y};
    const bool can_move = landmark && landmark->type.can_move();
    if (landmark) std::ranges::copy(values_of(*landmark, site), values.begin() + kFirstOfLandmark);
    if (can_move) {
      values[kFirstOfLandmark] = frame.map(emitter.pose.position).x;
      values[kFirstOfLandmark + 1] = frame.map(emitter.pose.position).y;
    }
    const std::optional<Point> found = Evaluation(*laws, values, look).acceleration();
    if (!found) return std::nullopt;
    // An attraction that went on after a hit would hold the two together, and drive them along for ever.
    return frame.map(*found) * (can_move && subject.has_hit_source ? 0 : sense * subject.body.mass);
  };
}

}  // namespace skua::birds
