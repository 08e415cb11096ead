#include "planner/validate/obstacles.h"

#include <fmt/ranges.h>

#include "planner/validate/achievers.h"
#include "planner/validate/explain.h"
#include "support/text.h"

namespace skua::validation {
namespace {

constexpr int kDeepestObstacle = 6;

class ObstacleSearch {
 public:
  struct Account {
    std::string text;
    bool is_hopeless = false;  ///< It ends in something that nothing can change.
  };

  ObstacleSearch(World& world, const Execution& execution) : world_(world), achievers_(world, execution) {}

  /// `test` is false. The account calls it `it`.
  Account account_for(const Test& test, std::string_view it, int depth) {
    if (achievers_.is_fixed(test)) return {fmt::format("; nothing in the task can change {}", it), true};
    const std::optional<Want> want = want_behind(test);
    if (!want || depth == kDeepestObstacle || !achievers_.pursued.insert(*want).second) return {};
    const std::string change =
        test.kind == Test::Kind::fact ? fmt::format("make {} true", it) : words_for(*want);
    Account account = account_of_achiever(*want, change, depth);
    achievers_.pursued.erase(*want);
    return account;
  }

 private:
  Account account_of_achiever(const Want& want, const std::string& change, int depth) {
    const std::optional<Achiever> best = achievers_.best_for(want);
    if (!best)
      return achievers_.is_tired() ? Account{} : Account{"; nothing can " + change + " from here on", true};
    if (best->lacks.empty())
      return {best->is_process ? rates_of(want.fluent) : fmt::format("; {} would {}", best->name, change)};
    std::optional<Account> chosen;
    for (const Test& lack : best->lacks) {
      Account account = achievers_.is_circular(lack)
                            ? Account{", which leads in a circle", best->distance.front() > 0}
                            : account_for(lack, "that", depth + 1);
      const Judge judge = achievers_.judge();
      const std::string link = fmt::format("; {} would {}, but needs {}", best->name, change,
                                           explain(world_, lack, judge, judge.values()));
      if (!account.text.starts_with(link)) account.text.insert(0, link);
      if (account.is_hopeless) return account;
      if (!chosen) chosen = account;
    }
    return chosen.value();
  }

  std::string words_for(const Want& want) const {
    if (want.fact)
      return fmt::format("make {} {}", world_.name(*want.fact), want.direction > 0 ? "true" : "false");
    return (want.direction == 0  ? "set "
            : want.direction > 0 ? "raise "
                                 : "lower ") +
           world_.name(want.fluent);
  }

  /// The first change that would help a false test.
  std::optional<Want> want_behind(const Test& test) {
    if (achievers_.judge().holds(test) || achievers_.is_fixed(test)) return std::nullopt;
    if (test.kind == Test::Kind::fact) return Want{test.fact, {}, test.positive ? 1 : -1};
    if (test.kind == Test::Kind::comparison) return want_behind_comparison(test);
    for (const Test& child : test.children) {
      if (const std::optional<Want> want = want_behind(child)) return want;
    }
    return std::nullopt;
  }

  std::optional<Want> want_behind_comparison(const Test& comparison) {
    constexpr double kNudge = 1e-6;
    std::vector<FluentSlot> fluents;
    for (const Number& side : comparison.sides) collect_fluents(side, fluents);
    const Values values = achievers_.judge().values();
    for (const FluentSlot fluent : fluents) {
      if (std::isnan(values[fluent]) || world_.is_object_fluent(fluent)) return Want{std::nullopt, fluent, 0};
      Values nudged = values;
      nudged[fluent] += kNudge * (1 + std::abs(values[fluent]));
      const double difference = comparison.difference(values);
      const double slope = comparison.difference(nudged) - difference;
      const bool must_rise = difference != 0
                                 ? difference < 0
                                 : (comparison.comparison > pddl::Comparison::equal) == comparison.positive;
      if (!world_.is_static(fluent) && std::abs(slope) > 0)
        return Want{std::nullopt, fluent, (slope > 0) == must_rise ? 1 : -1};
    }
    return std::nullopt;
  }

  /// What each running process does to the fluent, which shows where they cancel.
  std::string rates_of(FluentSlot fluent) {
    const Judge judge = achievers_.judge();
    std::vector<std::string> rates;
    for (const Rule& process : world_.processes) {
      if (!Execution::is_enabled(process, judge)) continue;
      for_each_applying(process.change, judge, [&](const Change& part) {
        for (const NumericChange& rate : part.numeric) {
          if (rate.target != fluent) continue;
          rates.push_back(fmt::format("{:.6g} under {}{}",
                                      pddl::apply(rate.update, 0, rate.value.in(judge.values())),
                                      world_.name(process), list_inputs(world_, rate, judge.values())));
        }
      });
    }
    return rates.empty() ? ""
                         : fmt::format("; {} now changes at a rate of {}", world_.name(fluent),
                                       fmt::join(rates, ", and of "));
  }

  const World& world_;
  AchieverSearch achievers_;
};

}  // namespace

std::string describe_obstacles(World& world, const Test& test, const Execution& execution) {
  return ObstacleSearch(world, execution).account_for(test, "it", 0).text;
}

}  // namespace skua::validation
