#include "planner/refute/balance.h"

#include <set>

#include <fmt/format.h>

#include "planner/heuristics/linear.h"
#include "planner/refute/shortage.h"
#include "planner/refute/wording.h"
#include "support/ranges.h"

namespace skua::refute {
namespace {

using Factors = std::map<lp::Column, double>;

/// What a row is about.
struct Account {
  enum class Kind : std::uint8_t { link, fact, stock, target, workload };
  Kind kind = Kind::link;
  std::string name{};
  Side side = Side::high;  ///< Of an amount: the way in which it must not fall short.
  double initially = 0;
  double bound = 0;
  const Resource* resource = nullptr;
  Interval stretch{};
};

class Books {
 public:
  Books(const Analysis& analysis, const Needs& needs)
      : question_(analysis.question),
        task_(question_.task),
        ranges_(analysis.last().ranges),
        times_(analysis.last().times),
        ends_(times_.ends_of_plan()),
        end_(system_.columns.add({ends_.first(), ends_.last()})) {
    for (const StepId id : task_.steps.ids()) add_columns(id);
    std::set<ConditionId> at_end;
    for (const Goal& goal : question_.goals) {
      if (goal.when == Goal::When::by_deadline) continue;
      for (const ConditionId part : task_.formulas().conjuncts(goal.condition)) at_end.insert(part);
    }
    for (const Literal literal : task_.literals.ids())
      add_fact(literal, at_end.contains(task_.literals[literal].condition));
    for (const ConditionId part : at_end) add_target(part, Moment::at_end);
    for (const auto& [part, due] : needs.conditions) {
      if (at_end.contains(part)) continue;
      const std::optional<Literal> literal = task_.literal_in(part);
      literal ? add_landmark(*literal) : add_target(part, Moment::at_best);
    }
    for (const FluentId fluent : task_.fluents.ids()) add_stock(fluent);
  }

  void add_workloads(const Resource& resource) {
    constexpr std::size_t kMostDeadlines = 12;
    const auto due_of = [&](StepId id) { return std::min(times_.of(id).ends.last(), ends_.last()); };
    std::vector<double> deadlines;
    for (const Resource::Holder& holder : resource.holders) deadlines.push_back(due_of(holder.step));
    sort_unique(deadlines);
    std::erase(deadlines, kForever);
    if (deadlines.empty()) {
      Factors factors{{end_, resource.capacity}};
      for (const auto& [id, amount] : resource.holders) add_load(id, amount, factors);
      add_row(factors, 0, {});
    }
    const std::size_t stride = 1 + deadlines.size() / kMostDeadlines;
    for (std::size_t i = 0; i < deadlines.size(); i += stride) {
      Interval stretch{kForever, deadlines[deadlines.size() - 1 - i]};
      Factors factors;
      for (const auto& [id, amount] : resource.holders) {
        if (due_of(id) > stretch.high) continue;
        stretch.low = std::min(stretch.low, times_.of(id).starts.first());
        add_load(id, amount, factors);
      }
      add_row(factors, -resource.capacity * std::max(0.0, stretch.width()),
              {.kind = Account::Kind::workload,
               .name = resource.name,
               .resource = &resource,
               .stretch = stretch});
    }
  }

  std::optional<std::string> audit() const {
    constexpr std::size_t kMostRows = 3000;
    constexpr std::size_t kMostColumns = 20'000;
    if (system_.rows.empty() || system_.rows.size() > kMostRows || system_.columns.size() > kMostColumns)
      return std::nullopt;
    const std::optional<Shortage> shortage = find_shortage(system_, question_.effort);
    return shortage ? std::optional(explain(*shortage)) : std::nullopt;
  }

 private:
  enum class Moment : bool { at_end, at_best };

  struct Columns {
    std::optional<lp::Column> count;
    std::optional<lp::Column> time;  ///< For which it runs, in all.
  };

  void add_row(const Factors& factors, double least, Account account) {
    question_.effort.spend(20 + 20 * factors.size());
    Inequalities::Row row{.least = least, .is_supply = account.kind > Account::Kind::fact};
    double worst = 0;
    for (const auto& [column, factor] : factors) {
      // One step could then meet the row, however short it is.
      if (!std::isfinite(factor)) return;
      if (factor != 0) row.terms.push_back({column, factor});
      worst += (system_.columns[column] * Interval::of(factor)).low;
    }
    if (!std::isfinite(least) || worst >= least) return;
    system_.rows.push_back(std::move(row));
    accounts_.push_back(std::move(account));
  }

  void add_load(StepId id, double amount, Factors& factors) const {
    const auto& [count, time] = columns_[id];
    factors[time ? *time : count.value()] -= amount * (time ? 1 : times_.duration_of(id).low);
  }

  void add_columns(StepId id) {
    const Step& step = task_.steps[id];
    Columns& columns = columns_[columns_.add({})];
    if (times_.of(id).starts.empty() || (step.kind == Step::Kind::process && step.flows.empty())) return;
    const double room = (times_.of(id).runs & TimeSet({0, ends_.last()})).length();
    if (step.kind == Step::Kind::process) {
      const TimeSet pauses = times_.of(ranges_.pause_of(step.flows.front()));
      const double forced = ends_.first() - (pauses & TimeSet({0, ends_.first()})).length();
      columns.time = system_.columns.add({std::clamp(forced, 0.0, room), room});
      add_row({{*columns.time, 1}, {end_, -1}}, -pauses.length(), {});
      return;
    }
    columns.count = system_.columns.add({0, step.kind == Step::Kind::timed ? 1 : kForever});
    if (step.flows.empty()) return;
    columns.time = system_.columns.add({0, step.locks.empty() ? kForever : room});
    add_row({{*columns.time, 1}, {*columns.count, -times_.duration_of(id).low}}, 0, {});
    add_row({{*columns.time, -1}, {*columns.count, times_.duration_of(id).high}}, 0, {});
  }

  void add_fact(Literal literal, bool is_goal) {
    const LiteralUse& use = task_.literals[literal];
    Factors factors;
    for (const StepId id : use.readers) {
      for (const Endpoint endpoint : {Endpoint::start, Endpoint::end}) {
        if (columns_[id].count && task_.steps[id].at(endpoint).takes(literal))
          factors[*columns_[id].count] -= 1;
      }
    }
    if (factors.empty() && !is_goal) return;
    for (const SnapId maker : use.makers) {
      const Snap& snap = task_.at(maker);
      if (columns_[maker.step].count && !std::ranges::binary_search(snap.needs, literal))
        factors[*columns_[maker.step].count] += 1;
    }
    add_row(factors, (is_goal ? 1 : 0) - (use.initially ? 1 : 0),
            {Account::Kind::fact, text_of(task_, use.condition), Side::high, use.initially ? 1.0 : 0.0});
  }

  void add_landmark(Literal literal) {
    Factors factors;
    for (const SnapId maker : task_.literals[literal].makers) {
      if (columns_[maker.step].count) factors[*columns_[maker.step].count] = 1;
    }
    add_row(factors, 1, {});
  }

  /// The most that each column adds to the weighted fluent.
  void add_gains(FluentId fluent, double weight, Moment moment, Factors& factors) const {
    const auto gain_of = [&](Interval change) {
      const double gain = change.empty() ? 0 : (change * Interval::of(weight)).high;
      return moment == Moment::at_best ? std::max(0.0, gain) : gain;
    };
    for (const SnapId writer : task_.fluents[fluent].writers) {
      if (columns_[writer.step].count)
        factors[*columns_[writer.step].count] += gain_of(ranges_.change_by(writer, fluent));
    }
    for (const auto& [id, flow] : task_.fluents[fluent].flows) {
      if (!columns_[id].time) continue;
      const bool may_pause = task_.steps[id].kind == Step::Kind::durative && flow.condition != ground::kTrue;
      const Interval rate = ranges_.rate_of(id, flow);
      factors[*columns_[id].time] += gain_of(may_pause ? rate.hull({0, 0}) : rate);
    }
  }

  bool is_counted(FluentId fluent) const {
    return !task_.is_choice(fluent) && !std::isnan(task_.initially(fluent));
  }

  void add_target(ConditionId id, Moment moment) {
    const ground::Condition& comparison = task_.formulas()[id];
    if (comparison.kind != ground::Condition::Kind::comparison) return;
    const auto weights = heuristics::linear_weights(task_.formulas(), comparison.term);
    if (!weights || !std::ranges::all_of(*weights, [&](const auto& each) { return is_counted(each.first); }))
      return;
    const double initially = enclose(task_.formulas(), comparison.term, [&](FluentId fluent) {
                               return Interval::of(task_.initially(fluent));
                             }).low;
    for (const Side side : {Side::low, Side::high}) {
      const double least = -extent(-task_.allowed_by(comparison), side);
      if (least == -kForever) continue;
      Factors factors;
      for (const auto& [fluent, weight] : *weights)
        add_gains(fluent, sign_of(side) * weight, moment, factors);
      add_row(factors, least - sign_of(side) * initially,
              {Account::Kind::target, text_of(task_, comparison.term), side, initially, comparison.bound});
    }
  }

  void add_stock(FluentId fluent) {
    if (!is_counted(fluent)) return;
    const Interval values = ranges_.box(Box::States::settled)[fluent];
    for (const Side side : {Side::low, Side::high}) {
      const double least = -extent(-values, side);
      if (!std::isfinite(least) || ranges_.is_capped(fluent, opposite(side))) continue;
      Factors factors;
      add_gains(fluent, sign_of(side), Moment::at_end, factors);
      add_row(factors, least - sign_of(side) * task_.initially(fluent),
              {Account::Kind::stock, text_of(task_, task_.whole.task.fluents[fluent]), side,
               task_.initially(fluent), sign_of(side) * least});
    }
  }

  static std::string explain_one(const Account& account, double amount) {
    const bool must_rise = account.side == Side::high;
    const double best = account.bound - sign_of(account.side) * amount;
    if (account.kind == Account::Kind::workload)
      return "the goal needs " +
             account.resource->shortage(account.resource->capacity * account.stretch.width() + amount,
                                        account.stretch);
    if (account.kind == Account::Kind::target)
      return fmt::format("{} must be at {} {}, but can be brought no {} than {}", account.name,
                         must_rise ? "least" : "most", tidy(account.bound), must_rise ? "higher" : "lower",
                         tidy(best));
    const double room = sign_of(account.side) * (account.initially - account.bound);
    return fmt::format(
        fmt::runtime(must_rise ? "the goal uses up at least {} of {}, and there is only {} to spend"
                               : "the goal adds at least {} to {}, and there is only room for {}"),
        tidy(room + amount), account.name, tidy(room));
  }

  std::string explain(const Shortage& shortage) const {
    std::vector<std::size_t> supplies;
    std::vector<std::string> spent;
    for (std::size_t row = 0; row < accounts_.size(); ++row) {
      if (shortage.weights[row] == 0) continue;
      if (system_.rows[row].is_supply) supplies.push_back(row);
      if (accounts_[row].kind == Account::Kind::fact && accounts_[row].initially == 1)
        spent.push_back(accounts_[row].name);
    }
    if (supplies.empty())
      return spent.empty() ? "the steps that the goal needs use up more facts than they make"
                           : fmt::format("the goal uses up {} more often than {} can be made true",
                                         listed(spent), spent.size() > 1 ? "they" : "it");
    if (supplies.size() == 1)
      return explain_one(accounts_[supplies.front()], shortage.amount / shortage.weights[supplies.front()]);
    return explain_several(supplies, shortage);
  }

  std::string explain_several(const std::vector<std::size_t>& rows, const Shortage& shortage) const {
    constexpr double kSameWeight = 1e-6;
    const Account& first = accounts_[rows.front()];
    const double weight = shortage.weights[rows.front()];
    std::vector<std::string> names;
    bool are_alike = first.kind != Account::Kind::target;
    double there_is = 0;
    for (const std::size_t row : rows) {
      if (std::ranges::count(names, accounts_[row].name) == 0) names.push_back(accounts_[row].name);
      are_alike &=
          accounts_[row].kind == first.kind && std::abs(shortage.weights[row] - weight) < kSameWeight;
      there_is -= system_.rows[row].least;
    }
    if (!are_alike) return fmt::format("there is not enough of {} for everything at once", listed(names));
    return fmt::format("the goal needs at least {} of {}{} together, and there is only {}",
                       tidy(there_is + shortage.amount / weight),
                       first.kind == Account::Kind::workload ? "the time of " : "", listed(names),
                       tidy(there_is));
  }

  const Question& question_;
  const Task& task_;
  const Ranges& ranges_;
  const Times& times_;
  const TimeSet ends_;
  IdVector<StepId, Columns> columns_;
  Inequalities system_;
  const lp::Column end_;  ///< Of the plan.
  std::vector<Account> accounts_;
};

}  // namespace

std::optional<std::string> find_imbalance(const Analysis& analysis, const Needs& needs,
                                          std::span<const Resource> resources) {
  Books books(analysis, needs);
  for (const Resource& resource : resources) books.add_workloads(resource);
  return books.audit();
}

}  // namespace skua::refute
