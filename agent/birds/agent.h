#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "agent/loop/stages.h"
#include "physics/birds/game.h"

namespace skua::birds {

enum class Origin { planned, variation, blind, default_shot };
inline constexpr auto kOriginNames =
    std::to_array<std::string_view>({"planned", "variation", "blind", "default"});

/// A shot that an agent considered.
struct Candidate {
  Shot shot;
  Origin origin = Origin::planned;
  /// The rank of the plan that it is or that it varies.
  std::optional<std::size_t> plan = std::nullopt;
  std::optional<double> harm = std::nullopt;  ///< What the model expects.
  // From rehearsals.
  std::size_t trials = 0;
  std::size_t wins = 0;
  double pigs_left = 0;    ///< On average.
  bool next_wins = false;  ///< A rehearsal of the next bird then won.
  std::vector<Point> flight{};

  /// Counts a rehearsal that ended in this world.
  void note(const World& after);
};

struct Decision {
  Shot shot;
  // From a planning agent only.
  std::string stage{};
  std::string plan{};  ///< As `skua validate` reads it; empty for the default shot.
  std::vector<loop::Attempt> attempts{};
  /// The flight that the plan predicts. It is worked out only for a replay.
  std::function<std::vector<Point>()> predict_path = nullptr;
  std::vector<Candidate> candidates{};  ///< The chosen one first.
  std::string reason{};
  /// The scene that a rehearsal of the shot ended in.
  std::optional<Scene> expected = std::nullopt;
  /// What `plan` is a plan for.
  std::shared_ptr<const pddl::Task> task = nullptr;
};

/// A shot that does not wait for things to come to rest.
struct TimedDecision {
  Decision decision;
  double wait_s = 0;
};

/// What a player can see of a shot.
struct Aftermath {
  const Scene& before;
  Shot shot;
  std::vector<Point> dots;  ///< The trail that the game draws.
  const Scene& after;
  /// The scene at the interval of the dots, from the first of those until the shot is over. Empty if the game
  /// gives none.
  std::span<const Scene> frames{};
};

/// A player. It sees only the scene, so it can play any game that reports one.
class Agent {
 public:
  Agent() = default;
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;
  virtual ~Agent() = default;

  /// The scene must have a bird and a pig. A stop request throws Stopped.
  virtual Decision decide(const Scene& scene, const std::stop_token& stop) = 0;

  // For an agent that learns.
  /// Whether it wants to review its shots.
  virtual bool learns() const { return beliefs().has_value(); }
  virtual void begin_level() {}
  /// Returns how the shot differed from what was expected, if the agent has changed its beliefs.
  virtual std::string review(const Aftermath& /*aftermath*/, const std::stop_token& /*stop*/) { return ""; }
  /// Now and then, while things move and the next bird is ready, it sees the frames of the shot so far. If it
  /// takes the next shot then, it reviews this one, and is not asked to decide.
  virtual std::optional<TimedDecision> glance(std::span<const Scene> /*frames*/,
                                              const std::stop_token& /*stop*/) {
    return std::nullopt;
  }
  /// How it takes the game to differ from the rules that it was told.
  virtual std::optional<Perturbation> beliefs() const { return std::nullopt; }
  /// That the game is not as it was told.
  virtual double chance_of_change() const { return 0; }
  /// All that it has learnt, as AgentOptions::memory takes it.
  virtual std::string memory() const { return ""; }
  /// Its PDDL+ domain as it has repaired it, as AgentOptions::domain takes it.
  virtual std::string learnt() const { return ""; }
};

/// The agent's decision, or the longest shot if the scene shows it no pig or no bird.
Decision ask(Agent& agent, const Scene& scene, const std::stop_token& stop);

struct AgentOptions {
  std::uint64_t seed = 0;
  Seconds stage_timeout = loop::kDefaultStageTimeout;
  /// 0 for one on each core. The shot does not depend on it.
  unsigned threads = 0;
  /// The most trials for one shot. Empty for the agent's own choice.
  std::optional<std::size_t> rehearsals = std::nullopt;
  /// What it has learnt in earlier levels.
  Perturbation beliefs{};
  std::string memory{};
  /// An edited copy of the agent's domain, to plan with instead.
  std::shared_ptr<const pddl::Task> domain = nullptr;
  /// Over the protocol a part pull is rounded to pixels, which turns it by degrees.
  bool may_pull_partly = true;
  /// It keeps no shots or scenes from one level to the next. What it has learnt of the physics stays.
  bool forgets = false;
};

}  // namespace skua::birds
