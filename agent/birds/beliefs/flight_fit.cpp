#include "agent/birds/beliefs/flight_fit.h"

#include <algorithm>
#include <utility>

#include <Eigen/Cholesky>

#include "agent/birds/aiming.h"
#include "physics/birds/view/observation.h"

namespace skua::birds {
namespace {

/// What a change must gain, in squared standard errors: for each number that it frees, and for each new
/// field.
constexpr double kCostOfNumber = 25;
constexpr double kCostOfField = 25;
/// Noise shifts all the dots of a flight alike, by about this many times the error of one.
constexpr double kShiftInErrors = 4;
/// The edges of a field are seen roughly, so this share of its effect is never a surprise.
constexpr double kDoubtOfFields = 0.08;
constexpr double kStrongestForce = 400;
constexpr double kEverywhereU = 100;

/// Steps as the game does.
std::vector<Point> predict_dots(const Theory& theory, const Flight& flight, const Rules& told) {
  const BirdKind bird = bird_queue(flight.scene).at(0);
  const double step_s = told.world.step_s;
  const double radius_u = bounds_of(told.birds[index(bird)].body.outline).height() / 2;
  const double mass = told.birds[index(bird)].body.mass;
  const Point fall{0, -theory.gravity * told.bird_gravity_u_per_s2(bird)};
  const Point pull = direction_of(to_radians(flight.shot.angle_deg)) * flight.shot.power;
  const std::vector<Influence> influences = theory.influences_in(flight.scene);
  Point position = pivot_in(flight.scene, told) - pull * told.launch.pull_u;
  Point velocity = pull * (theory.launch * told.launch.speed_u_per_s);
  std::vector<Point> dots;
  for (std::size_t step = 1; dots.size() < flight.dots.size(); ++step) {
    velocity = velocity + fall * step_s;
    for (const Influence& each : influences)
      velocity = velocity +
                 each.force_on(position, radius_u, each.region.centre()).value_or(Point{}) * (step_s / mass);
    position = position + velocity * step_s;
    if (step % kStepsBetweenDots == 0) dots.push_back(position);
  }
  return dots;
}

/// The numbers of a theory that a fit may change.
using Unknowns = std::function<std::vector<double*>(Theory&)>;

std::vector<double*> strengths_of(Field& field) {
  if (field.form == Field::Form::towards_object) return {&field.pull};
  return {&field.push.x, &field.push.y};
}

class Explainer {
 public:
  Explainer(std::span<const Flight> flights, const Theory& held, const Rules& told)
      : flights_(flights), held_(held), told_(told), usual_(told_theory(told)), best_(held) {
    usual_.gravity = held.gravity < 0 ? held.gravity : 1;
    for (const Flight& flight : flights) {
      const std::vector<Point> with = predict_dots(held, flight, told);
      const std::vector<Point> without = predict_dots({held.gravity, held.launch}, flight, told);
      for (std::size_t i = 0; i < with.size(); ++i)
        errors_u_.push_back(std::hypot(flight.dot_error_u, kDoubtOfFields * (with[i] - without[i]).length()));
    }
    least_cost_ = misfit(held);
  }

  std::optional<Theory> explain(bool refines) {
    const auto gravity = [](Theory& theory) { return std::vector{&theory.gravity}; };
    const auto launch = [](Theory& theory) { return std::vector{&theory.launch}; };
    const auto both = [](Theory& theory) { return std::vector{&theory.gravity, &theory.launch}; };
    consider(held_, gravity, refines && held_.gravity != 1 ? 0 : kCostOfNumber);
    consider(held_, launch, refines && held_.launch != 1 ? 0 : kCostOfNumber);
    consider(held_, both, 2 * kCostOfNumber);
    for (std::size_t i = 0; i < held_.fields.size(); ++i)
      consider(
          held_, [i](Theory& theory) { return strengths_of(theory.fields[i]); },
          refines && i >= usual_.fields.size() ? 0 : kCostOfNumber);
    // An odd object may explain a short flight as well as a constant does, and is then the likelier cause.
    const bool is_poor = misfit(best_) > 2 * static_cast<double>(errors_u_.size()) + 2 * kCostOfNumber;
    if (is_poor || (has_changed_ && has_odd_object()) ||
        (refines && held_.fields.size() > usual_.fields.size())) {
      credit_ = refines ? kCostOfField + 2 * kCostOfNumber : 0;
      look_for_structure(usual_);
      credit_ = -kCostOfField;
      if (is_poor &&
          (held_.gravity != usual_.gravity || held_.launch != 1 ||
           held_.fields.size() > usual_.fields.size()) &&
          held_.fields.size() < kMostFields)
        look_for_structure(held_);
    }
    return has_changed_ ? std::optional(best_) : std::nullopt;
  }

 private:
  static constexpr std::size_t kMostFields = 3;

  bool has_odd_object() const {
    return std::ranges::any_of(flights_.back().scene.objects, [](const SceneObject& object) {
      return object.type.look != nullptr && !object.type.can_move();
    });
  }

  /// In standard errors, after the shift that fits each flight best.
  Eigen::VectorXd residuals(const Theory& theory) const {
    Eigen::VectorXd result(2 * (errors_u_.size() + flights_.size()));
    Eigen::Index row = 0;
    const auto put = [&](Point miss) {
      result[row++] = miss.x;
      result[row++] = miss.y;
    };
    std::span<const double> errors_u = errors_u_;
    for (const Flight& flight : flights_) {
      const std::vector<Point> dots = predict_dots(theory, flight, told_);
      const double shift_error_u = kShiftInErrors * flight.dot_error_u;
      Point sum;
      double weight = 1 / (shift_error_u * shift_error_u);
      for (std::size_t i = 0; i < dots.size(); ++i) {
        sum = sum + (flight.dots[i] - dots[i]) * (1 / (errors_u[i] * errors_u[i]));
        weight += 1 / (errors_u[i] * errors_u[i]);
      }
      const Point shift = sum * (1 / weight);
      put(shift * (1 / shift_error_u));
      for (std::size_t i = 0; i < dots.size(); ++i)
        put((flight.dots[i] - dots[i] - shift) * (1 / errors_u[i]));
      errors_u = errors_u.subspan(dots.size());
    }
    return result;
  }

  double misfit(const Theory& theory) const { return residuals(theory).squaredNorm(); }

  /// Gauss-Newton, with steps that are halved until they help. Returns the misfit.
  double fit(Theory& theory, const Unknowns& unknowns) const {
    constexpr int kMostSteps = 8;
    constexpr double kNudge = 1e-3;
    const std::vector<double*> numbers = unknowns(theory);
    const auto move = [&](const Eigen::VectorXd& step) {
      for (Eigen::Index i = 0; i < step.size(); ++i) *numbers[static_cast<std::size_t>(i)] += step[i];
    };
    const Eigen::Index count = std::ssize(numbers);
    Eigen::VectorXd now = residuals(theory);
    for (int steps = 0; steps < kMostSteps; ++steps) {
      Eigen::MatrixXd slopes(now.size(), count);
      for (Eigen::Index i = 0; i < count; ++i) {
        const double kept = std::exchange(*numbers[static_cast<std::size_t>(i)],
                                          *numbers[static_cast<std::size_t>(i)] + kNudge);
        slopes.col(i) = (residuals(theory) - now) / kNudge;
        *numbers[static_cast<std::size_t>(i)] = kept;
      }
      const Eigen::MatrixXd normal =
          slopes.transpose().lazyProduct(slopes) + 1e-3 * Eigen::MatrixXd::Identity(count, count);
      Eigen::VectorXd step = -normal.ldlt().solve(slopes.transpose().lazyProduct(now));
      const double before = now.squaredNorm();
      const Theory start = theory;
      for (int halvings = 0; halvings < 4; ++halvings, step /= 2) {
        move(step);
        if (Eigen::VectorXd next = residuals(theory); next.squaredNorm() < before) {
          now = std::move(next);
          break;
        }
        theory = start;
      }
      if (!(now.squaredNorm() < 0.99 * before)) break;
    }
    return now.squaredNorm();
  }

  static bool is_plausible(const Theory& theory) {
    const auto is_factor = [](double factor) { return factor >= 0.1 && factor <= 10; };
    return is_factor(std::abs(theory.gravity)) && is_factor(theory.launch) &&
           std::ranges::all_of(theory.fields, [](const Field& field) {
             return field.push.length() + std::abs(field.pull) < kStrongestForce;
           });
  }

  /// Fits the theory, and keeps it if it is the best so far. Returns its misfit.
  double consider(Theory theory, const Unknowns& unknowns, double cost) {
    const double found = fit(theory, unknowns);
    if (found + cost < least_cost_ && is_plausible(theory)) {
      least_cost_ = found + cost;
      best_ = std::move(theory);
      has_changed_ = true;
    }
    return found;
  }

  /// It takes the place of any field with the same source.
  double consider(Theory base, const Field& field, double cost) {
    std::erase_if(base.fields, [&](const Field& known) {
      return known.source == field.source && known.form != Field::Form::at_place;
    });
    base.fields.push_back(field);
    return consider(
        base, [](Theory& theory) { return strengths_of(theory.fields.back()); },
        std::max(0.0, cost - credit_));
  }

  void look_for_structure(const Theory& base) {
    const Flight& last = flights_.back();
    for (const SceneObject* object : suspects(last)) {
      const bool is_odd = object->type.look != nullptr;
      if (object->type.category == Category::haze) {
        consider(base, {.source = object->type}, 0.8 * kCostOfField);
        continue;
      }
      if (is_odd) try_boxes(base, object->type);
      try_attractions(base,
                      {.form = Field::Form::towards_object,
                       .source = object->type,
                       .from_pig = offset_from_pig(last.scene, bounds_of(object->outline).centre())},
                      kCostOfField + 2 * kCostOfNumber);
    }
    const Box span = bounds_of(last.dots);
    const auto try_band = [&](double from_x, double to_x, double numbers) {
      consider(base,
               {.form = Field::Form::at_place,
                .source = {Category::ground},
                .extent = {{from_x, -kEverywhereU}, {to_x, kEverywhereU}}},
               2 * kCostOfField + numbers * kCostOfNumber);
    };
    try_band(-kEverywhereU, kEverywhereU, 2);
    constexpr int kParts = 12;
    for (int from = 0; from < kParts; ++from) {
      for (int to = from + 1; to <= kParts; ++to)
        try_band(span.low.x + span.width() * from / kParts, span.low.x + span.width() * to / kParts, 6);
    }
  }

  /// The odd objects, and those that the flight came nearest to.
  static std::vector<const SceneObject*> suspects(const Flight& flight) {
    constexpr std::size_t kMostSuspects = 8;
    std::vector<const SceneObject*> found;
    for (const SceneObject& object : flight.scene.objects) {
      if (object.type.look != nullptr || (object.type.can_move() && object.type.category < Category::bird))
        found.push_back(&object);
    }
    std::ranges::stable_sort(found, {}, [&](const SceneObject* object) {
      return object->type.look != nullptr
                 ? 0
                 : distance_to_outline(bounds_of(object->outline).centre(), flight.dots);
    });
    found.resize(std::min(found.size(), kMostSuspects));
    return found;
  }

  /// Of boxes that fit alike, the wider and flatter comes first: a flight that ends inside one says nothing
  /// of its far side.
  void try_boxes(const Theory& base, const ObjectType& source) {
    for (int half_width = 12; half_width >= 2; --half_width) {
      for (const double half_height_u : {0.25, 0.375, 0.5, 0.625, 0.75, 1.0, 1.5, 2.0, 3.0}) {
        const Point corner{half_width / 2.0, half_height_u};
        consider(base,
                 {.form = Field::Form::around_object, .source = source, .extent = {corner * -1, corner}},
                 kCostOfField + kCostOfNumber);
      }
    }
  }

  void try_attractions(const Theory& base, Field field, double cost) {
    const auto misfit_at = [&](double radius_u) {
      field.extent = {{-radius_u, -radius_u}, {radius_u, radius_u}};
      return consider(base, field, cost);
    };
    for (const int power : {1, -2}) {
      field.power = power;
      std::pair<double, double> best{INFINITY, 0};
      for (int quarters = 4; quarters <= 28; ++quarters)
        best = std::min(best, {misfit_at(quarters / 4.0), quarters / 4.0});
      for (const double change_u : {-0.15, -0.1, -0.05, 0.05, 0.1, 0.15}) misfit_at(best.second + change_u);
    }
  }

  std::span<const Flight> flights_;
  const Theory& held_;
  const Rules& told_;
  Theory usual_;
  Theory best_;
  std::vector<double> errors_u_;  ///< Of each dot of each flight.
  double least_cost_ = 0;
  /// Taken off the cost of a field that replaces one which has been paid for.
  double credit_ = 0;
  bool has_changed_ = false;
};

}  // namespace

double worst_miss_u(const Theory& theory, const Flight& flight, const Rules& told) {
  const std::vector<Point> dots = predict_dots(theory, flight, told);
  double worst_u = 0;
  for (std::size_t i = 0; i < dots.size(); ++i)
    worst_u = std::max(worst_u, (dots[i] - flight.dots[i]).length());
  return worst_u;
}

std::optional<Theory> explain_flights(std::span<const Flight> flights, const Theory& held, const Rules& told,
                                      bool refines) {
  return Explainer(flights, held, told).explain(refines);
}

}  // namespace skua::birds
