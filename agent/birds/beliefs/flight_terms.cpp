#include "agent/birds/beliefs/flight_terms.h"

#include <algorithm>

#include <fmt/format.h>

#include "agent/birds/beliefs/learnt_domain.h"
#include "support/ranges.h"

namespace skua::birds {
namespace {

using fitting::Shape;

enum Place : std::size_t { kX, kY, kVx, kVy, kTime, kSpeed, kSiteX, kSiteY, kMass, kFirstOfSuspects };
/// After the first place of a suspect.
enum SuspectPlace : std::size_t { kInside, kAcross, kAbove, kDistance, kPlacesOfSuspect };
constexpr std::size_t kFirstPull = 6;
constexpr double kSameOffsetU = 0.75;
/// Keep the roots smooth, and the inverse of a distance finite.
constexpr double kLeastSquare = 0.01;

void add_suspect(fitting::Library& library, const std::optional<Suspect>& given) {
  using enum Shape;
  const Suspect suspect = given.value_or(Suspect{});
  const std::size_t first = library.quantities.size();
  const std::size_t scope = library.scopes.size();
  const bool is_haze = given && suspect.type.category == Category::haze;
  const bool is_solid = given && !is_haze;
  const bool is_odd = is_solid && suspect.type.look != nullptr;
  fitting::Scope& own = library.scopes.emplace_back(
      fitting::Scope{"?l - landmark",
                     fmt::format("(looks-like ?l {}){}", look_of(suspect.type),
                                 suspect.type.can_move() ? " (not (landmark-met ?l))" : ""),
                     fmt::format("(it being {} {})", suspect.offset ? "one" : "any", suspect.type.label())});
  if (suspect.offset)
    own.condition += fmt::format(
        "\n      (< (abs (- (landmark-dx ?l) {:.2f})) {}) (< (abs (- (landmark-dy ?l) {:.2f})) {})",
        suspect.offset->x, kSameOffsetU, suspect.offset->y, kSameOffsetU);
  const auto shapes = [](bool has_them, std::vector<Shape> all) {
    return has_them ? std::move(all) : std::vector<Shape>();
  };
  const std::string across = "(- (x) (landmark-x ?l))";
  const std::string above = "(- (y) (landmark-y ?l))";
  append(library.quantities,
         std::vector<fitting::Quantity>{
             {"(>= (+ (x) (radius)) (landmark-left ?l)) (<= (- (x) (radius)) (landmark-right ?l))\n"
              "      (>= (+ (y) (radius)) (landmark-bottom ?l)) (<= (- (y) (radius)) (landmark-top ?l))",
              "inside it", shapes(is_haze, {flag}), suspect.offset ? 1.0 : -1.5, scope},
             {across, "(x - its x)", shapes(is_odd, {range}), -3, scope},
             {above, "(y - its y)", shapes(is_odd, {range}), -3, scope},
             {fmt::format("(sqrt (+ {} (^ {} 2) (^ {} 2)))", kLeastSquare, across, above),
              "the distance from it", shapes(is_solid, {range, inverse}), 0, scope}});
  // Any of the ordinary objects might be blamed for a force, so it takes more to blame one.
  library.directions.push_back({{{0, first + kAcross, -1}, {1, first + kAbove, -1}},
                                {first + kDistance, kMass},
                                is_odd     ? 10
                                : is_solid ? 17
                                           : HUGE_VAL,
                                scope});
  for (const std::size_t push : {kLevelPush, kUprightPush}) {
    append(library.directions[push].reads, std::vector{first + kInside, first + kAcross, first + kAbove});
    if (is_odd) library.directions[push].reads.push_back(first + kDistance);
  }
}

}  // namespace

bool Suspect::is(const Landmark& landmark, Point site) const {
  const Point gap = offset ? landmark.box.centre() - site - *offset : Point{};
  return landmark.type == type && std::max(std::abs(gap.x), std::abs(gap.y)) < kSameOffsetU;
}

fitting::Library flight_library(std::span<const std::optional<Suspect>> suspects) {
  using enum Shape;
  const std::vector of_place{proportion, line, square, excess, decay, wave, bump, range};
  const std::vector<std::size_t> all{kX, kY, kVx, kVy, kTime, kSpeed, kSiteX, kSiteY, kMass};
  // A force that comes with a new object is likely to move with the level.
  const bool has_odd = std::ranges::any_of(
      suspects, [](const std::optional<Suspect>& each) { return each && each->type.look != nullptr; });
  const double cost_of_site = has_odd ? 1 : 4;
  fitting::Library library{{{"(vx)", "ax", 2}, {"(vy)", "ay", 2}},
                           {{"(x)", "x", of_place},
                            {"(y)", "y", of_place},
                            {"(vx)", "vx", {proportion, line, square, signed_square}},
                            {"(vy)", "vy", {proportion, line, square, signed_square, range}},
                            {"(flight-time)", "t", of_place},
                            {fmt::format("(sqrt (+ {} (* (vx) (vx)) (* (vy) (vy))))", kLeastSquare),
                             "speed",
                             {proportion, square}},
                            {"(- (x) (site-x))", "(x - the platforms' x)", {bump, range}, cost_of_site},
                            {"(- (y) (site-y))", "(y - the platforms' y)", {bump, range}, cost_of_site},
                            {"(mass)", "mass", {inverse}, 0}},
                           {{{{0}}, all},
                            {{{1}}, all},
                            {{{0, kVx}, {1, kVy}}, all, 9},
                            {{{0, kVy, -1}, {1, kVx}}, all, 12},
                            {.cost = 7.5, .constant = 0},
                            {.cost = 12, .constant = 1}},
                           {{}},
                           {{kX, kY}, {kX, kY, kVx, kVy}, {kTime, kVy}}};
  for (const std::optional<Suspect>& suspect : suspects) add_suspect(library, suspect);
  return library;
}

Eigen::MatrixXd flight_values(const Flight& flight, std::span<const std::optional<Suspect>> suspects,
                              const Rules& told) {
  const Point site = flight.influences.site;
  Eigen::MatrixXd values = Eigen::MatrixXd::Constant(
      std::ssize(flight.path),
      static_cast<Eigen::Index>(kFirstOfSuspects + kPlacesOfSuspect * suspects.size()), NAN);
  for (Eigen::Index step = 0; step < values.rows(); ++step) {
    const auto [at, velocity] = flight.path[static_cast<std::size_t>(step)];
    values.row(step).head(kFirstOfSuspects) << at.x, at.y, velocity.x, velocity.y,
        static_cast<double>(step) * told.world.step_s, std::sqrt(kLeastSquare + velocity.dot(velocity)),
        at.x - site.x, at.y - site.y, told.birds[index(flight.bird)].body.mass;
    Eigen::Index first = kFirstOfSuspects;
    for (const std::optional<Suspect>& suspect : suspects) {
      double inside = 0;
      for (const Landmark& landmark : flight.influences.landmarks) {
        if (!suspect || !suspect->is(landmark, site)) continue;
        const Point way = at - landmark.box.centre();
        inside += landmark.box.grown(told.bird_radius_u(flight.bird)).overlaps({at, at}) ? 1 : 0;
        values.row(step).segment(first, kPlacesOfSuspect) << inside, way.x, way.y,
            std::sqrt(kLeastSquare + way.dot(way));
      }
      first += static_cast<Eigen::Index>(kPlacesOfSuspect);
    }
  }
  return values;
}

std::vector<fitting::Law> boxes_about(std::size_t suspect) {
  const std::size_t first = kFirstOfSuspects + kPlacesOfSuspect * suspect;
  std::vector<fitting::Law> boxes;
  for (const std::size_t push : {kLevelPush, kUprightPush}) {
    for (const double length_u : {6.0, 5.0, 4.5, 4.0, 3.5, 3.0, 2.5, 2.0, 1.5}) {
      for (const double width_u : {0.45, 0.6, 0.75, 0.9, 1.2, 1.7, 2.2, 3.2}) {
        const Point corner = push == kLevelPush ? Point{length_u, width_u} : Point{width_u, length_u};
        boxes.push_back({{push,
                          {{Shape::range, first + kAcross, -corner.x, corner.x},
                           {Shape::range, first + kAbove, -corner.y, corner.y}}}});
      }
    }
  }
  return boxes;
}

std::string write_forces(fitting::Library library, const fitting::Law& law, Reach reach, double bird_mass) {
  const bool is_for_birds = reach == Reach::nothing_else;
  const bool reads_mass = std::ranges::any_of(law, [](const fitting::Term& term) {
    return std::ranges::count(term.factors, std::size_t{kMass}, &fitting::Factor::quantity) > 0;
  });
  library.scopes[0] = is_for_birds ? fitting::Scope{"?t - (either bird offspring)",
                                                    "(flying) (not (sliding)) (not (rolling)) (moving ?t)"}
                                   : fitting::Scope{"", "(flying) (not (sliding)) (not (rolling))"};
  return fitting::write_processes(library, law, "learnt",
                                  is_for_birds || reads_mass ? "" : fmt::format("(/ {} (mass))", bird_mass));
}

fitting::Law law_of_field(FieldForm form, const Box& extent, Point push, double pull, int power) {
  constexpr double kRadiusOfBirdU = 0.2;
  const auto own = [](SuspectPlace place) { return std::size_t{kFirstOfSuspects} + place; };
  if (form == FieldForm::towards) {
    fitting::Term term{kFirstPull, {{Shape::range, own(kDistance), -HUGE_VAL, extent.high.x}}, pull};
    if (power != 1) term.factors.push_back({Shape::inverse, own(kDistance), 0, 3});
    return {term};
  }
  const Box box = extent.grown(kRadiusOfBirdU);
  const bool is_placed = form == FieldForm::at_place;
  std::vector<fitting::Factor> region{
      {Shape::range, is_placed ? std::size_t{kX} : own(kAcross), box.low.x, box.high.x},
      {Shape::range, is_placed ? std::size_t{kY} : own(kAbove), box.low.y, box.high.y}};
  if (form == FieldForm::within) region = {{Shape::flag, own(kInside)}};
  return {{kLevelPush, region, push.x}, {kUprightPush, region, push.y}};
}

}  // namespace skua::birds
