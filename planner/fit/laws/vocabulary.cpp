#include "planner/fit/laws/vocabulary.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "planner/pddl/table_forms.h"
#include "planner/pddl/writer.h"
#include "support/ranges.h"

namespace skua::fitting {
namespace {

using Source = Vocabulary::Source;
using Types = std::vector<pddl::TypeSet>;

constexpr std::size_t kMostQuantitiesInScope = 40;
/// Most models are right, so a term must earn more than in a game that is known to have changed.
constexpr double kCostOfTerm = 12;

Types types_of(const pddl::Signature& signature) {
  Types types;
  for (const pddl::TypedName& parameter : signature.parameters) types.push_back(parameter.types);
  return types;
}

class VocabularyMaker {
 public:
  VocabularyMaker(const Replay& replay, const Evidence& evidence)
      : world_(replay.world()), task_(world_.task()) {
    std::set<FluentSlot> read;
    for (const Series& series : evidence.series) read.insert(series.fluent);
    const std::set<FluentSlot> defined = find_definitions(replay, read);
    for (const FluentSlot slot : replay.given_values().ids()) {
      if ((!world_.flows(slot) && !read.contains(slot) &&
           !velocities_.contains(world_.fluent(slot).symbol)) ||
          defined.contains(slot) || world_.is_object_fluent(slot) || pddl::is_table_helper(world_.name(slot)))
        continue;
      const pddl::Fluent fluent = world_.fluent(slot);
      targets_[types_of(task_.domain.functions[fluent.symbol])].push_back(fluent);
    }
  }

  Vocabulary make() && {
    for (const auto& entry : targets_) add_scope(entry.second);
    for (Vocabulary::Instance& instance : made_.instances)
      instance.sources.resize(made_.library.quantities.size());
    return std::move(made_);
  }

 private:
  /// A clock runs at 1, and a position changes by its velocity. If the log does not show otherwise, those are
  /// what the words mean, and not laws that might lack a term.
  std::set<FluentSlot> find_definitions(const Replay& replay, const std::set<FluentSlot>& read) {
    using Kind = validation::Number::Kind;
    std::map<FluentSlot, bool> is_definition;
    std::set<FluentSlot> changing;
    const auto look_at = [&](const validation::NumericChange& flow, bool moves_body) {
      const validation::Number* rate = &flow.value;
      if (rate->kind == Kind::operation && rate->operation == pddl::Operation::negate)
        rate = rate->operands.data();
      const bool is_velocity =
          rate->kind == Kind::fluent &&
          (world_.flows(rate->fluent) || (moves_body && !changing.contains(flow.target)));
      const bool is_clock = rate->kind == Kind::constant && rate->value == 1 && !read.contains(flow.target);
      if (is_velocity) velocities_.insert(world_.fluent(rate->fluent).symbol);
      is_definition.try_emplace(flow.target, true).first->second &=
          is_clock || (is_velocity && !(read.contains(rate->fluent) && read.contains(flow.target)));
    };
    // Beside a velocity that changes, a constant one is another part of the same motion.
    const auto look_at_all = [&](const validation::Change& part) {
      changing.clear();
      for (const validation::NumericChange& flow : part.numeric) {
        if (flow.value.kind == Kind::fluent && world_.flows(flow.value.fluent))
          changing.insert(flow.value.fluent);
      }
      for (const validation::NumericChange& flow : part.numeric)
        look_at(flow, !changing.empty() && flow.update == pddl::Update::increase);
    };
    for (const Influence& influence : replay.influences()) {
      if (influence.is_flow) influence.change->for_each_part(look_at_all);
    }
    std::set<FluentSlot> defined;
    for (const auto& [slot, is_so] : is_definition) {
      if (is_so) defined.insert(slot);
    }
    return defined;
  }

  void add_scope(const std::vector<pddl::Fluent>& targets) {
    Library& library = made_.library;
    parameters_ = task_.domain.functions[targets.front().symbol].parameters;
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (std::ranges::count(parameters_, parameters_[i].name, &pddl::TypedName::name) > 1)
        parameters_[i].name += std::to_string(i + 1);
    }
    const std::string written = pddl::Writer(task_).write(std::span<const pddl::TypedName>(parameters_));
    library.scopes.push_back({written, "", written.empty() ? "" : "for each " + written});
    first_instance_ = made_.instances.size();
    bindings_.clear();
    reads_.clear();
    std::map<pddl::FunctionId, std::size_t> rates;
    for (const pddl::Fluent& target : targets) {
      pddl::Binding binding;
      for (const pddl::Term term : target.arguments) binding.push_back(term.resolve({}));
      const auto place = static_cast<std::size_t>(std::ranges::find(bindings_, binding) - bindings_.begin());
      if (place == bindings_.size()) bindings_.push_back(binding);
      if (rates.try_emplace(target.symbol, library.rates.size()).second) {
        const std::string fluent = lifted(task_.domain.functions[target.symbol]);
        library.rates.push_back({fluent, fmt::format("d{}/dt", fluent)});
      }
      made_.targets.push_back(
          {pddl::Writer(task_).write(target), rates.at(target.symbol), first_instance_ + place});
    }
    made_.instances.resize(first_instance_ + bindings_.size());
    const Direction velocity = add_numbers(rates);
    add_flags();
    const std::size_t scope = library.scopes.size() - 1;
    for (const auto& entry : rates)
      library.directions.push_back({{{entry.second}}, reads_, kCostOfTerm, scope});
    if (velocity.parts.size() > 1)
      library.directions.push_back({velocity.parts, reads_, kCostOfTerm + 1, scope});
  }

  /// Returns the direction of the velocities among them.
  Direction add_numbers(const std::map<pddl::FunctionId, std::size_t>& rates) {
    using enum Shape;
    Library& library = made_.library;
    Direction velocity;
    std::vector<const pddl::Signature*> parts;
    std::vector<std::string> squares;
    std::vector<std::size_t> states;
    for (const pddl::FunctionId id : task_.domain.functions.ids()) {
      const pddl::Signature& function = task_.domain.functions[id];
      const bool changes = rates.contains(id) || !world_.usage().functions[id].is_static();
      const bool tells_objects_apart = !function.parameters.empty() && bindings_.size() > 1;
      if (!is_in_scope(function) || task_.is_object_fluent(id) || !(changes || tells_objects_apart)) continue;
      const std::size_t place = library.quantities.size();
      add({lifted(function), lifted(function),
           changes ? std::vector{proportion, line, square, signed_square, cube, root, inverse, excess,
                                 root_of_excess, decay, wave, bump, range}
                   : std::vector{proportion, inverse}},
          Source::Kind::fluent, {&function});
      if (changes) states.push_back(place);
      if (!velocities_.contains(id) || !rates.contains(id)) continue;
      velocity.parts.push_back({rates.at(id), place});
      parts.push_back(&function);
      squares.push_back(fmt::format("(* {0} {0})", lifted(function)));
    }
    if (parts.size() > 1)
      add({fmt::format("(sqrt (+ {}))", fmt::join(squares, " ")), "speed", {proportion, square}},
          Source::Kind::length, parts);
    constexpr std::size_t kMostCoordinates = 4;
    states.resize(std::min(states.size(), kMostCoordinates));
    for (const std::size_t state : states) library.charts.push_back({state});
    if (states.size() > 1) library.charts.push_back(states);
    return velocity;
  }

  void add_flags() {
    for (std::size_t i = 0; i < bindings_.size() && bindings_.size() > 1 && !is_full(); ++i) {
      std::vector<std::string> tests;
      for (std::size_t k = 0; k < parameters_.size(); ++k)
        tests.push_back(
            fmt::format("(= {} {})", parameters_[k].name, task_.problem.objects[bindings_[i][k]].name));
      const std::string test = fmt::format("{}", fmt::join(tests, " "));
      add({test, test, {Shape::flag}, 4}, Source::Kind::none, {});
      made_.instances[first_instance_ + i].sources.back().kind = Source::Kind::truth;
    }
    for (const pddl::Signature& predicate : task_.domain.predicates) {
      if (!is_in_scope(predicate)) continue;
      const std::string denial = "(not " + lifted(predicate) + ')';
      add({lifted(predicate), lifted(predicate), {Shape::flag}, 3}, Source::Kind::fact, {&predicate});
      add({denial, denial, {Shape::flag}, 3.5}, Source::Kind::negated_fact, {&predicate});
    }
  }

  bool is_full() const { return reads_.size() >= kMostQuantitiesInScope; }

  bool is_in_scope(const pddl::Signature& signature) const {
    return !is_full() && !pddl::is_table_helper(signature.name) &&
           (signature.parameters.empty() ||
            std::ranges::equal(signature.parameters, parameters_, {}, &pddl::TypedName::types,
                               &pddl::TypedName::types));
  }

  std::string lifted(const pddl::Signature& signature) const {
    std::string text = '(' + signature.name;
    for (std::size_t i = 0; i < signature.parameters.size(); ++i) text += ' ' + parameters_[i].name;
    return text + ')';
  }

  void add(Quantity quantity, Source::Kind kind, const std::vector<const pddl::Signature*>& symbols) {
    reads_.push_back(made_.library.quantities.size());
    quantity.scope = made_.library.scopes.size() - 1;
    made_.library.quantities.push_back(std::move(quantity));
    for (std::size_t i = 0; i < bindings_.size(); ++i) {
      std::vector<Source>& sources = made_.instances[first_instance_ + i].sources;
      sources.resize(made_.library.quantities.size());
      sources.back().kind = kind;
      for (const pddl::Signature* symbol : symbols)
        sources.back().names.push_back(
            pddl::write_call(task_, symbol->name, std::span(bindings_[i]).first(symbol->parameters.size())));
    }
  }

  const validation::World& world_;
  const pddl::Task& task_;
  std::map<Types, std::vector<pddl::Fluent>> targets_;
  std::set<pddl::FunctionId> velocities_;
  Vocabulary made_;
  // Of the scope that is being added.
  pddl::Variables parameters_;
  std::vector<pddl::Binding> bindings_;
  std::vector<std::size_t> reads_;
  std::size_t first_instance_ = 0;
};

}  // namespace

Vocabulary vocabulary_of(const Replay& replay, const Evidence& evidence) {
  return VocabularyMaker(replay, evidence).make();
}

}  // namespace skua::fitting
