#include "planner/validate/interference.h"

#include <array>
#include <map>
#include <set>

#include <fmt/format.h>

#include "planner/validate/execution.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::validation {
namespace {

template <class Slot>
std::optional<Slot> common(const std::vector<Slot>& some, const std::vector<Slot>& sorted) {
  const auto found =
      std::ranges::find_if(some, [&](Slot slot) { return std::ranges::binary_search(sorted, slot); });
  return found == some.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

// To test a derived fact is to test all that it is derived from.
void InterferenceCheck::note_reads(const Test& test, Touches& touches) const {
  for (const Test* leaf : world_.leaves_behind(test)) {
    for (const Number& side : leaf->sides) collect_fluents(side, touches.read);
    if (leaf->kind == Test::Kind::fact) touches.tested.push_back(leaf->fact);
  }
}

std::string InterferenceCheck::find_clash(const Touches& writer, const Touches& other) const {
  const auto say = [&](std::string_view does, const std::string& what, std::string_view other_does) {
    return fmt::format("{} {} {}, which {} {}", writer.name, does, what, other.name, other_does);
  };
  if (const auto fact = common(writer.added, other.tested)) return say("adds", world_.name(*fact), "tests");
  if (const auto fact = common(writer.removed, other.tested))
    return say("deletes", world_.name(*fact), "tests");
  if (const auto fact = common(writer.removed, other.added))
    return say("deletes", world_.name(*fact), "adds");
  if (const auto fluent = common(writer.updated, other.read))
    return say("changes", world_.name(*fluent), "reads");
  if (const auto fluent = common(writer.assigned, other.updated))
    return say("sets", world_.name(*fluent), "also changes");
  return "";
}

// A timed effect never moves, and the two ends of a step move together.
double InterferenceCheck::least_distance(const Occurrence& one, const Occurrence& other) const {
  if (one.is_timed_effect || other.is_timed_effect) return epsilon_ + slack_;
  return one.step == other.step ? epsilon_ : epsilon_ + 2 * slack_;
}

template <class Visit>
void InterferenceCheck::for_each_use(const Touches& touches, const Visit& visit) {
  const auto visit_all = [&](Use use, const auto& slots) {
    for (const auto slot : slots) visit(use, index(slot));
  };
  visit_all(Use::tested, touches.tested);
  visit_all(Use::added, touches.added);
  visit_all(Use::removed, touches.removed);
  visit_all(Use::read, touches.read);
  visit_all(Use::updated, touches.updated);
  visit_all(Use::assigned, touches.assigned);
}

void InterferenceCheck::forget_before(double time) {
  while (!recent_.empty() &&
         pddl::time_between(recent_.front().time, time) >= epsilon_ + 2 * slack_ - pddl::kTimeTolerance) {
    for_each_use(recent_.front(), [&](Use use, std::size_t slot) { uses_.erase({use, slot, forgotten_}); });
    recent_.pop_front();
    ++forgotten_;
  }
}

std::vector<std::size_t> InterferenceCheck::rivals_of(const Touches& touches) const {
  static constexpr std::array<std::pair<Use, Use>, 5> kClashes{{{Use::added, Use::tested},
                                                                {Use::removed, Use::tested},
                                                                {Use::removed, Use::added},
                                                                {Use::updated, Use::read},
                                                                {Use::assigned, Use::updated}}};
  std::vector<std::size_t> rivals;
  for_each_use(touches, [&](Use use, std::size_t slot) {
    for (const auto& [one, other] : kClashes) {
      if (use != one && use != other) continue;
      const Use rival = use == one ? other : one;
      const auto last = uses_.lower_bound({rival, slot + 1, 0});
      for (auto each = uses_.lower_bound({rival, slot, 0}); each != last; ++each)
        rivals.push_back(std::get<2>(*each));
    }
  });
  sort_unique(rivals);
  return rivals;
}

void InterferenceCheck::add(const Occurrence& happening, const Test& condition, const Change& change,
                            const Judge& judge, std::string_view own_start) {
  Touches touches{happening};
  note_reads(condition, touches);
  std::map<FluentSlot, std::pair<pddl::Update, double>> first_updates;
  for_each_applying(change, judge, [&](const Change& part) {
    for (const Change& nested : part.conditional) note_reads(nested.condition, touches);
    append(touches.added, part.adds);
    append(touches.removed, part.removes);
    for (const auto& [target, update, value] : part.numeric) {
      collect_fluents(value, touches.read);
      touches.updated.push_back(target);
      if (!pddl::is_additive(update)) touches.assigned.push_back(target);
      const std::pair current(update, value.in(judge.values()));
      const auto [first, is_first] = first_updates.try_emplace(target, current);
      const bool agree = (update == pddl::Update::assign && first->second == current) ||
                         (pddl::is_additive(update) && pddl::is_additive(first->second.first));
      if (!is_first && !agree)
        throw Failure(
            fmt::format("{} has two conflicting effects on {}", happening.name, world_.name(target)));
    }
  });
  for (auto* facts : {&touches.tested, &touches.added, &touches.removed}) sort_unique(*facts);
  for (auto* fluents : {&touches.read, &touches.updated, &touches.assigned}) sort_unique(*fluents);
  if (log == nullptr) forget_before(happening.time);
  compare_with_recent(touches, own_start);
  for_each_use(touches,
               [&](Use use, std::size_t slot) { uses_.emplace(use, slot, forgotten_ + recent_.size()); });
  recent_.push_back(std::move(touches));
}

void InterferenceCheck::compare_with_recent(const Touches& touches, std::string_view own_start) {
  const Occurrence& happening = touches;
  const double time = happening.time;
  for (const std::size_t rival : rivals_of(touches)) {
    const Touches& earlier = recent_[rival - forgotten_];
    if (happening.is_timed_effect && earlier.is_timed_effect) continue;
    const double distance = least_distance(happening, earlier);
    if (log == nullptr && pddl::time_between(earlier.time, time) >= distance - pddl::kTimeTolerance) continue;
    if (earlier.time == time && earlier.name == own_start) continue;
    if (log != nullptr) {
      log->push_back({{earlier.step, earlier.time}, {happening.step, time}});
      continue;
    }
    const std::string clash = find_clash(touches, earlier);
    throw Failure(fmt::format("two actions interfere and are less than {} apart: {}",
                              plain_decimal(pddl::round_time(distance)),
                              clash.empty() ? find_clash(earlier, touches) : clash));
  }
}

}  // namespace skua::validation
