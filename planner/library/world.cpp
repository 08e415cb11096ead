#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "planner/library/job.h"
#include "planner/pddl/formula_reader.h"
#include "planner/pddl/universe.h"
#include "planner/pddl/usage.h"
#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua {
namespace {

using library::Snapshot;
using pddl::NameTable;

constexpr double kMostExternalValues = 1e6;

template <class Id>
Id look_up(const NameTable<Id>& names, std::string_view name, std::string_view kind) {
  return library::with_plain_errors([&] { return names.look_up(name, kind); });
}

/// The place of each item in a list, so that one can be found or taken out at once.
template <class Symbol>
class Places {
 public:
  std::optional<std::size_t> find(const pddl::Application<Symbol>& item) const {
    const auto found = places_.find(item);
    return found == places_.end() ? std::nullopt : std::optional(found->second);
  }
  void set(const pddl::Application<Symbol>& item, std::size_t place) { places_[item] = place; }
  void erase(const pddl::Application<Symbol>& item) { places_.erase(item); }

 private:
  struct Order {
    bool operator()(const pddl::Application<Symbol>& a, const pddl::Application<Symbol>& b) const {
      return a.symbol != b.symbol ? a.symbol < b.symbol
                                  : std::ranges::lexicographical_compare(
                                        a.arguments, b.arguments, {}, &pddl::Term::index, &pddl::Term::index);
    }
  };
  std::map<pddl::Application<Symbol>, std::size_t, Order> places_;
};

}  // namespace

class World::Contents {
 public:
  explicit Contents(const pddl::Task& task)
      : types(task.domain.types),
        predicates(task.domain.predicates),
        functions(task.domain.functions),
        usage(task),
        snapshot_(std::make_shared<Snapshot>(task)) {
    snapshot_->task.problem.name = "world";
    for (std::uint32_t id = 0; id < task.problem.objects.size(); ++id)
      snapshot_->game_objects.push_back({id});
  }

  static Contents& of(World& world) { return *world.contents_; }

  const Snapshot& view() const { return *snapshot_; }
  /// A search under way keeps the snapshot that it began with.
  Snapshot& edit() {
    if (is_lent(snapshot_)) snapshot_ = std::make_shared<Snapshot>(*snapshot_);
    return *snapshot_;
  }

  template <class Symbol>
  pddl::Application<Symbol> apply(Symbol symbol, const pddl::Signature& signature, Objects arguments) const {
    if (arguments.size() != signature.parameters.size())
      throw Error(fmt::format("'{}' takes {} arguments, not {}", signature.name, signature.parameters.size(),
                              arguments.size()));
    pddl::Application<Symbol> result{symbol, {}};
    for (const Object& object : arguments) {
      const pddl::TypeSet& wanted = signature.parameters[result.arguments.size()].types;
      if (!pddl::fits(view().task.domain, declared(object).types, wanted))
        throw Error(fmt::format("'{}' needs an object of type {}, which '{}' is not", signature.name,
                                pddl::write_types(view().task.domain, wanted), declared(object).name));
      result.arguments.push_back(pddl::Term::of(pddl::ObjectId{object.id}));
    }
    return result;
  }
  pddl::Atom atom(std::string_view predicate, Objects arguments) const {
    const pddl::PredicateId id = look_up(predicates, predicate, "predicate");
    return apply(id, view().task.domain.predicates[id], arguments);
  }
  const pddl::TypedName& declared(Object object) const {
    if (object.id >= view().game_objects.size()) throw Error("an object is not of this world");
    return view().task.problem.objects[pddl::ObjectId{object.id}];
  }

  void set(const pddl::Atom& atom, bool truth) {
    if (usage.predicates[atom.symbol].derived)
      throw Error(fmt::format("'{}' is derived, so it cannot be set",
                              view().task.domain.predicates[atom.symbol].name));
    const std::optional<std::size_t> place = fact_places_.find(atom);
    if (place.has_value() == truth) return;
    std::vector<pddl::Atom>& facts = edit().task.problem.facts;
    if (truth) {
      fact_places_.set(atom, facts.size());
      return facts.push_back(atom);
    }
    fact_places_.set(facts.back(), *place);
    fact_places_.erase(atom);
    std::swap(facts[*place], facts.back());
    facts.pop_back();
  }

  void assign(const pddl::Fluent& fluent, std::optional<double> value) {
    if (value && !std::isfinite(*value))
      throw Error(fmt::format("a value of '{}' is not a finite number",
                              view().task.domain.functions[fluent.symbol].name));
    const std::optional<std::size_t> place = value_places_.find(fluent);
    std::vector<pddl::InitialValue>& values = edit().task.problem.values;
    if (value && place) {
      values[*place].value = *value;
    } else if (value) {
      value_places_.set(fluent, values.size());
      values.push_back({fluent, *value});
    } else if (place) {
      value_places_.set(values.back().fluent, *place);
      value_places_.erase(fluent);
      std::swap(values[*place], values.back());
      values.pop_back();
    }
  }

  /// Reads one formula, in which the world's objects are known.
  template <class Read>
  auto parse(std::string_view text, const Read& read) {
    return library::with_plain_errors([&] {
      const SourcePtr source = make_source("the formula", text);
      const Budget budget;
      const std::vector<pddl::Syntax> forms = pddl::parse_syntax(*source, budget);
      if (forms.size() != 1) throw Error(fmt::format("expected one formula in parentheses, not '{}'", text));
      Diagnostics diagnostics;
      pddl::Task& task = edit().task;
      pddl::Scope scope(*source, task.domain, task.problem.objects, diagnostics, budget);
      decltype(read(scope, forms.front())) result;
      scope.recover([&] { result = read(scope, forms.front()); });
      diagnostics.throw_if_errors();
      return result;
    });
  }

  void refresh_externals() {
    for (auto& [function, external] : externals) {
      if (external.is_fresh) continue;
      const pddl::Task task = view().task;
      const pddl::Signature& signature = task.domain.functions[function];
      pddl::Universe universe(task);
      if (universe.count_bindings(signature.parameters) > kMostExternalValues)
        throw Error(fmt::format("the external function '{}' has more values than the limit of {}",
                                signature.name, kMostExternalValues));
      pddl::Binding binding;
      universe.for_each_binding(signature.parameters, binding,
                                [&, id = function, &compute = external.compute] {
                                  std::vector<Object> arguments;
                                  for (const pddl::ObjectId object : binding)
                                    arguments.push_back(view().game_objects[index(object)]);
                                  assign(apply(id, signature, arguments), compute(arguments));
                                });
      external.is_fresh = true;
    }
  }

  std::unique_ptr<Planning::Job> start(const SolveOptions& options) {
    refresh_externals();
    if (!models || is_lent(models))
      models = std::make_shared<library::Models>(library::Models{symbols, groundings});
    return std::make_unique<Planning::Job>(models, snapshot_, options);
  }

  struct Cached {
    External compute;
    bool is_fresh = false;
  };

  NameTable<pddl::TypeId> types;
  NameTable<pddl::PredicateId> predicates;
  NameTable<pddl::FunctionId> functions;
  pddl::Usage usage;
  std::map<pddl::FunctionId, Cached> externals;
  model::OpenSymbols symbols;
  std::shared_ptr<library::Models> models;
  std::shared_ptr<std::atomic<std::size_t>> groundings = std::make_shared<std::atomic<std::size_t>>();

 private:
  /// Taking a reference orders this after a job's last use, which merely reading the count would not.
  template <class T>
  static bool is_lent(const std::shared_ptr<T>& shared) {
    return std::shared_ptr<T>(shared).use_count() > 2;
  }

  std::shared_ptr<Snapshot> snapshot_;
  Places<pddl::PredicateId> fact_places_;
  Places<pddl::FunctionId> value_places_;
};

World::World(const Domain& domain) : contents_(std::make_unique<Contents>(domain.data_->task)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Object World::add(std::string_view name, const std::vector<std::string>& tags, void* game_object) {
  Contents& world = *contents_;
  pddl::TypedName declared{lower_case(name), {}};
  if (name.empty() || name.find_first_of(" \t\r\n();?") != std::string_view::npos)
    throw Error(fmt::format("'{}' cannot name an object: it must be one word, without ( ) ; or ?", name));
  if (world.view().objects.find(declared.name))
    throw Error(fmt::format("there is already an object called '{}'", name));
  for (const std::string& tag : tags) {
    if (const std::optional<pddl::TypeId> type = world.types.find(lower_case(tag)))
      declared.types.push_back(*type);
  }
  if (declared.types.empty()) declared.types = {pddl::kRootType};
  Snapshot& snapshot = world.edit();
  const Object object{static_cast<std::uint32_t>(snapshot.game_objects.size()), game_object};
  snapshot.objects.add(declared.name);
  snapshot.game_objects.push_back(object);
  snapshot.task.problem.objects.add(declared);
  for (const std::string& tag : tags) {
    const std::optional<pddl::PredicateId> predicate = world.predicates.find(lower_case(tag));
    if (!predicate) continue;
    const pddl::Variables& parameters = snapshot.task.domain.predicates[*predicate].parameters;
    if (parameters.size() == 1 && pddl::fits(snapshot.task.domain, declared.types, parameters.front().types))
      set(tag, {object});
  }
  for (auto& entry : world.externals) entry.second.is_fresh = false;
  world.models.reset();
  return object;
}

Object World::find(std::string_view name) const {
  return contents_->view().game_objects[index(look_up(contents_->view().objects, name, "object"))];
}

std::string World::name_of(Object object) const {
  return contents_->declared(object).name;
}

void World::set(std::string_view predicate, Objects arguments, bool truth) {
  contents_->set(contents_->atom(predicate, arguments), truth);
}

void World::clear(std::string_view predicate) {
  const pddl::PredicateId id = look_up(contents_->predicates, predicate, "predicate");
  for (std::size_t i = contents_->view().task.problem.facts.size(); i-- > 0;) {
    const pddl::Atom& atom = contents_->view().task.problem.facts[i];
    if (atom.symbol == id) contents_->set(pddl::Atom(atom), false);
  }
}

void World::assign(std::string_view function, Objects arguments, double value) {
  const pddl::FunctionId id = look_up(contents_->functions, function, "function");
  contents_->assign(contents_->apply(id, contents_->view().task.domain.functions[id], arguments), value);
}

void World::may_change(std::string_view name) {
  if (!contents_->functions.find(lower_case(name)))
    look_up(contents_->predicates, name, "predicate or function");
  contents_->symbols.open.insert(lower_case(name));
  contents_->models.reset();
}

void World::define(std::string_view function, External compute) {
  const pddl::FunctionId id = look_up(contents_->functions, function, "function");
  if (!compute) throw Error("an external function needs code");
  contents_->externals[id] = {std::move(compute)};
  contents_->symbols.folded.insert(lower_case(function));
  contents_->models.reset();
}

void World::invalidate(std::string_view function) {
  const auto external = contents_->externals.find(look_up(contents_->functions, function, "function"));
  if (external == contents_->externals.end())
    throw Error(fmt::format("'{}' is not an external function", function));
  external->second.is_fresh = false;
}

void World::goal(std::string_view predicate, Objects arguments, bool truth) {
  pddl::Condition fact = pddl::literal(contents_->atom(predicate, arguments), truth);
  contents_->edit().task.problem.goal.children.push_back(std::move(fact));
}

void World::goal_text(std::string_view condition) {
  pddl::Condition part = contents_->parse(condition, [](pddl::Scope& scope, const pddl::Syntax& form) {
    return pddl::read_condition(scope, form);
  });
  contents_->edit().task.problem.goal.children.push_back(std::move(part));
}

std::size_t World::wish(std::string_view predicate, Objects arguments, double worth) {
  if (!(worth > 0) || !std::isfinite(worth)) throw Error("a wish must be worth more than 0");
  library::Wish added{contents_->atom(predicate, arguments), worth};
  std::vector<library::Wish>& wishes = contents_->edit().wishes;
  wishes.push_back(std::move(added));
  return wishes.size() - 1;
}

void World::clear_goals() {
  contents_->edit().task.problem.goal = {};
  contents_->edit().wishes.clear();
}

void World::minimize(std::string_view expression) {
  const pddl::Expression value =
      contents_->parse(expression, [](pddl::Scope& scope, const pddl::Syntax& form) {
        scope.allows_total_time = true;
        return pddl::read_expression(scope, form);
      });
  contents_->edit().task.problem.metric = {pddl::Metric::Direction::minimize, value};
  contents_->models.reset();
}

Planning World::start(const SolveOptions& options, bool in_background) {
  std::unique_ptr<Planning::Job> job = contents_->start(options);
  if (in_background) job->run_in_background();
  return Planning(std::move(job));
}

std::string World::to_pddl() {
  contents_->refresh_externals();
  return pddl::write_problem(contents_->view().task);
}

Task Task::from_world(World& world) {
  World::Contents& contents = World::Contents::of(world);
  contents.refresh_externals();
  return Task(std::make_shared<Data>(contents.view().task));
}

std::size_t World::groundings() const {
  return *contents_->groundings;
}

}  // namespace skua
