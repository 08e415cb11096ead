#include "planner/validate/obstacles.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/ranges.h>

#include "planner/pddl/writer.h"
#include "planner/validate/explain.h"
#include "planner/validate/lack_graph.h"
#include "support/text.h"

namespace skua::validation {
namespace {

/// Greater is harder. Of two that are out of reach, the nearer cause explains more.
std::tuple<Hardness, double, double> difficulty_of(const Lack& lack) {
  const double steps = lack.effort.value_or(Effort{}).steps;
  return lack.hardness() >= Hardness::lost ? std::tuple(lack.hardness(), 0.0, -steps)
                                           : std::tuple(lack.hardness(), lack.ready, steps);
}

/// Null if there is none. Where all lead in a circle, the one with the fewest lacks is taken.
const Way* likeliest_way(const Lack& lack, bool among_misfits) {
  const auto rank = [](const Way& way) {
    return std::tuple(!way.effort, way.effort.value_or(Effort{}), way.lacks.size());
  };
  const Way* best = nullptr;
  for (const Way& way : lack.ways) {
    if (way.is_misfit == among_misfits && (best == nullptr || rank(way) < rank(*best))) best = &way;
  }
  return best;
}

/// A lack, the way to mend it, and what that lacks most.
struct Link {
  const Lack* lack;
  const Way* way = nullptr;
  const Need* need = nullptr;
  const Lack* next = nullptr;
};

Link link_by(const Lack& lack, const Way* way) {
  if (way == nullptr || way->lacks.empty() || way->missed != nullptr) return {&lack, way};
  const auto [need, next] =
      std::ranges::max(way->lacks, {}, [](const auto& each) { return difficulty_of(*each.second); });
  return {&lack, way, need, next};
}

/// It ends with a link that has no next lack, or whose next lack it has passed already.
std::vector<Link> chain_from(const Lack& first) {
  std::vector<Link> chain;
  for (const Lack* lack = &first; lack != nullptr; lack = chain.back().next) {
    const auto circle = std::ranges::find(chain, lack, &Link::lack);
    if (circle == chain.end()) {
      chain.push_back(link_by(*lack, likeliest_way(*lack, false)));
      continue;
    }
    // Places that lead only to each other lack a road from outside, which is a misfit's condition.
    const auto exit = std::find_if(circle, chain.end(), [](const Link& link) {
      const Way* const way = likeliest_way(*link.lack, true);
      return way != nullptr && way->effort;
    });
    if (exit == chain.end()) break;
    *exit = link_by(*exit->lack, likeliest_way(*exit->lack, true));
    chain.erase(exit + 1, chain.end());
  }
  return chain;
}

std::string time_text(double time) {
  return rounded_decimal(std::round(time * 1e3) / 1e3);
}

class ObstacleWriter {
 public:
  explicit ObstacleWriter(const Achievers& achievers) : achievers_(achievers), world_(achievers.world()) {}

  /// `purpose` replaces what the first way would do.
  std::string story_of(const Lack& first, std::optional<std::string> purpose = std::nullopt) const {
    constexpr std::size_t kFirstClauses = 2;
    constexpr std::size_t kLastClauses = 4;
    std::vector<std::string> clauses;
    std::string it = "it";
    const std::vector<Link> chain = chain_from(first);
    for (const Link& link : chain) {
      if (link.way != nullptr && link.way->remedy.achiever == nullptr && link.next != nullptr) {
        it = write(world_, link.next->test);
        continue;
      }
      std::string clause = clause_of(link, std::exchange(it, "that"), std::exchange(purpose, std::nullopt));
      if (!clause.empty() && (clauses.empty() || clause != clauses.back()))
        clauses.push_back(std::move(clause));
      if (link.need != nullptr && link.need->clash != Need::Clash::none) break;
    }
    if (chain.back().next != nullptr && !clauses.empty()) clauses.back() += ", which leads in a circle";
    if (clauses.size() > kFirstClauses + kLastClauses + 1) {
      clauses.erase(clauses.begin() + kFirstClauses + 1, clauses.end() - kLastClauses);
      clauses[kFirstClauses] = "...";
    }
    return clauses.empty() ? "" : fmt::format("; {}", fmt::join(clauses, "; "));
  }

  /// The first window to close for good, among the likeliest ways to the lack.
  std::string deadline_of(const Lack& first) const {
    const Opening* soonest = nullptr;
    const Way* user = nullptr;
    std::set<const Lack*> seen{&first};
    for (std::vector<const Lack*> open{&first}; !open.empty();) {
      const Way* const way = likeliest_way(*open.back(), false);
      open.pop_back();
      if (way == nullptr) continue;
      for (const Opening& opening : way->openings) {
        if (opening.closes() >= (soonest != nullptr ? soonest->closes() : HUGE_VAL)) continue;
        soonest = &opening;
        user = way;
      }
      for (const auto& [need, lack] : way->lacks) {
        if (seen.insert(lack).second) open.push_back(lack);
      }
    }
    return soonest == nullptr
               ? ""
               : fmt::format("; {} also needs {}", user->remedy.achiever->name, text_of(*soonest));
  }

 private:
  std::string text_of(const Opening& opening) const {
    const Test& test = opening.need.test;
    return fmt::format("{}, which {} false at the deadline {}", write(world_, test),
                       test.kind == Test::Kind::fact ? "a timed effect makes" : "turns",
                       time_text(opening.closes()));
  }

  std::string text_of(const Need& need) const {
    const Judge judge = achievers_.judge();
    const Test& test = need.test;
    if (need.clash == Need::Clash::own_start)
      return fmt::format("needs {} over all, which its own start makes false", write(world_, test));
    if (need.clash == Need::Clash::constraint)
      return fmt::format("breaks the constraint that {} always holds", write(world_, test));
    if (test.kind == Test::Kind::has_value && test.positive)
      return "needs a value for " + write(world_, test.sides.front());
    return "needs " + explain(world_, test, judge, judge.values());
  }

  std::string dead_end_of(const Lack& lack, const std::string& it) const {
    if (is_fixed(world_, lack.test)) return "nothing in the task can change " + it;
    return lack.why_none.empty() ? fmt::format("nothing can make {} true from here on", it) : lack.why_none;
  }

  std::string clause_of(const Link& link, const std::string& it,
                        const std::optional<std::string>& purpose) const {
    if (link.lack->is_dead_end) return dead_end_of(*link.lack, it);
    if (link.way == nullptr || link.way->remedy.achiever == nullptr) return "";
    const Way& way = *link.way;
    const Remedy& remedy = way.remedy;
    const std::string offer =
        fmt::format("{} would {}", remedy.achiever->name,
                    remedy.change.empty() ? fmt::format("make {} true", it) : remedy.change);
    const std::string lead = purpose ? *purpose + remedy.achiever->name : offer + ", but";
    if (way.missed != nullptr) {
      const bool is_start = way.missed->need.when == When::start;
      return fmt::format("{} needs {}, and it cannot {} before {}", lead, text_of(*way.missed),
                         is_start ? "start" : "end", time_text(is_start ? way.start : way.end));
    }
    if (link.need != nullptr) return fmt::format("{} {}", lead, text_of(*link.need));
    const bool runs = remedy.achiever->is_process && remedy.update != nullptr;
    const std::string rates = runs ? describe_rates(remedy.update->target, achievers_) : "";
    return rates.empty() ? offer : rates;
  }

  const Achievers& achievers_;
  const World& world_;
};

}  // namespace

std::string describe_obstacles(World& world, const Test& test, const Execution& execution) {
  LackGraph graph(world, execution);
  const Lack& lack = graph.add(test);
  graph.complete();
  return ObstacleWriter(graph.achievers).story_of(lack);
}

std::optional<Obstacle> find_hardest_obstacle(World& world, const Test& goal, const Execution& execution) {
  struct Target {
    const Lack* lack;
    const Monitors::Debt* debt;
    bool is_late() const {
      return debt != nullptr && lack->hardness() < Hardness::lost &&
             lack->ready > debt->due + pddl::kTimeTolerance;
    }
  };
  LackGraph graph(world, execution);
  std::vector<Target> targets;
  const auto add = [&](const Test& whole, const Monitors::Debt* debt) {
    std::vector<Need> parts;
    append_needs(whole, When::end, nullptr, parts);
    for (const Need& part : parts) {
      if (!execution.judge().holds(part.test)) targets.push_back({&graph.add(part.test), debt});
    }
  };
  add(goal, nullptr);
  const std::vector<Monitors::Debt> debts = execution.monitors.debts();
  for (const Monitors::Debt& debt : debts) add(*debt.test, &debt);
  if (targets.empty()) return std::nullopt;
  graph.complete();

  const Target hardest = std::ranges::max(targets, {}, [](const Target& each) {
    return each.is_late() ? std::tuple(Hardness::late, 0.0, -each.debt->due) : difficulty_of(*each.lack);
  });
  const Lack& lack = *hardest.lack;
  const ObstacleWriter writer(graph.achievers);
  Obstacle obstacle{lack.test, writer.story_of(lack), "",
                    hardest.is_late() ? Hardness::late : lack.hardness()};
  if (hardest.debt != nullptr) {
    obstacle.goal.reset();
    obstacle.story = hardest.is_late() ? fmt::format("the deadline of {} is missed: {} cannot hold before {}",
                                                     hardest.debt->constraint, write(world, lack.test),
                                                     time_text(lack.ready))
                                       : fmt::format("the constraint {} needs {}{}", hardest.debt->constraint,
                                                     write(world, lack.test), obstacle.story);
  }
  if (obstacle.hardness >= Hardness::lost) return obstacle;
  if (const Way* last = chain_from(lack).back().way; last != nullptr && last->remedy.achiever != nullptr) {
    obstacle.next_step = last->remedy.achiever->step;
    if (obstacle.next_step) obstacle.next_step->time = last->start;
  }
  const auto soonest = std::ranges::min_element(debts, {}, &Monitors::Debt::due);
  const bool has_deadline = soonest != debts.end() && soonest->due < HUGE_VAL && &*soonest != hardest.debt;
  obstacle.deadline = has_deadline ? fmt::format("; the deadline of {} must be met too", soonest->constraint)
                                   : writer.deadline_of(lack);
  return obstacle;
}

std::string why_never(World& world, const pddl::Schema& schema, const Execution& execution) {
  pddl::Universe universe(world.task());
  for (const pddl::TypedName& parameter : schema.parameters) {
    if (universe.objects_of(parameter.types).empty())
      return fmt::format("no object has the type {} of {}",
                         pddl::write_types(world.task().domain, parameter.types), parameter.name);
  }
  LackGraph graph(world, execution);
  const Lack& lack = graph.add(schema);
  graph.complete();
  if (lack.hardness() < Hardness::lost || lack.is_dead_end) return "";
  return ObstacleWriter(graph.achievers).story_of(lack, lack.ways.size() > 1 ? "even " : "").substr(2);
}

}  // namespace skua::validation
