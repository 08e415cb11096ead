#include "planner/validate/causes.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/validate/explain.h"
#include "planner/validate/obstacles.h"
#include "support/text.h"

namespace skua::validation {
namespace {

constexpr std::size_t kMostLinks = 4;

void append_conjuncts(const Test& test, std::vector<Test>& conjuncts) {
  if (test.kind != Test::Kind::all) return conjuncts.push_back(test);
  for (const Test& child : test.children) append_conjuncts(child, conjuncts);
}

std::string title_of(const Actor& actor) {
  switch (actor.cause) {
    case Trace::Cause::time:
      return (actor.rule != nullptr ? "the process " : "the action ") + actor.name;
    case Trace::Cause::start:
      return "the start of " + actor.name;
    case Trace::Cause::end:
      return "the end of " + actor.name;
    case Trace::Cause::event:
      return "the event " + actor.name;
    case Trace::Cause::timed:
      return "the timed effect " + actor.name;
    case Trace::Cause::action:
      break;
  }
  return actor.name;
}

/// Which way the right side must move for the comparison to be harder to meet. 0 for an equality.
double tightening_of(const Test& comparison) {
  if (comparison.comparison == pddl::Comparison::equal) return 0;
  return (comparison.comparison > pddl::Comparison::equal) == comparison.positive ? 1 : -1;
}

class Storyteller {
 public:
  Storyteller(World& world, const Replay& replay) : world_(world), replay_(replay) {}

  /// `obstacles` is asked if the test has never held.
  Causes tell(const Test& test, const Execution& execution,
              const std::function<std::string()>& obstacles) && {
    const Inquiry::Finding finding = ask({&test, 1}, false, {execution.time, execution.jumps}, true).front();
    if (test.kind == Test::Kind::comparison) {
      causes_.boundary = {test.written, tightening_of(test), std::abs(test.difference(execution.values())),
                          finding.turn ? finding.turn->speed : 0};
    }
    causes_.story = write(world_, test);
    if (finding.turn) {
      const Turn& turn = *finding.turn;
      causes_.story += is_flow(turn)
                           ? fmt::format(" is false since {}, when ", time_of(turn))
                           : fmt::format(" is false since {} at {}", title_of(turn.actor), time_of(turn));
      follow(turn);
      causes_.story += afterword_;
    } else if (finding.move) {
      causes_.story +=
          fmt::format(" has been false from the start; its values were last changed by {}, at {}",
                      title_of(finding.move->actor), time_of(*finding.move)) +
          obstacles();
    } else {
      causes_.story += " has been false from the start" + obstacles();
    }
    return std::move(causes_);
  }

 private:
  static bool is_flow(const Turn& turn) { return turn.actor.cause == Trace::Cause::time; }
  static std::string time_of(const Turn& turn) { return short_decimal(turn.at.time); }
  static std::string short_decimal(double value) { return rounded_decimal(std::round(value * 1e6) / 1e6); }

  std::vector<Inquiry::Finding> ask(std::span<const Test> tests, bool wanted, Instant limit,
                                    bool looks_ahead) const {
    Inquiry inquiry(world_, tests, wanted, limit);
    replay_(inquiry, [&](Execution& execution) {
      if (looks_ahead) inquiry.look_ahead(execution);
    });
    return inquiry.findings;
  }

  /// The last of the rule's conditions to become true. The turn points into `conjuncts`.
  std::optional<Turn> trigger_of(const Rule& rule, Instant limit, bool is_event,
                                 std::vector<Test>& conjuncts) const {
    append_conjuncts(rule.condition, conjuncts);
    std::optional<Turn> last;
    for (const Inquiry::Finding& finding : ask(conjuncts, true, limit, is_event)) {
      if (finding.turn && (!last || finding.turn->at > last->at)) last = finding.turn;
    }
    return last;
  }

  /// The story has just named the turn or, for a flow, said "when".
  void follow(const Turn& turn) {
    causes_.links.push_back({pddl::round_time(turn.at.time), turn.actor.name});
    if (is_flow(turn)) {
      causes_.story += fmt::format("{} reached {} under {}", write(world_, turn.comparison->sides[turn.side]),
                                   short_decimal(turn.level), title_of(turn.actor));
      if (afterword_.empty() && !turn.inputs.empty())
        afterword_ = fmt::format("; the rate was {:.6g}{}", turn.speed, turn.inputs);
      if (turn.actor.rule == nullptr)
        causes_.story += ", which started at " + short_decimal(turn.actor.start);
    }
    if (turn.actor.rule == nullptr || causes_.links.size() >= kMostLinks) return;
    is_flow(turn) ? follow_process(turn) : follow_event(turn);
  }

  void follow_event(const Turn& firing) {
    std::vector<Test> conjuncts;
    const std::optional<Turn> trigger = trigger_of(*firing.actor.rule, firing.at, true, conjuncts);
    if (!trigger) {
      causes_.story += ", whose condition held from the start";
      return;
    }
    if (is_flow(*trigger) && !causes_.boundary)
      causes_.boundary = {trigger->comparison->written, -tightening_of(*trigger->comparison), 0,
                          trigger->speed};
    causes_.story +=
        is_flow(*trigger) ? ", when " : fmt::format(", which {} set off", title_of(trigger->actor));
    follow(*trigger);
  }

  void follow_process(const Turn& flow) {
    std::vector<Test> conjuncts;
    const std::optional<Turn> trigger =
        trigger_of(*flow.actor.rule, {flow.flow_end, flow.at.jumps}, false, conjuncts);
    if (!trigger) {
      causes_.story += ", which has run from the start";
      return;
    }
    causes_.story += is_flow(*trigger) ? fmt::format(", which began at {}, when ", time_of(*trigger))
                                       : fmt::format(", which {} started at {}", title_of(trigger->actor),
                                                     time_of(*trigger));
    follow(*trigger);
  }

  World& world_;
  const Replay& replay_;
  Causes causes_;
  std::string afterword_;  ///< What the first flow in the story depended on.
};

}  // namespace

Causes find_causes(World& world, const Test& test, const Execution& execution, const Replay& replay) {
  return Storyteller(world, replay).tell(test, execution, [&] {
    return describe_obstacles(world, test, execution);
  });
}

Causes find_hardest_causes(World& world, const Test& goal, const Execution& execution, const Replay& replay) {
  const std::optional<Obstacle> hardest = find_hardest_obstacle(world, goal, execution);
  if (!hardest) return {};
  Causes causes{.links = {}, .story = hardest->story, .boundary = {}};
  if (hardest->goal)
    causes = Storyteller(world, replay).tell(*hardest->goal, execution, [&] { return hardest->story; });
  causes.story += hardest->deadline;
  causes.hardness = hardest->hardness;
  causes.next_step = hardest->next_step;
  return causes;
}

}  // namespace skua::validation
