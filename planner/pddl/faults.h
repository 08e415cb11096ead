#pragma once

// The ways in which a model can lose its meaning in continuous time, in the same words wherever they are
// found.

#include <string>

namespace skua::pddl {

inline std::string event_stays_enabled_message(const std::string& event) {
  return "event " + event +
         " is still enabled after it fires, so it would fire for ever; make its effect falsify its "
         "precondition, or use --discrete";
}

inline std::string endless_events_message(const std::string& event) {
  return "event " + event +
         " fires endlessly in finite time; give it a condition that ends the cycle, or use --discrete";
}

inline std::string process_chatters_message(const std::string& process) {
  return "process " + process +
         " switches on and off endlessly, and skua cannot tell how to follow the boundary of its "
         "precondition; switch "
         "it by events at two thresholds, or use --discrete";
}

}  // namespace skua::pddl
