#pragma once

// The planning half of the skua agent: plans for the next shot, best first.

#include "agent/birds/agent.h"
#include "agent/birds/skua/model.h"
#include "agent/birds/skua/shot_search.h"

namespace skua::birds {

/// The mean upset of a pig by the shots beside a plan's.
struct NearbyUpsets {
  double lower = 0;   ///< Within a degree below it.
  double higher = 0;  ///< Within a degree above it.
  double wide = 0;    ///< Within a few degrees.
};

struct Proposal : Leg {
  double safe_harm = 0;  ///< If the aim or the scene is a little off.
  double wide_harm = 0;  ///< The mean within a few degrees.
  double agreement = 0;  ///< The share of the shots within a degree that begin as it does.
  std::vector<NearbyUpsets> nearby_upsets{};  ///< For each pig.
  /// What they are ranked by: the critic's verdict, or else the safe harm.
  double merit = 0;
  std::vector<double> chances{};  ///< From the critic: that each pig dies.
};

class ClueFinder;

/// One scene's task, and the shots that can be planned in it.
class Prospector {
 public:
  /// The setting's scene and rules, and the budget, must outlive it. Throws Stopped.
  Prospector(const detailed::Setting& setting, ProblemForm form, const Budget& budget);
  ~Prospector();

  const Survey& survey() const { return survey_; }
  const std::vector<const Survey::Item*>& cover() const { return cover_; }
  const ClueFinder& finder() const { return *finder_; }
  const Leg& start() const { return search_.start(); }
  std::size_t birds_after(const Leg& before) const;
  /// Best first. The survivals are the chances that each pig has outlived the plan so far.
  std::vector<Proposal> shots_after(const Leg& before, const std::vector<double>& survivals, bool is_rough,
                                    unsigned threads) const;

 private:
  std::vector<BirdKind> queue_;
  bool has_critic_;
  Survey survey_;
  std::vector<const Survey::Item*> cover_;
  ShotSearch search_;
  std::unique_ptr<ClueFinder> finder_;
};

struct Proposals {
  std::vector<loop::Attempt> attempts;
  /// Empty in the default stage. Their courses are left out, since those point into the prospector's survey.
  std::vector<Proposal> ranked{};
  bool has_blocks = true;

  /// Of the task that the plan solves.
  ProblemForm form_of(const Proposal& proposal) const;
};

enum class Foresight : std::uint8_t {
  rough,       ///< The next bird, at fewer angles.
  next_bird,   ///< The next bird alone.
  when_stuck,  ///< The later birds too, if no single shot promises much.
  all_birds,
};

/// Goes through the stages until one has plans.
Proposals propose(const detailed::Setting& setting, const AgentOptions& options, Foresight foresight,
                  const std::stop_token& stop);

/// The places of up to `count` good plans that differ from each other.
std::vector<std::size_t> shortlist(const std::vector<Proposal>& ranked, std::size_t count);

}  // namespace skua::birds
