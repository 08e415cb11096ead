#pragma once

// What the files of the C interface share. No exception may cross the C interface, so every call runs under
// `guarded`.

#include <skua/planner.h>
#include <skua/skua.h>

struct skua_world {
  skua::World world;
};

namespace skua::c {

skua_code fail(skua_code code, const char* message);
/// Records the exception that is being handled.
skua_code fail_with_current_exception();

template <class Work, class... Pointers>
skua_code guarded(const Work& work, Pointers... required) {
  if (!(required && ...)) return fail(SKUA_NULL_ARGUMENT, "a required argument is null");
  try {
    work();
    return SKUA_OK;
  } catch (...) {
    return fail_with_current_exception();
  }
}

/// The control values of each step. They point into the plan.
class Controls {
 public:
  explicit Controls(const TimedPlan& plan) {
    for (const TimedStep& step : plan.steps) {
      lists_.emplace_back();
      for (const auto& [name, value] : step.controls) lists_.back().push_back({name.c_str(), value});
    }
  }

  void report(std::size_t place, const skua_named_number** controls, std::size_t* count) const {
    if (place >= lists_.size()) throw Error("the plan has no such step");
    *controls = lists_[place].data();
    *count = lists_[place].size();
  }

 private:
  std::vector<std::vector<skua_named_number>> lists_;
};

inline Search search_of(std::int32_t search) {
  if (search < SKUA_AUTOMATIC || search > SKUA_ASTAR) throw Error("the search is not a skua_search");
  return static_cast<Search>(search);
}

}  // namespace skua::c
