#include "planner/pieces/cutter.h"

#include <algorithm>
#include <map>
#include <set>

#include "support/ranges.h"

namespace skua::pieces {
namespace {

constexpr Work kMostScouting = kWorkPerSecond / 8;
/// More facts than this of one relation are no belongings of an object: it is where others gather.
constexpr std::size_t kMostBelongings = 3;
constexpr std::size_t kLongestChainOfBelongings = 128;
constexpr std::size_t kFewAgents = 16;
constexpr std::size_t kLeastNearbyNodes = 32;
constexpr std::size_t kMostCandidatesNearObject = 256;
constexpr std::size_t kMostKindsToOrder = 32;
constexpr int kWidthWithoutSiblings = 2;
/// Only from this width on does a piece take in subjects of other goals that no chain of facts leads to.
constexpr int kWidthForStrangers = 3;

void include(ObjectSet& set, const std::vector<ObjectId>& objects) {
  for (const ObjectId object : objects) set.set(index(object));
}

std::vector<ObjectId> members_of(const ObjectSet& set) {
  std::vector<ObjectId> members;
  for (std::size_t i = set.find_first(); i != ObjectSet::npos; i = set.find_next(i))
    members.push_back(static_cast<ObjectId>(i));
  return members;
}

std::span<const AtomId> if_few(std::span<const AtomId> facts) {
  return facts.first(facts.size() <= kMostBelongings ? facts.size() : 0);
}

/// The objects of all the leads. Empty if one is missing.
Scout::Lead joined(std::span<const Scout::Lead> leads) {
  std::vector<ObjectId> objects;
  for (const Scout::Lead& lead : leads) {
    if (!lead) return std::nullopt;
    append(objects, *lead);
  }
  sort_unique(objects);
  return objects;
}

bool is_agent(const Survey::Role& role) {
  return role.has_state && !role.is_node && !role.is_always_in;
}

}  // namespace

Cutter::Cutter(const Survey& survey, Ledger& ledger, Random& random, const Budget& budget)
    : survey_(survey),
      ledger_(ledger),
      random_(random),
      scout_(survey, ledger, budget),
      always_in_(survey.roles.size()),
      goals_near_(survey.roles.size()),
      open_(survey.kinds.size()),
      is_open_(survey.goals.size()),
      surrounding_counts_(survey.goals.size()),
      is_begun_(survey.kinds.size()),
      helpers_(~ObjectSet(survey.roles.size())) {
  for (const ObjectId object : survey.roles.ids())
    always_in_[index(object)] = survey.roles[object].is_always_in;
  for (const GoalId goal : survey.goals.ids()) {
    if (!survey.schema_of(goal).ranges.empty()) include(always_in_, survey.goals[goal].objects);
    if (ledger.holds(goal)) continue;
    budget.check();
    is_open_[goal] = true;
    open_[survey.goals[goal].kind].push_back(goal);
    for (const ObjectId object : surroundings_of(goal)) {
      goals_near_[object].push_back(goal);
      ++surrounding_counts_[goal];
    }
  }
  for (const std::vector<GoalId>& goals : open_) open_counts_.add(goals.size());
}

void Cutter::begin(KindId kind) {
  if (is_begun_[kind]) return;
  is_begun_[kind] = true;
  for (const GoalId goal : survey_.kinds[kind]) {
    for (const ObjectId subject : survey_.goals[goal].subjects) helpers_.reset(index(subject));
  }
}

void Cutter::note_reached(GoalId goal) {
  scout_.spare(goal);
  if (is_open_[goal]) --open_counts_[survey_.goals[goal].kind];
  is_open_[goal] = false;
}

template <class Visit>
void Cutter::for_each_neighbour(ObjectId object, bool only_static, const Visit& visit) {
  for (const RelationId id : survey_.task.relations.ids()) {
    const lifted::Relation& relation = survey_.task.relations[id];
    if (relation.arity < 2 || relation.is_function || (only_static && !relation.is_static)) continue;
    for (std::size_t place = 0; place < relation.arity; ++place) {
      work_ += 1 + ledger_.tables.rows(id, place, object).size();
      for (const AtomId fact : ledger_.tables.rows(id, place, object))
        std::ranges::for_each(ledger_.tables.objects_of(fact), visit);
    }
  }
}

/// Adds what static facts tie each object to, such as the one group that it is a member of.
void Cutter::add_ties(Objects& objects) {
  for (const ObjectId object : Objects(objects)) {
    if (survey_.roles[object].is_node) continue;
    work_ += survey_.task.relations.size();
    for (const RelationId id : survey_.task.relations.ids()) {
      const lifted::Relation& relation = survey_.task.relations[id];
      if (relation.arity < 2 || relation.is_function || !relation.is_static) continue;
      for (std::size_t place = 0; place < relation.arity; ++place) {
        for (const AtomId fact : if_few(ledger_.tables.rows(id, place, object)))
          append(objects, ledger_.tables.objects_of(fact));
      }
    }
  }
  sort_unique(objects);
}

/// Adds where each object is and what it holds, and so on.
void Cutter::add_belongings(Objects& objects) {
  std::set<ObjectId> known(objects.begin(), objects.end());
  const auto add_all_of = [&](std::span<const AtomId> facts) {
    for (const AtomId fact : if_few(facts)) {
      for (const ObjectId other : ledger_.tables.objects_of(fact)) {
        if (known.insert(other).second) objects.push_back(other);
      }
    }
  };
  const std::size_t most = objects.size() + kLongestChainOfBelongings;
  for (std::size_t next = 0; next < std::min(objects.size(), most); ++next) {
    work_ += survey_.task.relations.size();
    for (const RelationId relation : survey_.task.relations.ids()) {
      if (survey_.task.relations[relation].arity < 2) continue;
      for (const std::size_t place : survey_.owning_places[relation])
        add_all_of(ledger_.tables.rows(relation, place, objects[next]));
    }
  }
}

Cutter::Objects Cutter::surroundings_of(GoalId goal) {
  Objects objects = survey_.goals[goal].subjects;
  add_ties(objects);
  append(objects, survey_.goals[goal].objects);
  sort_unique(objects);
  add_belongings(objects);
  return objects;
}

ObjectSet Cutter::all_but_subjects() const {
  ObjectSet objects = always_in_;
  for (const ObjectId object : survey_.roles.ids()) {
    if (!survey_.roles[object].subject_of) objects.set(index(object));
  }
  return objects;
}

std::vector<KindId> Cutter::order_kinds() {
  std::vector<KindId> kinds;
  for (const KindId kind : survey_.kinds.ids()) kinds.push_back(kind);
  if (kinds.size() < 2 || kinds.size() > kMostKindsToOrder) return kinds;
  IdVector<KindId, std::set<KindId>> used(kinds.size());
  for (const KindId kind : kinds) {
    if (open_[kind].empty()) continue;
    Objects sample = survey_.goals[open_[kind].front()].objects;
    for (const KindId other : kinds) {
      const std::span goals(survey_.kinds[other]);
      for (const GoalId goal : goals.first(other == kind ? 0 : std::min(goals.size(), kFewAgents)))
        append(sample, survey_.goals[goal].subjects);
    }
    add_belongings(sample);
    ObjectSet admitted = all_but_subjects();
    include(admitted, sample);
    const Scout::Lead lead = scout_.explore({&open_[kind].front(), 1}, admitted, kMostScouting / 4).front();
    for (const ObjectId object : lead.value_or(Objects())) {
      if (const std::optional<KindId> other = survey_.roles[object].subject_of; other && other != kind)
        used[kind].insert(*other);
    }
  }
  std::ranges::stable_sort(kinds, std::greater<>(), [&](KindId kind) { return used[kind].size(); });
  return kinds;
}

/// Infinite if it has been used up.
double Cutter::ready_time_of(ObjectId object) {
  std::optional<double> ready;
  for (const RelationId id : survey_.task.relations.ids()) {
    const lifted::Relation& relation = survey_.task.relations[id];
    if (relation.is_function) continue;
    for (const std::size_t place : survey_.owning_places[id]) {
      const std::vector<AtomId>& own = ledger_.atoms_under(object);
      for (const AtomId fact : relation.arity > 1 ? ledger_.tables.rows(id, place, object) : std::span(own)) {
        ++work_;
        if (ledger_.tables.relation_of(fact) == id && ledger_.tables.value(fact) != 0)
          ready = std::max(ready.value_or(0), ledger_.schedule.ready_time(fact));
      }
    }
  }
  return ready.value_or(HUGE_VAL);
}

ObjectSet Cutter::with_few_agents(ObjectSet admitted) {
  Objects kept;
  for (const Objects& sort : survey_.sorts) {
    if (sort.size() <= kFewAgents) continue;
    std::vector<std::tuple<double, std::size_t, ObjectId>> agents;
    for (const ObjectId object : sort) {
      if (admitted[index(object)] && is_agent(survey_.roles[object]))
        agents.emplace_back(ready_time_of(object), random_.below(UINT32_MAX), object);
    }
    std::ranges::sort(agents);
    for (const auto& [ready, chance, agent] : agents) admitted.reset(index(agent));
    agents.resize(std::min(agents.size(), kFewAgents));
    for (const auto& [ready, chance, agent] : agents) kept.push_back(agent);
  }
  add_ties(kept);
  include(admitted, kept);
  return admitted;
}

/// With time, the open goals are shared out among as many teams as can be formed like that of the lead. So
/// the last pieces are small, and even out what the first have left.
std::size_t Cutter::fair_share(GoalId goal, const Objects& lead, std::size_t most_goals) const {
  if (!survey_.source.has_time()) return most_goals;
  const KindId kind = survey_.goals[goal].kind;
  std::map<SortId, std::size_t> team;
  for (const ObjectId object : lead) {
    const Survey::Role& role = survey_.roles[object];
    if (is_agent(role) && helpers_[index(object)]) ++team[role.sort];
  }
  if (team.empty()) return most_goals;
  std::size_t teams = SIZE_MAX;
  for (const auto& [sort, count] : team) teams = std::min(teams, survey_.sorts[sort].size() / count);
  return std::clamp<std::size_t>((open_counts_[kind] + teams - 1) / teams, 1, most_goals);
}

/// One by one, those that bring in the fewest further objects.
std::vector<GoalId> Cutter::companions_of(GoalId goal, std::size_t count) {
  const KindId kind = survey_.goals[goal].kind;
  std::vector<GoalId> chosen{goal};
  std::set<ObjectId> covered;
  std::map<GoalId, std::size_t> missing;
  const auto visit_open = [&](std::vector<GoalId>& goals, std::size_t most, const auto& visit) {
    for (std::size_t i = 0; i < std::min(goals.size(), most);) {
      if (!ledger_.holds(goals[i])) {
        visit(goals[i++]);
        continue;
      }
      goals[i] = goals.back();
      goals.pop_back();
    }
  };
  visit_open(open_[kind], count + 1,
             [&](GoalId other) { missing.emplace(other, surrounding_counts_[other]); });
  while (chosen.size() <= count) {
    for (const ObjectId object : surroundings_of(chosen.back())) {
      if (!covered.insert(object).second) continue;
      visit_open(goals_near_[object], kMostCandidatesNearObject, [&](GoalId other) {
        if (survey_.goals[other].kind == kind)
          --missing.try_emplace(other, surrounding_counts_[other]).first->second;
      });
    }
    for (const GoalId taken : chosen) missing.erase(taken);
    if (missing.empty()) break;
    work_ += 4 * missing.size();
    chosen.push_back(
        std::ranges::min_element(missing, {}, [](const auto& each) { return each.second; })->first);
  }
  chosen.erase(chosen.begin());
  return chosen;
}

/// What is wanted of one subject is best done in one go, but a piece that keeps failing does without.
std::vector<GoalId> Cutter::family_of(GoalId goal, int width) const {
  std::vector<GoalId> family{goal};
  if (width < kWidthWithoutSiblings) append(family, survey_.goals[goal].siblings);
  return family;
}

void Cutter::add_family(std::span<const GoalId> family, Objects lead, Piece& piece) {
  piece.goals.push_back(family.front());
  append(piece.siblings, family.subspan(1));
  for (const GoalId goal : family) append(lead, surroundings_of(goal));
  add_belongings(lead);
  include(piece.objects, lead);
}

/// Only those that the agents of the piece can reach.
void Cutter::add_companions(Piece& piece, std::size_t count, int width) {
  const std::vector<GoalId> companions = companions_of(piece.goals.front(), count);
  if (companions.empty()) return;
  ObjectSet admitted = piece.objects;
  for (const ObjectId object : survey_.roles.ids()) {
    const Survey::Role& role = survey_.roles[object];
    if (!is_agent(role) && !role.subject_of) admitted.set(index(object));
  }
  std::vector<GoalId> goals;
  for (const GoalId goal : companions) append(goals, family_of(goal, width));
  for (const GoalId goal : goals) include(admitted, surroundings_of(goal));
  const std::vector<Scout::Lead> leads = scout_.explore(goals, admitted, kMostScouting);
  std::size_t first = 0;
  for (const GoalId goal : companions) {
    const std::vector<GoalId> family = family_of(goal, width);
    if (const Scout::Lead lead = joined(std::span(leads).subspan(first, family.size())))
      add_family(family, *lead, piece);
    first += family.size();
  }
}

/// A relaxed plan knows only the ways out from the start, and none between the stops or round an obstacle.
void Cutter::add_nearby_nodes(ObjectSet& objects) {
  Objects nodes = members_of(objects);
  std::erase_if(nodes, [&](ObjectId object) { return !survey_.roles[object].is_node; });
  const std::size_t most = nodes.size() + std::max(kLeastNearbyNodes, nodes.size() / 2);
  for (std::size_t next = 0; next < nodes.size() && nodes.size() < most; ++next) {
    for_each_neighbour(nodes[next], true, [&](ObjectId other) {
      const Survey::Role& role = survey_.roles[other];
      if (nodes.size() < most && role.is_node && !role.subject_of && !objects.test_set(index(other)))
        nodes.push_back(other);
    });
  }
}

/// The nearest objects come first.
void Cutter::widen(ObjectSet& objects, int width) {
  Objects order = members_of(objects);
  IdVector<SortId, std::size_t> room(survey_.sorts.size());
  for (const ObjectId object : order) ++room[survey_.roles[object].sort];
  for (std::size_t& count : room)
    count = count > 0 ? (count << width) - count : std::size_t{1} << (width - 1);
  ObjectSet seen = objects;
  for (std::size_t next = 0; next < order.size(); ++next) {
    for_each_neighbour(order[next], false, [&](ObjectId other) {
      if (!seen.test_set(index(other))) order.push_back(other);
    });
  }
  const ObjectSet idle = all_but_subjects();
  append(order, members_of(~seen & idle));
  if (width >= kWidthForStrangers) append(order, members_of(~seen - idle));
  std::erase_if(order, [&](ObjectId object) { return objects[index(object)]; });
  std::ranges::stable_partition(order, [&](ObjectId object) {
    return !is_agent(survey_.roles[object]) || ready_time_of(object) < HUGE_VAL;
  });
  Objects added;
  for (const ObjectId object : order) {
    std::size_t& left = room[survey_.roles[object].sort];
    if (left == 0) continue;
    --left;
    added.push_back(object);
  }
  add_belongings(added);
  include(objects, added);
}

std::optional<Piece> Cutter::cut(GoalId goal, std::size_t most_goals, int width) {
  work_ += 4 * survey_.roles.size();
  const std::vector<GoalId> family = family_of(goal, width);
  Piece piece{{}, {}, always_in_};
  for (const GoalId member : family) include(piece.objects, surroundings_of(member));
  Scout::Lead lead;
  ObjectSet tried;
  for (const ObjectSet& admitted : {with_few_agents(helpers_), helpers_, ObjectSet(helpers_).set()}) {
    if (lead || std::exchange(tried, admitted) == admitted) continue;
    lead = joined(scout_.explore(family, admitted | piece.objects, kMostScouting));
    if (!lead && scout_.has_met_limit()) return std::nullopt;
  }
  const Objects needed = lead.value_or(Objects());
  add_family(family, needed, piece);
  if (const std::size_t share = fair_share(goal, needed, most_goals); share > 1)
    add_companions(piece, share - 1, width);
  add_nearby_nodes(piece.objects);
  if (width > 0) widen(piece.objects, width);
  return piece;
}

}  // namespace skua::pieces
