#include <deque>

#include <skua/planner.h>

#include "agent/examples/household/players.h"

namespace skua::embedded {
std::string_view household_domain();
}

namespace skua::household {
namespace {

class PlanningPlayer {
 public:
  PlanningPlayer()
      : world_(Domain::from_text(embedded::household_domain())), start_(world_.add("start", {"place"})) {
    world_.minimize("(total-cost)");
    world_.assign("total-cost", {}, 0);
    world_.set("at", {start_});
    world_.define("distance", [this](Objects places) -> std::optional<double> {
      const auto path = find_path(room_, cell_of(places[0]), cell_of(places[1]));
      return path ? std::optional(static_cast<double>(path->size())) : std::nullopt;
    });
  }

  Action act(const Room& room, std::size_t actor) {
    // Whatever anyone has put down or taken changes the ways, and may change what is best.
    const bool has_changed = room.things != room_.things;
    room_ = room;
    actor_ = actor;
    // Others move on, so a plan does not count them as obstacles.
    for (Actor& other : room_.actors) other.is_present = false;
    if (has_changed) replan();
    if (!next_) return {Action::Kind::done};
    const std::size_t thing = number_of(next_->arguments.back());
    return next_->action == "put-down" ? put_aside(room, actor, thing) : fetch(room, actor, thing);
  }

 private:
  static std::size_t number_of(Object thing) { return thing.as<std::size_t>(); }
  Cell cell_of(Object place) const {
    return place == start_ ? room_.actors[actor_].cell : room_.things[number_of(place)].cell;
  }

  void replan() {
    while (things_.size() < room_.things.size()) {
      std::size_t& number = numbers_.emplace_back(things_.size());
      things_.push_back(world_.add("thing-" + std::to_string(number), {"thing"}, &number));
      world_.assign("weight", {things_.back()}, room_.things[number].weight);
      world_.set("brought", {things_.back()}, room_.things[number].carrier == actor_);
      world_.wish("carrying", {things_.back()});
    }
    for (const Object& thing : things_) {
      world_.set("lies", {thing}, !room_.things[number_of(thing)].carrier);
      world_.set("carrying", {thing}, room_.things[number_of(thing)].carrier == actor_);
    }
    world_.assign("room-left", {}, room_.room_left(actor_));
    world_.invalidate("distance");
    const Plan plan = world_.plan({.optimal = true, .time_limit = Seconds(1)});
    next_ = plan.steps.empty() ? std::nullopt : std::optional(plan.steps.front());
  }

  World world_;
  Object start_;
  std::deque<std::size_t> numbers_;
  std::vector<Object> things_;
  Room room_;
  std::size_t actor_ = 0;
  std::optional<Step> next_;
};

}  // namespace

Client::Player make_planning_player() {
  return [player = std::make_shared<PlanningPlayer>()](const Room& room, std::size_t actor) {
    return player->act(room, actor);
  };
}

}  // namespace skua::household
