#pragma once

#include "agent/birds/beliefs/stages.h"

namespace skua::birds {

class FlightBeliefs;
struct Repairs;

/// An agent that rehearses in what it believes, and repairs its beliefs from what it sees. The skua and
/// sampler agents share all of that, and differ only in how they come by their shots.
class Learner : public Agent {
 public:
  /// Throws std::invalid_argument for a memory that it cannot read.
  Learner(const Rules& told, const AgentOptions& given);
  ~Learner() override;

  void begin_level() override;
  Decision decide(const Scene& scene, const std::stop_token& stop) override;
  std::string review(const Aftermath& aftermath, const std::stop_token& stop) override;
  std::optional<Perturbation> beliefs() const final;
  double chance_of_change() const final;
  std::string memory() const override;
  std::string learnt() const final;

 protected:
  /// Its shots are in the stages' frame.
  virtual Decision choose(Stages& stages, const std::stop_token& stop) = 0;
  /// Each pig's share of its life, for an agent that keeps account of wounds.
  virtual std::vector<double> health_in(const Scene& /*scene*/) const { return {}; }
  /// By what it believes now.
  std::unique_ptr<Stages> stages_of(const Scene& scene) const;
  /// From the stages' frame to the game's.
  static Decision in_game(Decision decision, const Frame& frame);

  const AgentOptions options;

 private:
  Learner(const Rules& told, const AgentOptions& given,
          const std::pair<std::shared_ptr<const pddl::Task>, Repairs>& own);

  void notice(const Scene& scene);
  bool wants_probe(const Decision& decision, const Scene& scene) const;
  void say(const std::string& words);
  void review_flight(const Aftermath& aftermath, const std::stop_token& stop);
  void review_contacts(const Aftermath& aftermath, const std::stop_token& stop);
  void review_reach(const Aftermath& aftermath, std::size_t impact, const std::stop_token& stop);
  const Theory& theory() const;

  const Rules& told_;
  std::unique_ptr<FlightBeliefs> flights_;
  ContactBeliefs contacts_;
  /// It has seen a change that chance cannot explain.
  bool is_sure_ = false;
  /// On something in free flight, away from the trails.
  bool has_seen_push_ = false;
  std::vector<std::string> noticed_;
  std::string news_;
  std::size_t shots_in_level_ = 0;
  /// In a row, and since the last probe.
  int levels_lost_ = 0;
  bool has_ended_level_ = false;
  bool has_probed_oddity_ = false;
  /// The scene after the last shot, as it was seen and with its noise averaged out.
  std::optional<std::pair<Scene, Scene>> last_look_;
};

}  // namespace skua::birds
