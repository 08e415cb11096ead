#include "planner/lifted/relevance.h"

#include <algorithm>
#include <array>

namespace skua::lifted {
namespace {

class Relevance {
 public:
  explicit Relevance(const Task& task) : task_(task), demands_(task.relations.size()) {}

  std::map<const Schema*, std::vector<Range>> run() && {
    for (const Schema& goal : task_.goals) demand(goal.precondition, goal.ranges);
    do {
      has_grown_ = false;
      for (const auto* schemas : {&task_.actions, &task_.axioms}) {
        for (const Schema& schema : *schemas)
          schema.for_each_effect([&](const Effect& effect) { regress(schema, effect); });
      }
    } while (has_grown_);
    return std::move(relevant_);
  }

 private:
  /// The objects at each place, for the atoms that are wanted false and for those that are wanted true.
  using Demand = std::array<std::optional<std::vector<Range>>, 2>;

  void demand(const Query& query, const std::vector<Range>& ranges) {
    task_.for_each_read(query, [&](const Pattern& atom, bool positive) {
      std::optional<std::vector<Range>>& places = demands_[atom.relation][positive ? 1 : 0];
      has_grown_ |= !places;
      if (!places) places.emplace(atom.terms.size(), Range(task_.objects()));
      for (std::size_t i = 0; i < atom.terms.size(); ++i) {
        const Term& term = atom.terms[i];
        Range& place = (*places)[i];
        if (term.is_variable()) {
          has_grown_ |= !ranges[term.index].is_subset_of(place);
          place |= ranges[term.index];
        } else {
          has_grown_ |= !place.test_set(term.index);
        }
      }
    });
  }

  void regress(const Schema& schema, const Effect& effect, const Pattern& atom, bool positive) {
    const std::optional<std::vector<Range>>& places = demands_[atom.relation][positive ? 1 : 0];
    if (!places) return;
    std::vector<Range> ranges = schema.ranges;
    for (std::size_t i = 0; i < atom.terms.size(); ++i) {
      const Term& term = atom.terms[i];
      if (term.is_variable() ? (ranges[term.index] &= (*places)[i]).none() : !(*places)[i][term.index])
        return;
    }
    demand(schema.precondition, ranges);
    demand(effect.condition, ranges);
    std::vector<Range>& relevant = relevant_.try_emplace(&schema, ranges).first->second;
    for (std::size_t i = 0; i < ranges.size(); ++i) relevant[i] |= ranges[i];
  }

  void regress(const Schema& schema, const Effect& effect) {
    for (const Pattern& atom : effect.adds) regress(schema, effect, atom, true);
    for (const Pattern& atom : effect.removes) regress(schema, effect, atom, false);
    for (const Update& update : effect.updates) regress(schema, effect, update.target, true);
  }

  const Task& task_;
  IdVector<RelationId, Demand> demands_;
  std::map<const Schema*, std::vector<Range>> relevant_;
  bool has_grown_ = false;
};

}  // namespace

std::map<const Schema*, std::vector<Range>> find_relevant_ranges(const Task& task) {
  return Relevance(task).run();
}

}  // namespace skua::lifted
