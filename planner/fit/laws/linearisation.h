#pragma once

// A record as a track, for any domain. The responses come from replays in which one fluent is kicked once,
// so they pass through processes, events and fluents that nobody read.

#include <map>
#include <string>
#include <vector>

#include "planner/fit/laws/study.h"
#include "planner/fit/laws/vocabulary.h"
#include "planner/fit/unknowns.h"

namespace skua::fitting {

class Linearisation {
 public:
  /// The arguments must outlive it. The evidence may be of another replay of the same record.
  Linearisation(Replay& replay, const Evidence& evidence, const Vocabulary& vocabulary,
                const pddl::TimeModel& time);

  /// Around the course with these rates added, by sample and rate, or with none if they are empty. The
  /// samples are the moments of each instance in turn. `constants` are names with their scales.
  Track around(const Eigen::MatrixXd& added, const std::vector<std::pair<std::string, double>>& constants);

  /// For each rate: how far its fluents went on the last course or in the readings, over the time.
  std::vector<double> scales() const;

 private:
  /// Readings of one fluent that follow each other, and count as one.
  struct Group {
    std::size_t series;
    std::size_t first;
    std::size_t last;
  };

  void group_readings();
  double value_of(const Vocabulary::Source& source, const validation::Facts& facts,
                  const validation::Values& values) const;
  void note_moment(std::size_t moment, const validation::Facts& facts, validation::Values values,
                   Track& track);
  /// Sets the residuals, and returns what each is multiplied by.
  Eigen::VectorXd weigh(const Course& course, Track& track) const;
  Eigen::VectorXd probe(const validation::Values& initial, const std::vector<double>& nudges) const;
  void add_responses(std::size_t target, const Eigen::VectorXd& base, Track& track) const;

  Replay& replay_;
  const Evidence& evidence_;
  const Vocabulary& vocabulary_;
  std::map<std::string, FluentSlot> fluents_;
  std::map<std::string, validation::FactSlot> facts_;
  std::map<std::string, double> unmentioned_;  ///< Values and facts of the problem that no rule reads.
  double end_;
  Pieces pieces_;  ///< Its fluents are the targets, which need not be in order.
  std::vector<double> nudges_;
  std::vector<std::vector<double>> courses_;  ///< Of the targets.
  std::vector<Group> groups_;
  std::vector<Probe> probes_;  ///< At the middle of each group.
};

}  // namespace skua::fitting
