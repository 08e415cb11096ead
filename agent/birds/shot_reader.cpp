#include "agent/birds/shot_reader.h"

#include <algorithm>
#include <cmath>

namespace skua::birds {
namespace {

constexpr std::string_view kRelease = "release";

bool is_tap(const std::string& action) {
  return action == "boost" || action == "split" || action == "drop-egg" || action == "explode" ||
         action.starts_with("tap");
}

}  // namespace

ShotReader::ShotReader(const pddl::Task& task) {
  for (const auto& [fluent, value] : task.problem.values) {
    const std::string& function = task.domain.functions[fluent.symbol].name;
    if (function == "lowest-angle") lowest_angle_deg_ = value;
    if (function == "highest-angle") highest_angle_deg_ = value;
    if (function == "aim-rate") aim_rate_deg_per_s_ = value;
    if (function == "pull-share" && value > 0) pulls_.emplace_back(fluent.arguments.at(0).resolve({}), value);
  }
}

const pddl::PlanStep* ShotReader::first_release(const pddl::Plan& plan) {
  const auto found = std::ranges::find(plan.steps, kRelease, &pddl::PlanStep::action);
  return found == plan.steps.end() ? nullptr : &*found;
}

std::size_t ShotReader::count_releases(const pddl::Plan& plan) {
  return static_cast<std::size_t>(std::ranges::count(plan.steps, kRelease, &pddl::PlanStep::action));
}

int ShotReader::steps_to(double angle_deg) const {
  return static_cast<int>(
      std::lround((std::min(angle_deg, highest_angle_deg_) - lowest_angle_deg_) / aim_rate_deg_per_s_));
}

std::optional<Shot> ShotReader::first_shot(const pddl::Plan& plan) const {
  const pddl::PlanStep* const release = first_release(plan);
  if (release == nullptr) return std::nullopt;
  Shot shot{std::min(highest_angle_deg_, lowest_angle_deg_ + aim_rate_deg_per_s_ * release->time)};
  for (const auto& [aim, pull] : pulls_) {
    if (std::ranges::count(release->arguments, aim) > 0) shot.power = pull;
  }
  for (const pddl::PlanStep* step = release + 1;
       step != std::to_address(plan.steps.end()) && step->action != kRelease && !shot.tap_s; ++step) {
    if (is_tap(step->action)) shot.tap_s = step->time - release->time;
  }
  return shot;
}

}  // namespace skua::birds
