#include "planner/validate/readers.h"

namespace skua::validation {

void Readers::add(Watcher watcher, Variable variable) {
  while (by_watcher_.size() <= index(watcher)) by_watcher_.add(kNone);
  const Place next = by_variable_[variable];
  if (next != kNone && links_[next].watcher == watcher) return;
  const Place place = free_ == kNone ? links_.add({}) : std::exchange(free_, links_[free_].sibling);
  links_[place] = {watcher, variable, kNone, next, by_watcher_[watcher]};
  if (next != kNone) links_[next].previous = place;
  by_variable_[variable] = by_watcher_[watcher] = place;
}

void Readers::clear(Watcher watcher) {
  if (index(watcher) >= by_watcher_.size()) return;
  for (Place at = std::exchange(by_watcher_[watcher], kNone); at != kNone;) {
    Link& link = links_[at];
    (link.previous == kNone ? by_variable_[link.variable] : links_[link.previous].next) = link.next;
    if (link.next != kNone) links_[link.next].previous = link.previous;
    at = std::exchange(link.sibling, std::exchange(free_, at));
  }
}

}  // namespace skua::validation
