#include "planner/optimal/projection.h"

#include <queue>

#include "support/ranges.h"

namespace skua::optimal {

class Projection::Builder {
 public:
  Builder(Projection& made, Variables& variables, std::size_t largest, Work& work)
      : made_(made), pattern_(made.pattern_), variables_(variables), largest_(largest), work_(work) {}

  bool run(const Values& start) {
    for (const VariableId id : pattern_) {
      made_.strides_.push_back(static_cast<std::uint32_t>(made_.state_count_));
      made_.state_count_ *= variables_[id].size;
      if (made_.state_count_ > largest_) return false;
    }
    for (const VariableId id : pattern_) behaviours_.push_back(&variables_.behaviour_of(id));
    find_states();
    if (!find_transitions()) return false;
    keep_reachable(made_.rank_of(start));
    return true;
  }

 private:
  Value value_in(std::size_t rank, std::size_t place) const {
    return static_cast<Value>(rank / made_.strides_[place] % variables_[pattern_[place]].size);
  }

  /// The states over the first variables are the lowest ranks, so each variable extends those before it.
  void find_states() {
    is_state_.assign(made_.state_count_, 0);
    std::vector<std::uint32_t> states{0};
    for (std::size_t place = 0; place < pattern_.size(); ++place) {
      std::vector<std::uint32_t> longer;
      for (const std::uint32_t rank : states) {
        for (std::uint32_t value = 0; value < variables_[pattern_[place]].size; ++value) {
          if (fits(rank, place, static_cast<Value>(value)))
            longer.push_back(rank + value * made_.strides_[place]);
        }
      }
      work_ += states.size() * variables_[pattern_[place]].size * (1 + place);
      states = std::move(longer);
    }
    for (const std::uint32_t rank : states) {
      is_state_[rank] = 1;
      std::size_t place = 0;
      while (place < pattern_.size() && behaviours_[place]->goals[value_in(rank, place)]) ++place;
      if (place == pattern_.size()) made_.goals_.push_back(Rank{rank});
    }
  }

  bool fits(std::uint32_t rank, std::size_t place, Value value) const {
    for (std::size_t other = 0; other < place; ++other) {
      if (variables_.exclude(pattern_[other], value_in(rank, other), pattern_[place], value)) return false;
    }
    return true;
  }

  bool find_transitions() {
    std::vector<ActionId> movers;
    for (const Behaviour* behaviour : behaviours_) {
      std::vector<ActionId> more;
      std::ranges::set_union(movers, behaviour->movers, std::back_inserter(more));
      movers = std::move(more);
    }
    const auto is_before = [&](ActionId one, ActionId other) {
      for (const Behaviour* each : behaviours_) {
        if (each->relation_of[one] != each->relation_of[other])
          return each->relation_of[one] < each->relation_of[other];
      }
      return false;
    };
    std::ranges::stable_sort(movers, is_before);
    work_ += 200 + 8 * movers.size();
    Lists<Label, ActionId>::Entries steps;
    for (std::size_t i = 0; i < movers.size(); ++i) {
      if ((i == 0 || is_before(movers[i - 1], movers[i])) && !add_label(movers[i])) return false;
      steps.emplace_back(static_cast<Label>(made_.has_loop_.size() - 1), movers[i]);
    }
    made_.steps_ = {made_.has_loop_.size(), steps};
    return true;
  }

  bool add_label(ActionId step) {
    // Most of a product may break a mutex, and so count for nothing in the end.
    constexpr std::size_t kMostTriedPerKept = 8;
    pairs_.assign(1, {0, 0});
    for (std::size_t place = 0; place < pattern_.size(); ++place) {
      const Behaviour::Relation& relation =
          behaviours_[place]->relations[behaviours_[place]->relation_of[step]];
      tried_ += pairs_.size() * relation.size();
      if (tried_ > kMostTriedPerKept * largest_) return false;
      const std::uint32_t stride = made_.strides_[place];
      longer_pairs_.clear();
      for (const auto& [before, after] : relation) {
        for (const auto& [from, to] : pairs_)
          longer_pairs_.emplace_back(from + stride * before, to + stride * after);
      }
      pairs_.swap(longer_pairs_);
      work_ += 2 + pairs_.size() / 3;
    }
    const Label label = made_.has_loop_.add(false);
    for (const auto& [from, to] : pairs_) {
      if (is_state_[from] == 0 || is_state_[to] == 0) continue;
      if (from == to) {
        made_.has_loop_[label] = true;
      } else {
        arcs_.emplace_back(Rank{to}, Arc{Rank{from}, label});
      }
    }
    return arcs_.size() <= largest_;
  }

  void keep_reachable(Rank start) {
    Lists<Rank, Rank>::Entries forwards;
    forwards.reserve(arcs_.size());
    for (const auto& [to, arc] : arcs_) forwards.emplace_back(arc.from, to);
    const Lists<Rank, Rank> successors(made_.state_count_, forwards);
    IdVector<Rank, bool> is_reached(made_.state_count_);
    is_reached[start] = true;
    std::vector<Rank> reached{start};
    for (std::size_t i = 0; i < reached.size(); ++i) {
      for (const Rank next : successors[reached[i]]) {
        if (!is_reached[next]) reached.push_back(next);
        is_reached[next] = true;
      }
    }
    work_ += 3 * arcs_.size() + made_.state_count_ / 2;
    std::erase_if(arcs_, [&](const auto& entry) { return !is_reached[entry.second.from]; });
    std::erase_if(made_.goals_, [&](Rank goal) { return !is_reached[goal]; });
    made_.arcs_ = {made_.state_count_, arcs_};
  }

  Projection& made_;
  const Pattern& pattern_;
  Variables& variables_;
  std::size_t largest_;
  Work& work_;
  std::vector<const Behaviour*> behaviours_;
  std::vector<std::uint8_t> is_state_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_, longer_pairs_;
  std::size_t tried_ = 0;
  Lists<Rank, Arc>::Entries arcs_;
};

std::unique_ptr<Projection> Projection::make(Pattern pattern, Variables& variables, const Values& start,
                                             std::size_t largest, Work& work) {
  auto made = std::make_unique<Projection>();
  made->pattern_ = std::move(pattern);
  return Builder(*made, variables, largest, work).run(start) ? std::move(made) : nullptr;
}

Distances Projection::distances(const Costs& costs, Signposts* signposts) const {
  IdVector<Label, double> cheapest(has_loop_.size(), HUGE_VAL);
  for (const Label label : cheapest.ids()) {
    for (const ActionId step : steps_[label]) cheapest[label] = std::min(cheapest[label], costs[step]);
  }
  if (signposts != nullptr) *signposts = Signposts(state_count_);
  Distances found(state_count_, HUGE_VAL);
  using Entry = std::pair<double, Rank>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  // Once other projections have had their share most steps are free, and those need no sorting.
  std::vector<Rank> level = goals_;
  for (const Rank goal : goals_) found[goal] = 0;
  const auto settle = [&](Rank state) {
    for (const auto& [from, label] : arcs_[state]) {
      const double distance = found[state] + cheapest[label];
      if (distance >= found[from]) continue;
      found[from] = distance;
      if (signposts != nullptr) (*signposts)[from] = {label, state};
      cheapest[label] == 0 ? level.push_back(from) : queue.emplace(distance, from);
    }
  };
  while (true) {
    for (std::size_t i = 0; i < level.size(); ++i) settle(level[i]);
    level.clear();
    if (queue.empty()) return found;
    if (const auto [distance, state] = queue.top(); distance == found[state]) level.push_back(state);
    queue.pop();
  }
}

IdVector<Projection::Label, double> Projection::saturated_costs(const Distances& distances) const {
  IdVector<Label, double> needed(has_loop_.size(), -HUGE_VAL);
  for (const Rank state : distances.ids()) {
    if (distances[state] == HUGE_VAL) continue;
    for (const auto& [from, label] : arcs_[state])
      needed[label] = std::max(needed[label], distances[from] - distances[state]);
  }
  for (const Label label : needed.ids()) {
    if (has_loop_[label] || needed[label] == -HUGE_VAL) needed[label] = std::max(0.0, needed[label]);
  }
  return needed;
}

}  // namespace skua::optimal
