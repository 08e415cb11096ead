#include "planner/validate/remedies.h"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "planner/validate/explain.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::validation {
namespace {

bool is_linear(const World& world, const Number& number) {
  using pddl::Operation;
  if (number.kind != Number::Kind::operation || is_fixed(world, number)) return true;
  const auto changing =
      std::ranges::count_if(number.operands, [&](const Number& each) { return !is_fixed(world, each); });
  const bool keeps_linear =
      number.operation == Operation::add || number.operation == Operation::subtract ||
      number.operation == Operation::negate || (number.operation == Operation::multiply && changing == 1) ||
      (number.operation == Operation::divide && is_fixed(world, number.operands.back()));
  return keeps_linear &&
         std::ranges::all_of(number.operands, [&](const Number& each) { return is_linear(world, each); });
}

double signed_amount(const NumericChange& update, const Values& values) {
  return pddl::apply(update.update, 0, update.value.in(values));
}

std::string rate_text(const World& world, const std::string& source, const NumericChange& rate,
                      const Values& values) {
  return fmt::format("{:.6g} under {}{}", signed_amount(rate, values), source,
                     list_inputs(world, rate, values));
}

/// One fluent of a false comparison, and what moves it the right way.
class Lever {
 public:
  Lever(const Test& test, FluentSlot fluent, Achievers& achievers)
      : world_(achievers.world()), achievers_(achievers), fluent_(fluent), writers_(achievers.of(fluent)) {
    find_direction(test);
    for (const Contribution& writer : writers_) {
      if (!may_help(writer)) continue;
      const bool is_opposed = writer.update != nullptr && pddl::is_additive(writer.update->update) &&
                              direction_ * signed_amount(*writer.update, values()) < 0;
      remedies.push_back({writer, change(), 0, is_opposed});
    }
  }

  std::string change() const {
    const std::string_view verb = direction_ > 0   ? "raise"
                                  : direction_ < 0 ? "lower"
                                  : must_be_set()  ? "set"
                                                   : "change";
    return fmt::format("{} {}", verb, world_.name(fluent_));
  }

  /// If no other fluent can help, this one must get to the boundary. Drops the remedies that stop short of
  /// it, and returns why one does.
  std::string drop_what_falls_short() {
    if (direction_ == 0) return "";
    std::string why;
    std::erase_if(remedies, [&](const Remedy& remedy) {
      const std::string own = why_short(remedy);
      if (why.empty()) why = own;
      return !own.empty();
    });
    const std::string stall = weigh_flows();
    return stall.empty() ? why : stall;
  }

  std::vector<Remedy> remedies;

 private:
  const Values& values() const { return achievers_.judge().values(); }
  bool must_be_set() const { return std::isnan(values()[fluent_]) || world_.is_object_fluent(fluent_); }

  Values values_with(double value) const {
    Values changed = values();
    changed[fluent_] = value;
    return changed;
  }

  void find_direction(const Test& test) {
    if (must_be_set()) {
      if (test.kind == Test::Kind::comparison && is_fixed(world_, test, fluent_)) wanted_ = &test;
      return;
    }
    if (test.kind != Test::Kind::comparison || !is_linear(world_, test.sides[0]) ||
        !is_linear(world_, test.sides[1]))
      return;
    const double difference = test.difference(values());
    const double slope = test.difference(values_with(values()[fluent_] + 1)) - difference;
    const bool is_equality = test.comparison == pddl::Comparison::equal;
    if (!(std::abs(slope) > 0) || (is_equality && !test.positive)) return;
    const bool must_rise =
        is_equality ? difference < 0 : (test.comparison > pddl::Comparison::equal) == test.positive;
    direction_ = (slope > 0) == must_rise ? 1 : -1;
    boundary_ = values()[fluent_] - difference / slope;
  }

  bool has_known_amount(const Contribution& writer, std::optional<FluentSlot> given = std::nullopt) const {
    return writer.update != nullptr && !writer.achiever->has_open_amounts &&
           is_fixed(world_, writer.update->value, given);
  }

  /// As a crew is given back at the end of a job.
  static bool only_gives_back(const Contribution& writer, const World& world) {
    const NumericChange& given = *writer.update;
    return writer.when == When::end && is_fixed(world, given.value) &&
           std::ranges::any_of(writer.achiever->start.numeric, [&](const NumericChange& taken) {
             return taken.target == given.target && pddl::is_additive(taken.update) &&
                    taken.update != given.update && taken.value == given.value;
           });
  }

  bool may_help(const Contribution& writer) const {
    if (writer.update == nullptr) return true;
    const bool assigns = writer.update->update == pddl::Update::assign;
    if (must_be_set()) {
      return assigns && (wanted_ == nullptr || !has_known_amount(writer) ||
                         Judge(achievers_.judge().facts(), values_with(writer.update->value.in(values())))
                             .holds(*wanted_));
    }
    if (direction_ == 0 || !has_known_amount(writer)) return true;
    if (assigns) return direction_ * (writer.update->value.in(values()) - values()[fluent_]) > 0;
    return !pddl::is_additive(writer.update->update) ||
           (direction_ * signed_amount(*writer.update, values()) > 0 && !only_gives_back(writer, world_));
  }

  /// Whether it is a bound on this fluent alone that fails for all the values from `from` to the boundary.
  bool bars(const Test& test, double from) const {
    if (test.kind != Test::Kind::comparison || test.comparison == pddl::Comparison::equal ||
        is_fixed(world_, test) || !is_fixed(world_, test, fluent_) || !is_linear(world_, test.sides[0]) ||
        !is_linear(world_, test.sides[1]))
      return false;
    return std::ranges::none_of(std::array{from, boundary_}, [&](double value) {
      return Judge(achievers_.judge().facts(), values_with(value)).with_boundaries().holds(test);
    });
  }

  std::string why_short(const Remedy& remedy) const {
    const bool flows = remedy.when == When::throughout;
    if (remedy.update == nullptr || (!flows && !has_known_amount(remedy))) return "";
    const std::string& name = remedy.achiever->name;
    if (remedy.update->update == pddl::Update::assign) {
      const double value = remedy.update->value.in(values());
      return direction_ * (boundary_ - value) > pddl::kTolerance
                 ? fmt::format("{} would {}, but only to {}", name, change(), rounded_decimal(value))
                 : "";
    }
    if (!pddl::is_additive(remedy.update->update)) return "";
    const double amount = has_known_amount(remedy) ? signed_amount(*remedy.update, values()) : 0;
    // A durative action may take the fluent any way beyond what it asks for at its start.
    for (const Need& need : remedy.needs) {
      if ((!flows || need.when == When::throughout) &&
          bars(need.test, boundary_ - amount * (flows ? remedy.achiever->shortest : 1)))
        return fmt::format("{} would {}, but only while {}", name, change(), bound_text(need.test));
    }
    for (const Test& limit : achievers_.limits()) {
      if (flows && bars(limit, boundary_))
        return fmt::format("{} would {}, but a constraint demands {}", name, change(), bound_text(limit));
    }
    return "";
  }

  std::string bound_text(const Test& test) const {
    std::vector<FluentSlot> constants = fluents_of(test);
    std::erase(constants, fluent_);
    return write(world_, test) + list_values(world_, constants, values());
  }

  bool cannot_be_stopped(const Contribution& writer, const Values& there) const {
    const Judge judge(achievers_.judge().facts(), there);
    return writer.achiever->is_process && std::ranges::all_of(writer.needs, [&](const Need& need) {
             return is_fixed(world_, need.test, fluent_) && judge.holds(need.test);
           });
  }

  /// Adds up the rates at the boundary, at their most helpful. Says so if they do not get across it.
  std::string weigh_flows() {
    const auto is_known_flow = [&](const Remedy& each) {
      return each.when == When::throughout && has_known_amount(each, fluent_);
    };
    if (remedies.empty() || !std::ranges::all_of(remedies, is_known_flow)) return "";
    const Values there = values_with(boundary_);
    double speed = 0;
    bool is_constant = true;
    std::vector<std::string> rates;
    const auto add = [&](const Contribution& flow) {
      speed += direction_ * signed_amount(*flow.update, there);
      rates.push_back(rate_text(world_, flow.achiever->name, *flow.update, there));
    };
    for (const Remedy& remedy : remedies) {
      is_constant &= has_known_amount(remedy);
      if (direction_ * signed_amount(*remedy.update, there) >= 0) add(remedy);
    }
    for (Remedy& remedy : remedies)
      remedy.span = is_constant && speed > 0 ? std::abs(boundary_ - values()[fluent_]) / speed : 0;
    for (const Contribution& writer : writers_) {
      if (writer.when == When::throughout && has_known_amount(writer, fluent_) &&
          direction_ * signed_amount(*writer.update, there) < 0 && cannot_be_stopped(writer, there))
        add(writer);
    }
    // A flow that helps for now, and has turned round by the boundary, is not the one to get there.
    const auto has_turned = [&](const Remedy& each) {
      return direction_ * signed_amount(*each.update, there) < 0;
    };
    if (std::ranges::all_of(remedies, has_turned) && rates.empty()) add(remedies.front());
    std::erase_if(remedies, has_turned);
    if (!(speed < 0)) return "";
    remedies.clear();
    return fmt::format("{} cannot get to {}: there it would change at a rate of {}", world_.name(fluent_),
                       rounded_decimal(boundary_), fmt::join(rates, ", and of "));
  }

  const World& world_;
  const Achievers& achievers_;
  FluentSlot fluent_;
  std::vector<Contribution> writers_;
  int direction_ = 0;             ///< 0 if either way may help.
  double boundary_ = 0;           ///< With a direction: where the comparison turns, if nothing else changes.
  const Test* wanted_ = nullptr;  ///< For a fluent that must be set: the test, if that alone decides it.
};

}  // namespace

Remedies remedies_for(const Test& test, Achievers& achievers) {
  Remedies found;
  if (test.kind == Test::Kind::fact) {
    for (Contribution& each : achievers.of(test.fact, test.positive)) found.all.push_back({std::move(each)});
    return found;
  }
  std::vector<FluentSlot> fluents = fluents_of(test);
  sort_unique(fluents);
  const auto is_unset = [&](FluentSlot fluent) { return std::isnan(achievers.judge().values()[fluent]); };
  if (const auto unset = std::ranges::find_if(fluents, is_unset); unset != fluents.end()) {
    fluents.assign(1, FluentSlot{*unset});
  } else {
    std::erase_if(fluents, [&](FluentSlot fluent) { return achievers.world().is_static(fluent); });
  }
  std::deque<Lever> levers;
  std::vector<std::string> changes;
  for (const FluentSlot fluent : fluents) {
    changes.push_back(levers.emplace_back(test, fluent, achievers).change());
    if (levers.back().remedies.empty()) levers.pop_back();
  }
  if (levers.size() == 1) found.why_none = levers.front().drop_what_falls_short();
  if (found.why_none.empty())
    found.why_none = fmt::format("nothing can {} from here on", fmt::join(changes, " or "));
  for (Lever& lever : levers) std::ranges::move(lever.remedies, std::back_inserter(found.all));
  return found;
}

std::optional<double> time_left(const Test& test, Achievers& achievers) {
  const World& world = achievers.world();
  std::vector<FluentSlot> fluents = fluents_of(test);
  std::erase_if(fluents, [&](FluentSlot fluent) { return world.is_static(fluent); });
  if (test.kind != Test::Kind::comparison || test.comparison == pddl::Comparison::equal ||
      fluents.size() != 1 || !world.flows(fluents.front()) || !is_linear(world, test.sides[0]) ||
      !is_linear(world, test.sides[1]) || !achievers.judge().holds(test) || achievers.is_tired())
    return std::nullopt;
  const std::vector<Contribution> writers = achievers.of(fluents.front());
  const Judge judge = achievers.judge();
  const auto always_holds = [&](const Need& need) {
    return is_fixed(world, need.test) && judge.holds(need.test);
  };
  Values later = judge.values();
  for (const Contribution& writer : writers) {
    if (!writer.achiever->is_process || !is_fixed(world, writer.update->value) ||
        !std::ranges::all_of(writer.needs, always_holds))
      return std::nullopt;
    later[fluents.front()] += signed_amount(*writer.update, judge.values());
  }
  const double difference = test.difference(judge.values());
  const double time = difference / (difference - test.difference(later));
  return time > 0 && std::isfinite(time) ? std::optional(time) : std::nullopt;
}

std::string describe_rates(FluentSlot fluent, const Achievers& achievers) {
  const World& world = achievers.world();
  const Judge judge = achievers.judge();
  std::vector<std::string> rates;
  for (const Rule& process : world.processes) {
    if (!Execution::is_enabled(process, judge)) continue;
    for_each_applying(process.change, judge, [&](const Change& part) {
      for (const NumericChange& rate : part.numeric) {
        if (rate.target == fluent)
          rates.push_back(rate_text(world, world.name(process), rate, judge.values()));
      }
    });
  }
  return rates.empty() ? ""
                       : fmt::format("{} now changes at a rate of {}", world.name(fluent),
                                     fmt::join(rates, ", and of "));
}

}  // namespace skua::validation
