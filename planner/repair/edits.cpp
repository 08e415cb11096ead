#include "planner/repair/edits.h"

#include <algorithm>

#include "support/ranges.h"

namespace skua::repair {

using timeline::Action;
using timeline::ActionId;
using timeline::Step;
using timeline::Steps;
using Mode = Wish::Mode;

Edits::Edits(const timeline::Task& task, const OldSteps& old, Random& random)
    : task_(task),
      old_(old),
      random_(random),
      minds_time_(std::ranges::any_of(task.subsystems, &timeline::Subsystem::minds_time)) {}

timeline::Dispatch::Policy Edits::draw_policy() {
  return {.weights = {.time = random_.one_of({0.001, 0.001, 0.03, 0.3}),
                      .effort = random_.one_of({0.01, 0.01, 0.3}),
                      .lateness = minds_time_ && random_.chance(0.4) ? random_.between(0.3, 1) : 0,
                      .pulls = random_.chance(0.5),
                      .noise = random_.one_of({0.02, 0.1, 0.4}),
                      .seed = random_.below(SIZE_MAX)},
          .urgency = random_.one_of({0.0, 0.1, 1.0}),
          .further_tries = random_.one_of({0, 1})};
}

Recipe Edits::anew(std::size_t number) {
  // How likely it is to insist on a connector, and on any other step.
  constexpr std::array<std::pair<double, double>, kFirstRecipes> kFirstChances{{{0, 1}, {0, 0}, {1, 1}}};
  const bool is_first = number < kFirstChances.size();
  const auto [on_connector, on_other] =
      is_first ? kFirstChances[number] : std::pair(random_.between(-0.5, 1), random_.between(0, 1.5));
  Recipe recipe{.policy = draw_policy(), .settles_early = !minds_time_ && (is_first || random_.chance(0.7))};
  if (is_first) recipe.policy.weights = {.time = 0.01, .effort = 0.01};
  const bool hurries = !is_first && random_.chance(0.3);
  const Mode waiting = is_first ? Mode::skip : random_.one_of({Mode::skip, Mode::postpone});
  for (Step& step : in_groups(task_, old_.steps)) {
    const bool is_connector = step.role == Step::Role::connector;
    const Mode otherwise = is_connector && on_other > 0 ? waiting : Mode::postpone;
    if (hurries && !minds_time(task_, step)) step.lag = 0;
    recipe.wishes.push_back(
        {std::move(step), random_.chance(is_connector ? on_connector : on_other) ? Mode::insist : otherwise});
  }
  return recipe;
}

const Action& Edits::action_at(std::size_t place) const {
  return task_.actions[(*steps_)[place].action];
}

bool Edits::mentions(std::size_t place, Objects objects) const {
  const pddl::Binding& own = action_at(place).arguments;
  return std::ranges::find_first_of(own, objects) != own.end();
}

/// Mostly the one with the fewest steps, which is what a job is about, and not who does it or where.
pddl::ObjectId Edits::rarest_of(Objects objects) {
  std::pair<double, pddl::ObjectId> rarest(HUGE_VAL, objects.front());
  for (const pddl::ObjectId& object : objects) {
    double count = 1;
    for (std::size_t place = 0; place < steps_->size(); ++place)
      count += mentions(place, {&object, 1}) ? 1 : 0;
    rarest = std::min(rarest, {count * random_.between(0.3, 1), object});
  }
  return rarest.second;
}

/// After the last step with one of its objects that came before it in the old plan, and is still there.
std::size_t Edits::place_for(const Step& old) const {
  const pddl::Binding& objects = task_.actions[old.action].arguments;
  for (const Step* before = &old; before-- != old_.steps.data();) {
    if (!objects.empty() &&
        std::ranges::find_first_of(objects, task_.actions[before->action].arguments) == objects.end())
      continue;
    std::pair<double, std::size_t> nearest(HUGE_VAL, 0);
    for (std::size_t place = 0; place < steps_->size(); ++place) {
      const Step& step = (*steps_)[place];
      if (step.action == before->action)
        nearest = std::min(nearest, {std::abs(step.start - before->start), place + 1});
    }
    if (nearest.second > 0) return nearest.second;
  }
  return 0;
}

/// Mostly close by, and now and then anywhere.
std::size_t Edits::near(std::size_t place) {
  const std::size_t count = steps_->size();
  if (random_.chance(0.4)) return random_.below(count + 1);
  const double reach = std::pow(static_cast<double>(count) + 1, random_.between(0.2, 1));
  return static_cast<std::size_t>(std::clamp(
      static_cast<double>(place) + reach * random_.between(-1, 1) + 0.5, 0.0, static_cast<double>(count)));
}

/// The place of a change.
std::size_t Edits::draw_site() {
  const auto& [dropped, added] = difference_;
  if (dropped.empty() && added.empty()) return random_.below(steps_->size());
  const std::size_t drawn = random_.below(dropped.size() + added.size());
  return drawn < added.size()
             ? added[drawn]
             : std::min(place_for(old_.steps[dropped[drawn - added.size()]]), steps_->size() - 1);
}

/// An old step with an object of this one, and mostly one of the nearest such.
std::optional<std::size_t> Edits::related_to(std::size_t site) {
  const pddl::Binding& all = action_at(site).arguments;
  const pddl::Binding objects =
      all.empty() ? all
                  : pddl::Binding{random_.chance(0.5) ? rarest_of(all) : all[random_.below(all.size())]};
  const bool goes_back = random_.chance(0.6);
  std::optional<std::size_t> found;
  for (std::size_t place = site; place < steps_->size(); goes_back ? --place : ++place) {
    if (!slots_[place].own || slots_[place].is_added || !(objects.empty() || mentions(place, objects)))
      continue;
    found = place;
    if (random_.chance(0.5)) break;
  }
  return found;
}

void Edits::remove(std::size_t place) {
  slots_[place].own.reset();
  slots_[place].is_edited = true;
}

void Edits::remove_with_connectors(std::size_t place) {
  for (std::size_t each = timeline::group_start(*steps_, place); each <= place; ++each) remove(each);
}

/// Those with one of these objects, or all if there is none.
void Edits::remove_added(Objects objects) {
  for (const std::size_t place : difference_.added) {
    if (objects.empty() || mentions(place, objects)) remove(place);
  }
}

void Edits::insert(std::size_t place, Step step, Mode mode) {
  slots_[place].before.push_back({std::move(step), mode});
  slots_[place].is_edited = true;
}

/// Brings back a dropped step, with some others for one of its objects.
void Edits::restore() {
  const std::vector<std::size_t>& dropped = difference_.dropped;
  if (dropped.empty()) return relocate();
  const std::size_t chosen = dropped[random_.below(dropped.size())];
  const pddl::Binding& objects = task_.actions[old_.steps[chosen].action].arguments;
  const pddl::Binding one = objects.empty() ? objects : pddl::Binding{objects[random_.below(objects.size())]};
  const bool has_company = random_.chance(0.5);
  const Mode mode = random_.one_of({Mode::insist, Mode::insist, Mode::postpone});
  for (const std::size_t each : dropped) {
    const Step& step = old_.steps[each];
    const bool is_akin =
        one.empty() || std::ranges::count(task_.actions[step.action].arguments, one.front()) > 0;
    if (each != chosen && !(has_company && is_akin)) continue;
    const std::size_t place = place_for(step);
    insert(has_company || random_.chance(0.6) ? place : near(place), step, mode);
  }
  if (random_.chance(0.7)) remove_added(random_.chance(0.5) ? one : objects);
}

/// Takes added steps out, so that what they were for is reached in another way, if it must be.
void Edits::rederive() {
  if (difference_.added.empty()) return restore();
  const std::size_t place = difference_.added[random_.below(difference_.added.size())];
  const pddl::Binding& objects = action_at(place).arguments;
  remove(place);
  if (random_.chance(0.3)) recipe_.policy.weights.banned.push_back(rule_of((*steps_)[place].action));
  if (objects.empty() || random_.chance(0.3)) return;
  const pddl::ObjectId object = objects[random_.below(objects.size())];
  remove_added(random_.chance(0.7) ? Objects(&object, 1) : Objects(objects));
  if (random_.chance(0.3)) recipe_.policy.weights.shunned.push_back(object);
}

/// Lets the added steps of one job ride on old connectors: each waits for its chance, or goes elsewhere.
void Edits::relocate() {
  std::vector<std::size_t> keys;
  std::ranges::copy_if(difference_.added, std::back_inserter(keys),
                       [&](std::size_t place) { return !action_at(place).is_connector; });
  if (keys.empty()) keys = difference_.added;
  if (keys.empty()) return shift();
  const std::size_t chosen = keys[random_.below(keys.size())];
  const pddl::Binding& objects = action_at(chosen).arguments;
  const pddl::Binding subject =
      objects.empty() || random_.chance(0.3) ? pddl::Binding() : pddl::Binding{rarest_of(objects)};
  std::erase_if(keys, [&](std::size_t place) { return place != chosen && !mentions(place, subject); });
  for (const std::size_t place : difference_.added) {
    if (action_at(place).is_connector && mentions(place, objects)) remove(place);
  }
  std::size_t to = random_.chance(0.3) ? 0 : near(keys.front());
  for (const std::size_t place : keys) {
    Step step = (*steps_)[place];
    step.lag = 0;
    remove(place);
    const Mode mode = random_.chance(0.6) ? Mode::postpone : Mode::insist;
    if (mode == Mode::insist && (place != keys.front() || to == 0)) to += random_.below(slots_.size() - to);
    insert(to, std::move(step), mode);
  }
}

/// Gives up an old step, in the hope that the steps which were added for its sake are then needless.
void Edits::drop() {
  const std::size_t site = draw_site();
  const std::optional<std::size_t> place = related_to(site);
  if (!place) return;
  remove(*place);
  const pddl::Binding& objects = action_at(*place).arguments;
  if (!objects.empty() && random_.chance(0.6)) {
    const pddl::ObjectId subject = rarest_of(objects);
    remove_added({&subject, 1});
  } else {
    remove_added(objects);
  }
}

/// Gives an old step another place.
void Edits::shift() {
  const std::optional<std::size_t> place = related_to(draw_site());
  if (!place) return;
  const std::size_t first = random_.chance(0.5) ? *place : timeline::group_start(*steps_, *place);
  const std::size_t to = near(*place);
  const Mode mode = random_.one_of({Mode::insist, Mode::postpone});
  for (std::size_t each = first; each <= *place; ++each) {
    Step step = (*steps_)[each];
    step.lag = 0;
    remove(each);
    insert(to, std::move(step), each == *place ? mode : Mode::skip);
  }
  if (random_.chance(0.7)) remove_added(action_at(*place).arguments);
}

/// Takes out the steps for one object from some step on, and has its goals reached again somewhere.
void Edits::retake(pddl::ObjectId subject, std::size_t site) {
  const bool keeps_connectors = !hurries_ && random_.chance(0.7);
  const std::size_t from = random_.chance(0.6) ? 0 : random_.below(site + 1);
  std::size_t first = site;
  for (std::size_t place = steps_->size(); place-- > from;) {
    if (!mentions(place, {&subject, 1})) continue;
    first = place;
    remove(place);
    for (std::size_t each = timeline::group_start(*steps_, place); each < place; ++each) {
      if (slots_[each].is_added || !keeps_connectors) remove(each);
    }
  }
  const pddl::Binding& objects = action_at(first).arguments;
  if (!objects.empty() && random_.chance(0.3)) {
    const pddl::ObjectId shunned = objects[random_.below(objects.size())];
    if (shunned != subject) recipe_.policy.weights.shunned.push_back(shunned);
  }
  if (random_.chance(0.15)) return;
  const std::size_t to = random_.chance(0.3) ? first : near(first);
  for (const timeline::GoalId goal : task_.goals.ids()) {
    if (std::ranges::count(task_.goals[goal].objects, subject) > 0)
      insert(to, {.action = task_.goals[goal].probe, .goal = goal}, Mode::goal);
  }
}

/// One object takes the place of another in the added steps, or in all steps from a change on.
void Edits::exchange() {
  const std::size_t site = draw_site();
  const Action& action = action_at(site);
  if (action.arguments.empty()) return;
  const std::size_t argument = random_.below(action.arguments.size());
  const pddl::ObjectId one = action.arguments[argument];
  std::vector<pddl::ObjectId> others;
  for (const Step& step : old_.steps) {
    const Action& like = task_.actions[step.action];
    if (like.name == action.name && like.arguments[argument] != one)
      others.push_back(like.arguments[argument]);
  }
  if (others.empty()) return;
  const pddl::ObjectId other = others[random_.below(others.size())];
  if (actions_.empty()) {
    for (const ActionId id : task_.actions.ids()) actions_.emplace(task_.actions[id], id);
  }
  const pddl::ObjectId subject = rarest_of(action.arguments);
  const bool is_for_added = random_.chance(0.7);
  for (std::size_t place = 0; place < steps_->size(); ++place) {
    const bool is_chosen = (slots_[place].is_added || !is_for_added) && mentions(place, {&subject, 1});
    if (slots_[place].is_added && action_at(place).is_connector && !is_chosen && mentions(place, {&one, 1}))
      remove(place);
    if (!is_chosen || !slots_[place].own) continue;
    ground::Instance traded = action_at(place);
    std::ranges::replace(traded.arguments, one, other);
    const auto found = actions_.find(traded);
    if (found == actions_.end()) continue;
    Step step = (*steps_)[place];
    step.action = found->second;
    step.lag = 0;
    remove(place);
    const bool floats = random_.chance(0.6);
    insert(floats ? 0 : place, std::move(step), floats ? Mode::postpone : Mode::insist);
  }
}

/// Makes room for the goal that could not be reached, by taking it sooner or another job later.
void Edits::get_unstuck(const Attempt& attempt) {
  hurries_ = random_.chance(0.7);
  const std::size_t site = random_.chance(0.5) ? steps_->size() - 1 : draw_site();
  if (random_.chance(0.15)) {
    for (std::size_t place = near(site); place < steps_->size(); ++place) remove(place);
    return;
  }
  const pddl::Binding& stuck =
      attempt.stuck_at ? task_.goals[*attempt.stuck_at].objects : action_at(site).arguments;
  if (!stuck.empty()) retake(rarest_of(stuck), site);
  if (stuck.empty() && attempt.stuck_at)
    insert(near(site), {.action = task_.goals[*attempt.stuck_at].probe, .goal = attempt.stuck_at},
           Mode::goal);
  while (random_.chance(0.4)) {
    const std::size_t other = random_.below(steps_->size());
    const pddl::Binding& objects = action_at(other).arguments;
    objects.empty() || random_.chance(0.2) ? remove_with_connectors(other)
                                           : retake(rarest_of(objects), other);
  }
}

void Edits::edit_once() {
  constexpr std::array kEdits = {&Edits::restore, &Edits::rederive, &Edits::relocate,
                                 &Edits::drop,    &Edits::shift,    &Edits::exchange};
  if (const std::size_t drawn = random_.below(kEdits.size() + 1); drawn < kEdits.size())
    return (this->*kEdits[drawn])();
  const std::size_t site = draw_site();
  if (!action_at(site).arguments.empty()) retake(rarest_of(action_at(site).arguments), site);
}

void Edits::fill_slots() {
  slots_.clear();
  const double on_connector = random_.one_of({0.0, 0.3, 1.0});
  const double on_other = random_.one_of({1.0, 1.0, 0.7, 0.0});
  for (Step step : *steps_) {
    const bool is_connector = step.role == Step::Role::connector;
    if (step.role == Step::Role::tending) step.role = Step::Role::supply;
    const Mode otherwise = is_connector && on_other > 0 ? Mode::skip : Mode::postpone;
    slots_.push_back({Wish{
        std::move(step), random_.chance(is_connector ? on_connector : on_other) ? Mode::insist : otherwise}});
  }
  slots_.emplace_back();
  for (const std::size_t place : difference_.added) {
    // If it is still needed, it is added again.
    slots_[place].is_added = true;
    slots_[place].own.value().mode = Mode::skip;
  }
}

Recipe Edits::vary(const Attempt& attempt) {
  Steps steps;
  std::size_t sound_count = SIZE_MAX;  // Steps refer to each other by place, which a probe upsets.
  for (const Step& step : attempt.steps) {
    if (task_.actions[step.action].kind != Action::Kind::probe) {
      steps.push_back(step);
    } else {
      sound_count = std::min(sound_count, steps.size());
    }
  }
  if (steps.empty()) return anew(SIZE_MAX);
  steps_ = &steps;
  difference_ = old_.difference_to(steps);
  recipe_ = {.policy = draw_policy(), .settles_early = random_.chance(minds_time_ ? 0.3 : 0.8)};
  hurries_ = random_.chance(0.1);
  fill_slots();
  if (attempt.faults > 0 && random_.chance(0.7)) {
    get_unstuck(attempt);
  } else {
    do {
      edit_once();
    } while (random_.chance(0.25));
  }

  const auto edited =
      static_cast<std::size_t>(std::ranges::find_if(slots_, &Slot::is_edited) - slots_.begin());
  const std::size_t front = hurries_ ? 0 : std::min({edited, sound_count, steps.size()});
  for (Slot& slot : std::span(slots_).subspan(front)) {
    append(recipe_.wishes, slot.before);
    if (slot.own) recipe_.wishes.push_back(std::move(*slot.own));
  }
  for (Wish& wish : recipe_.wishes) {
    if (hurries_ && !minds_time(task_, wish.step)) wish.step.lag = 0;
  }
  steps.resize(front);
  recipe_.front = std::move(steps);
  return std::move(recipe_);
}

}  // namespace skua::repair
