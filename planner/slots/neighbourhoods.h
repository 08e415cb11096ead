#pragma once

// Which decisions of a grid to free.

#include "planner/slots/grid.h"
#include "support/random.h"

namespace skua::slots {

class Neighbourhoods {
 public:
  enum class Kind : std::uint8_t {
    window,
    two_windows,        ///< So that something can move far in time.
    objects,            ///< Any, at all times.
    objects_in_window,  ///< Fewer of each for a wider window.
    near_objects,       ///< Those that are busy or due at about one time, at all times.
  };
  static constexpr std::size_t kKinds = 5;

  /// The grid must outlive it.
  Neighbourhoods(const Task& task, const Grid& grid);

  /// About `size` decisions, in order.
  std::vector<DecisionId> draw(Kind kind, std::size_t size, const Choices& choices, Random& random) const;

 private:
  /// What an object takes part in. An action without arguments counts as an object.
  struct Group {
    std::vector<DecisionId> decisions{};
    std::vector<DecisionId> rarest{};  ///< Those of its action that has the fewest.
  };
  struct Window {
    std::size_t first;
    std::size_t end;
  };

  Window draw_window(std::size_t size, Random& random) const;
  double distance(const Group& group, double time, const Choices& choices) const;

  const Grid& grid_;
  std::vector<Group> groups_;
};

}  // namespace skua::slots
