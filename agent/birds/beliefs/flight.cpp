#include "agent/birds/beliefs/flight.h"

#include <algorithm>

#include "physics/birds/view/observation.h"

namespace skua::birds {
namespace {

using Eigen::Index;

/// Noise shifts all the dots of a flight alike, by about this many times the error of one.
constexpr double kShiftInErrors = 4;
constexpr double kDoubtOfEdgesU = 0.12;

Motion launch_of(const Flight& flight, const Rules& told) {
  const Point pull = direction_of(to_radians(flight.shot.angle_deg)) * flight.shot.power;
  return {flight.pivot - pull * told.launch.pull_u, pull * told.launch.speed_u_per_s};
}

/// For each step: what the gusts do along an axis, if they are larger by a margin.
Eigen::VectorXd gusts_along(const Flight& flight, const Rules& told, double Point::*axis, double margin_u) {
  Eigen::VectorXd pushes = Eigen::VectorXd::Zero(static_cast<Index>(flight.dots.size() * kStepsBetweenDots));
  Index step = 0;
  for (const Motion& motion : flight.path) {
    for (const auto& [region, push] : flight.influences.gusts) {
      if (region.grown(told.bird_radius_u(flight.bird) + margin_u)
              .overlaps({motion.position, motion.position}))
        pushes[step] += push.*axis / told.birds[index(flight.bird)].body.mass;
    }
    ++step;
  }
  return pushes;
}

void add_nuisance(fitting::Track& track) {
  track.nuisances.conservativeResizeLike(
      Eigen::MatrixXd::Zero(track.residuals.size(), track.nuisances.cols() + 1));
}

/// A strong force that sets in a step sooner or later leaves a very different flight, whatever its law.
void doubt_jolts(const Flight& flight, double Point::*axis, double step_s, const Eigen::MatrixXd& response,
                 fitting::Track& track) {
  constexpr double kLeastJoltUPerS2 = 2;
  const auto acceleration = [&](std::size_t step) {
    return (flight.path[step + 1].velocity - flight.path[step].velocity).*axis / step_s;
  };
  // Another launch speed looks like a jolt among the first dots, and must not be explained away as one.
  for (std::size_t step = 2 * kStepsBetweenDots; step + kStepsBetweenDots + 1 < flight.path.size();
       step += kStepsBetweenDots) {
    const double jolt = std::abs(acceleration(step + kStepsBetweenDots) - acceleration(step));
    if (jolt < kLeastJoltUPerS2) continue;
    add_nuisance(track);
    track.nuisances.col(track.nuisances.cols() - 1) =
        jolt * response.col(static_cast<Index>(step + kStepsBetweenDots / 2));
  }
}

// The game adds each acceleration to the velocity before it moves a body.
fitting::Track track_of(const Flight& flight, const Rules& told, double Point::*axis) {
  const Index rows = std::ssize(flight.dots);
  const auto between = static_cast<Index>(kStepsBetweenDots);
  const double step_s = told.world.step_s;
  const Motion start = launch_of(flight, told);
  const double fall = axis == &Point::y ? -told.bird_gravity_u_per_s2(flight.bird) : 0;
  const Eigen::VectorXd pushes = gusts_along(flight, told, axis, 0);
  Eigen::MatrixXd response = Eigen::MatrixXd::Zero(rows, rows * between);
  fitting::Track track{{},
                       Eigen::VectorXd(rows),
                       {{}, {}},
                       Eigen::MatrixXd(rows, 2),
                       Eigen::MatrixXd::Constant(rows, 1, kShiftInErrors)};
  for (Index row = 0; row < rows; ++row) {
    const Index steps = (row + 1) * between;
    for (Index step = 0; step < steps; ++step)
      response(row, step) = step_s * step_s * static_cast<double>(steps - step) / flight.dot_error_u;
    track.constants(row, 0) = fall * response.row(row).sum();
    track.constants(row, 1) = start.velocity.*axis * static_cast<double>(steps) * step_s / flight.dot_error_u;
    track.residuals[row] =
        (flight.dots[static_cast<std::size_t>(row)] - start.position).*axis / flight.dot_error_u -
        track.constants.row(row).sum() - response.row(row).dot(pushes);
  }
  // Each crossing of an edge may have come a little sooner or later.
  const Eigen::VectorXd doubts =
      gusts_along(flight, told, axis, kDoubtOfEdgesU) - gusts_along(flight, told, axis, -kDoubtOfEdgesU);
  for (Index step = 0; step < doubts.size(); ++step) {
    if (doubts[step] == 0) continue;
    if (step == 0 || doubts[step - 1] == 0) add_nuisance(track);
    track.nuisances.col(track.nuisances.cols() - 1) += doubts[step] * response.col(step);
  }
  doubt_jolts(flight, axis, step_s, response, track);
  track.values.resize(response.cols(), 0);
  track.responses[axis == &Point::y ? 1 : 0] = std::move(response);
  return track;
}

}  // namespace

std::array<fitting::Track, 2> tracks_of(const Flight& flight, const Rules& told) {
  return {track_of(flight, told, &Point::x), track_of(flight, told, &Point::y)};
}

void trace(Flight& flight, const Rules& told) {
  flight.path.clear();
  const fitting::Library library{.rates = {{"", ""}, {"", ""}}};
  const fitting::Study study(library, {track_of(flight, told, &Point::x), track_of(flight, told, &Point::y)},
                             {.cost_of_disturbance = 0});
  const fitting::Account account = study.account_of({});
  const Eigen::MatrixXd extra = study.disturbance_of(account, 0) + study.disturbance_of(account, 1);
  Motion now = launch_of(flight, told);
  for (Index step = 0; step < extra.rows(); ++step) {
    flight.path.push_back(now);
    now.velocity =
        now.velocity +
        Point{extra(step, 0), extra(step, 1) - told.bird_gravity_u_per_s2(flight.bird)} * told.world.step_s;
    now.position = now.position + now.velocity * told.world.step_s;
  }
}

}  // namespace skua::birds
