#include "planner/lifted/datalog.h"

#include <algorithm>

namespace skua::lifted {
namespace {

/// In units of work, as a firing is.
constexpr double kLoadOfFiring = 4;
constexpr double kLoadOfAtom = 8;
constexpr double kFiringsPerAtom = 3;

}  // namespace

Datalog::Datalog(World& world, const Coarseness& coarseness, const Budget& budget)
    : program(world.tables, coarseness), world_(world), poller_(budget), readers_(program.symbols.size()) {
  constexpr Work kWorkPerRule = 500;
  world_.tables.work += kWorkPerRule * program.rules.size();
  for (const RelationId goal : program.goals) goals.push_back(intern(goal, {}));
  for (const Rule& rule : program.rules) {
    for (std::uint32_t side = 0; side < rule.body.size(); ++side) {
      const Pattern& atom = rule.body[side];
      (atom.variables == 0 ? ground_readers_[intern(atom.relation, resolve(atom))] : readers_[atom.relation])
          .push_back({&rule, side});
    }
  }
}

AtomId Datalog::intern(RelationId symbol, Objects objects) {
  const AtomId atom = atoms_.intern(index(symbol), objects);
  if (index(atom) == derivations_.size()) {
    derivations_.add({});
    use_spans_.add({kNone, kNone});
    world_.tables.work += 10;
  }
  return atom;
}

Objects Datalog::resolve(const Pattern& pattern) {
  scratch_.resize(pattern.terms.size());
  for (std::size_t i = 0; i < scratch_.size(); ++i)
    scratch_[i] = pattern.terms[i].resolve(world_.join.binding);
  return scratch_;
}

void Datalog::bind(const Pattern& pattern, AtomId atom) {
  const Objects objects = atoms_.objects_of(atom);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (pattern.terms[i].is_variable()) world_.join.binding[pattern.terms[i].index] = objects[i];
  }
}

void Datalog::enqueue(AtomId atom, std::uint32_t cost) {
  cost == cost_ ? ready_.push_back(atom) : later_.push(std::uint64_t{cost} << 32 | index(atom));
}

void Datalog::give(RelationId symbol, Objects objects, std::uint32_t cost) {
  world_.tables.work += 8;
  const AtomId atom = intern(symbol, objects);
  if (is_reached(atom)) return;
  derivations_[atom] = {.cost = cost, .round = round_};
  enqueue(atom, cost);
}

void Datalog::give_all(bool are_static, const Bias& bias) {
  using Role = Symbol::Role;
  const Tables& tables = world_.tables;
  for (const RelationId id : program.symbols.ids()) {
    const Symbol& symbol = program.symbols[id];
    if (symbol.is_static != are_static) continue;
    if (symbol.role == Role::start) give(id, {});
    for (std::size_t i = 0; symbol.role == Role::object && i < tables.task.objects(); ++i)
      give(id, std::array{ObjectId(i)});
    if (symbol.role != Role::fact && symbol.role != Role::column && symbol.role != Role::now) continue;
    for (const AtomId row : tables.rows(symbol.relation))
      give(id, tables.objects_of(row).subspan(symbol.column, symbol.arity), bias.cost_of(row));
  }
  for (const Pattern& fact : are_static ? std::span(program.wanted) : std::span<const Pattern>())
    give(fact.relation, resolve(fact));
  for (std::size_t i = 1; bias.random != nullptr && i < ready_.size(); ++i)
    std::swap(ready_[i], ready_[bias.random->below(i + 1)]);
}

void Datalog::add_use(Use use, AtomId atom) {
  const Rule& rule = *use.rule;
  const Pattern& own = rule.body[use.side];
  world_.tables.work += 2;
  if (!world_.join.unify(*rule.ranges, own, atoms_.objects_of(atom))) return;
  if (rule.body.size() == 1) return uses_.push_back(use);
  const Pattern& other = rule.body[1 - use.side];
  scratch_.clear();
  for (VariableSet shared = own.variables & other.variables; shared != 0; shared &= shared - 1)
    scratch_.push_back(world_.join.binding[first_of(shared)]);
  const auto number = static_cast<std::size_t>(&rule - program.rules.data());
  use.is_awaited = round_ == kNone || !program.symbols[other.relation].is_static;
  const std::optional<AtomId> bucket =
      use.is_awaited ? bucket_keys_.intern(number, scratch_) : bucket_keys_.find(number, scratch_);
  world_.tables.work += 6;
  if (!bucket) return;
  use.bucket = static_cast<std::uint32_t>(*bucket);
  first_links_.resize(2 * bucket_keys_.size(), kNone);
  uses_.push_back(use);
}

void Datalog::find_uses(AtomId atom) {
  use_spans_[atom].first = static_cast<std::uint32_t>(uses_.size());
  for (const Use& use : readers_[symbol_of(atom)]) add_use(use, atom);
  if (const auto found = ground_readers_.find(atom); found != ground_readers_.end()) {
    for (const Use& use : found->second) add_use(use, atom);
  }
  use_spans_[atom].second = static_cast<std::uint32_t>(uses_.size());
}

void Datalog::fire(const Rule& rule, std::array<AtomId, 2> body, std::uint64_t cost_of_body) {
  constexpr std::uint64_t kMostCost = 1 << 30;
  double& load = loads[rule.head.relation];
  load += kLoadOfFiring;
  load_ += kLoadOfFiring;
  for (const Test* test : rule.tests) {
    if (!world_.join.passes(*rule.schema, *test)) return;
  }
  const AtomId head = intern(rule.head.relation, resolve(rule.head));
  const auto cost = static_cast<std::uint32_t>(std::min(cost_of_body + (rule.is_step ? 1 : 0), kMostCost));
  if (is_reached(head) && (derivations_[head].cost <= cost || derivations_[head].rule == nullptr)) return;
  load += kLoadOfAtom;
  load_ += kLoadOfAtom;
  derivations_[head] = {&rule, body, cost, round_};
  enqueue(head, cost);
}

void Datalog::settle(AtomId atom) {
  poller_.tick();
  if (index(atom) < goals.size()) --goals_left_;
  if (use_spans_[atom].first == kNone) find_uses(atom);
  const auto [first, last] = use_spans_[atom];
  world_.tables.work += last - first;
  for (const Use& use : std::span(uses_).subspan(first, last - first)) {
    const Rule& rule = *use.rule;
    if (use.bucket == kNone) {
      bind(rule.body.front(), atom);
      fire(rule, {atom, atom}, cost_);
      continue;
    }
    const std::uint32_t list = 2 * use.bucket + use.side;
    if (use.is_awaited) {
      if (first_links_[list] == kNone) filled_lists_.push_back(list);
      links_.push_back({atom, std::exchange(first_links_[list], static_cast<std::uint32_t>(links_.size()))});
    }
    if (first_links_[list ^ 1] != kNone) bind(rule.body[use.side], atom);
    for (std::uint32_t link = first_links_[list ^ 1]; link != kNone; link = links_[link].next) {
      const AtomId other = links_[link].atom;
      bind(rule.body[1 - use.side], other);
      fire(rule, use.side == 0 ? std::array{atom, other} : std::array{other, atom},
           std::uint64_t{cost_} + derivations_[other].cost);
    }
  }
}

bool Datalog::propagate(double most_load) {
  load_ = 0;
  const auto is_over = [&] { return goals_left_ == 0 || load_ > most_load; };
  while (!is_over()) {
    for (std::size_t i = 0; i < ready_.size() && !is_over(); ++i) settle(ready_[i]);
    ready_.clear();
    if (later_.empty()) break;
    cost_ = static_cast<std::uint32_t>(later_.top() >> 32);
    const auto next = static_cast<AtomId>(later_.top() & UINT32_MAX);
    later_.pop();
    if (derivations_[next].cost == cost_) ready_.push_back(next);
  }
  ready_.clear();
  later_ = {};
  cost_ = 0;
  world_.tables.work += static_cast<Work>(load_);
  return load_ <= most_load;
}

Datalog::Outcome Datalog::run(double most_atoms, const Bias& bias) {
  const double most_load = most_atoms * (kLoadOfAtom + kFiringsPerAtom * kLoadOfFiring);
  loads = IdVector<RelationId, double>(program.symbols.size());
  goals_left_ = goals.size();
  if (round_ == kNone) {
    give_all(true, {});
    if (!propagate(most_load)) return Outcome::too_large;
    static_links_ = links_.size();
    filled_lists_.clear();
    round_ = 0;
  }
  ++round_;
  links_.resize(static_links_);
  for (const std::uint32_t list : filled_lists_) first_links_[list] = kNone;
  filled_lists_.clear();
  give_all(false, bias);
  if (!propagate(most_load)) return Outcome::too_large;
  return goals_left_ == 0 ? Outcome::reached : Outcome::dead_end;
}

}  // namespace skua::lifted
