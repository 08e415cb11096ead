#pragma once

#include "physics/birds/game.h"
#include "physics/birds/server/server.h"
#include "support/random.h"

namespace skua::birds {

using Log = std::function<void(std::string_view)>;

/// One client's run through the levels. It knows pixels and game states, but no bytes.
class Session {
 public:
  Session(const ServerOptions& options, Log log, std::stop_token stop);

  /// Levels count from 1. False if the course does not allow it.
  bool load(long number);
  bool load_next();
  /// A game that is under way counts as given up.
  void leave_game();
  void take_report(double chance, std::string_view words);
  void begin_set();
  void set_speed(int factor);
  /// Lets a game that was left moving run for the real time that has passed, times the speed.
  void catch_up();

  GameState state() const;
  const Course& course() const { return course_; }
  const ServedLevel& level() const { return options_.levels[level_]; }
  int score() const { return game_ ? game_->score() : 0; }
  const std::vector<int>& best_scores() const { return best_scores_; }
  Camera camera() const;
  Point pivot_px() const;

  /// Lets the bird go from this pixel after a delay. False if there is no bird to shoot.
  bool release(Point pixel, double delay_s, std::optional<double> tap_s);
  /// Stops early once everything is at rest, which it then returns.
  bool run(long steps);
  void run_to_rest();
  bool is_in_free_flight() const { return game_ && game_->world().is_in_free_flight(); }

  std::string state_json(bool noisy, Random& noise) const;
  std::string screenshot(bool of_start) const;

 private:
  bool is_in_play() const { return game_ && !has_result_; }
  void start_game();
  void step();
  void note_result();

  const ServerOptions& options_;
  Log log_;
  std::stop_token stop_;
  Course course_;
  std::unique_ptr<Witness> witness_;
  GameState menu_ = GameState::level_selection;
  std::size_t level_ = 0;
  std::optional<Game> game_;
  Scene first_scene_;
  bool has_result_ = false;
  std::vector<int> best_scores_;
  int speed_ = 1;
  Stopwatch since_step_;
};

}  // namespace skua::birds
