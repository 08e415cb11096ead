#include "physics/birds/server/course.h"

namespace skua::birds {

Course::Course(const Evaluation& evaluation, bool announces) : evaluation_(evaluation) {
  if (announces || !is_open()) waiting_ = GameState::new_training_set;
}

std::optional<GameState> Course::waiting(bool is_in_play) const {
  if (is_asking_) return GameState::request_novelty_likelihood;
  const bool is_urgent = waiting_ == GameState::new_trial || waiting_ == GameState::evaluation_terminated;
  return is_urgent || !is_in_play ? waiting_ : std::nullopt;
}

bool Course::begin_set() {
  if (!is_open() && (!waiting_ || waiting_ == GameState::evaluation_terminated)) return false;
  if (waiting_ == GameState::new_test_set) {
    test_ = test_ ? *test_ + 1 : 0;
    testing_ = {};
  } else if (waiting_ == GameState::resume_training) {
    test_.reset();
    training_.recent_interactions = 0;
    training_.clock = {};
  } else {
    test_.reset();
    training_ = {};
    is_trained_ = false;
  }
  waiting_.reset();
  return true;
}

bool Course::has_attempts(long wanted) const {
  const auto used = progress().attempts.find(wanted);
  return wanted >= 1 && wanted <= std::ssize(levels()) &&
         (used == progress().attempts.end() || used->second < evaluation_.attempts);
}

// Phy-Q's wrappers load a level before they say that they are ready, which open play lets pass.
bool Course::may_load() {
  if (is_open() && waiting_ == GameState::new_training_set) begin_set();
  return !is_asking_ && !waiting_;
}

bool Course::choose(long wanted) {
  if (is_open()) {
    if (wanted < 1 || wanted > std::ssize(levels()) || is_asking_) return false;
    waiting_.reset();
  } else if (!may_load() || !has_attempts(wanted) ||
             (!evaluation_.is_free_order && wanted != next_number())) {
    return false;
  }
  progress().number = wanted;
  ++progress().attempts[wanted];
  return true;
}

bool Course::choose_next() {
  if (!may_load()) return false;
  long wanted = next_number();
  while (!is_open() && wanted <= std::ssize(levels()) && !has_attempts(wanted)) ++wanted;
  if (wanted <= std::ssize(levels())) return choose(wanted);
  leave_set(true);
  return false;
}

void Course::note_interaction() {
  ++progress().interactions;
  ++progress().recent_interactions;
  is_asking_ |=
      !evaluation_.is_informed && evaluation_.asks_every > 0 && ++interactions_ % evaluation_.asks_every == 0;
}

void Course::note_result() {
  if (is_open() || number() != std::ssize(levels()) || has_attempts(number())) return;
  if (!waiting_) return leave_set(true);
  is_trained_ |= !test_;
}

void Course::check_limits() {
  if (waiting_ || is_open()) return;
  const Progress& now = progress();
  const auto is_reached = [](const Quota& quota, Seconds time, long interactions) {
    return (quota.time && time >= *quota.time) || (quota.interactions && interactions >= *quota.interactions);
  };
  if (is_reached(evaluation_.limit, now.earlier_time + now.clock.elapsed(), now.interactions)) {
    leave_set(true);
  } else if (!test_ && !evaluation_.tests.empty() &&
             is_reached(evaluation_.checkpoint, now.clock.elapsed(), now.recent_interactions)) {
    leave_set(false);
  }
}

void Course::leave_set(bool is_done) {
  if (!test_) {
    is_trained_ = is_done;
    training_.earlier_time += training_.clock.elapsed();
  }
  if ((test_ ? *test_ + 1 : 0) < evaluation_.tests.size()) {
    waiting_ = GameState::new_test_set;
  } else if (!is_trained_) {
    waiting_ = GameState::resume_training;
  } else {
    waiting_ = ++trial_ < evaluation_.trials ? GameState::new_trial : GameState::evaluation_terminated;
  }
}

}  // namespace skua::birds
