#pragma once

#include "planner/repair/rebuilding.h"

namespace skua::repair {

/// Recipes for plans that may be nearer to the old one than an attempt is, or have fewer faults. Each differs
/// from the attempt in a few steps, around one of its changes or faults.
class Edits {
 public:
  /// All must outlive it.
  Edits(const timeline::Task& task, const OldSteps& old, Random& random);

  static constexpr std::size_t kFirstRecipes = 3;
  /// The old steps. The first few recipes differ widely, and later ones are drawn at random.
  Recipe anew(std::size_t number);
  Recipe vary(const Attempt& attempt);

 private:
  using Objects = std::span<const pddl::ObjectId>;
  /// A step of the attempt, or one that is to go before it.
  struct Slot {
    std::optional<Wish> own;
    std::vector<Wish> before{};
    bool is_added = false;
    bool is_edited = false;
  };

  timeline::Dispatch::Policy draw_policy();
  const timeline::Action& action_at(std::size_t place) const;
  bool mentions(std::size_t place, Objects objects) const;
  pddl::ObjectId rarest_of(Objects objects);
  std::size_t place_for(const timeline::Step& old) const;
  std::size_t near(std::size_t place);
  std::size_t draw_site();
  std::optional<std::size_t> related_to(std::size_t site);
  void fill_slots();
  void remove(std::size_t place);
  void remove_with_connectors(std::size_t place);
  void remove_added(Objects objects);
  void insert(std::size_t place, timeline::Step step, Wish::Mode mode);

  void restore();
  void rederive();
  void relocate();
  void drop();
  void shift();
  void retake(pddl::ObjectId subject, std::size_t site);
  void exchange();
  void get_unstuck(const Attempt& attempt);
  void edit_once();

  const timeline::Task& task_;
  const OldSteps& old_;
  Random& random_;
  std::map<ground::Instance, timeline::ActionId> actions_;
  bool minds_time_ = false;

  // Of the recipe that is being made.
  const timeline::Steps* steps_ = nullptr;
  OldSteps::Difference difference_;
  std::vector<Slot> slots_;  ///< One more than the steps.
  Recipe recipe_;
  bool hurries_ = false;
};

}  // namespace skua::repair
