#pragma once

// Which level a client may play next, as the game's evaluations rule it. It knows no physics and no bytes.

#include <map>
#include <optional>
#include <vector>

#include "physics/birds/server/protocol.h"

namespace skua::birds {

/// Places in the server's list of levels.
using LevelSet = std::vector<std::size_t>;

/// An interaction is a load or a shot.
struct Quota {
  std::optional<Seconds> time = std::nullopt;
  std::optional<long> interactions = std::nullopt;
};

struct Evaluation {
  /// 0 for open play, where a client loads what it likes for as long as it likes.
  std::size_t trials = 0;
  LevelSet training{};
  std::vector<LevelSet> tests{};
  bool is_free_order = false;
  int attempts = 1;
  Quota limit{};       ///< Of each set.
  Quota checkpoint{};  ///< Of training between two rounds of tests.
  /// Whether a client is told which levels are novel.
  bool is_informed = false;
  /// If not, it is asked after this many interactions. 0 for never.
  long asks_every = 0;
};

class Course {
 public:
  /// With `announces`, it starts in the state that announces a training set.
  Course(const Evaluation& evaluation, bool announces);

  const LevelSet& levels() const { return test_ ? evaluation_.tests[*test_] : evaluation_.training; }
  bool is_testing() const { return test_.has_value(); }
  /// The place in the set, from 1, of the level last loaded. 0 before the first.
  long number() const { return progress().number; }
  /// The state that covers the ordinary ones, if any.
  std::optional<GameState> waiting(bool is_in_play) const;
  bool is_asking() const { return is_asking_; }

  /// False if it only finds a set of a trial under way.
  bool begin_set();
  /// False if that level may not be loaded now.
  bool choose(long wanted);
  bool choose_next();
  void note_interaction();
  void note_result();
  void note_answer() { is_asking_ = false; }
  void check_limits();

 private:
  struct Progress {
    long number = 0;
    std::map<long, int> attempts{};
    long interactions = 0;
    Seconds earlier_time{};
    // Since the set was begun or resumed.
    long recent_interactions = 0;
    Stopwatch clock{};
  };

  bool is_open() const { return evaluation_.trials == 0; }
  bool has_attempts(long wanted) const;
  long next_number() const { return has_attempts(number()) ? number() : number() + 1; }
  bool may_load();
  const Progress& progress() const { return test_ ? testing_ : training_; }
  Progress& progress() { return test_ ? testing_ : training_; }
  void leave_set(bool is_done);

  const Evaluation& evaluation_;
  std::size_t trial_ = 0;
  std::optional<std::size_t> test_;
  Progress training_;
  Progress testing_;
  bool is_trained_ = false;
  std::optional<GameState> waiting_;
  bool is_asking_ = false;
  long interactions_ = 0;
};

}  // namespace skua::birds
