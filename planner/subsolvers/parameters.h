#pragma once

#include <span>
#include <string_view>

namespace skua::solver {

/// The tuned numbers of the scheduler and the portfolios. The table in parameters.cpp says what each is. Work
/// is given in seconds of the machine on which it was weighed, and is the same work on any other.
struct Parameters {
  /// Throws std::invalid_argument for an unknown name, or a value out of range.
  void set(std::string_view name, double value);

  double batch_size = 2;
  double longest_turn_s = 0.025;
  double turns_per_doubling = 24;
  double batches_per_doubling = 6;
  double longest_batch = 8;
  double twin_delay_s = 0.1;
  double favour = 6;
  double gain_memory = 0.7;

  double improvement_s = 1;
  double proof_effort = 0.05;
  double improvement_stretch = 5;
  double narrow_gap = 0.01;
  double rough_improvement_s = 0.2;
  double temporal_improvement_s = 0.004;
  double preferences_s = 2;
  double lasting_goal_s = 0.3;
  double more_plans_s = 1;
  double repair_s = 0.02;

  double large_task = 50'000;
  double improvable_task = 150'000;
  double ungrounded_lead_s = 5;
  double ungrounded_share = 0.25;
  double lifted_share = 1;
  double lifted_width_share = 0.7;
  double lifted_patience_s = 0.1;
  double lifted_atoms = 40'000;

  double probe_size = 1000;
  double interval_formulas = 600;
  double without_queue = 0;
  double pursuit_delay_s = 0.02;
  double pursuit_share = 1;
  double roaming_delay_s = 0.05;
  double roaming_share = 1;
  double roaming_cycles = 1;
  double beam_delay_s = 0.04;
  double optimal_delay_s = 0.1;
  double temporal_effort = 5e5;
  double temporal_growth = 4;
  double grid_actions = 5000;
  double timeline_lead_s = 0.3;
  double timeline_delay_s = 0.15;
  double timeline_patience_s = 0.4;
  double retiming_s = 0.25;
  double structure_patience_s = 1;
  double slot_trial_s = 1.2;
  double slot_delay_s = 0.2;
  double slot_patience_s = 0.5;
  double slot_bound_patience_s = 0.05;

  double width_delay_s = 0.1;
  double width_patience_s = 0.1;
  double width_share = 2;
  double guided_width_share = 1.5;
  double width_numeric_factor = 0.35;
  double width_pairs = 1;
  double width_landmarks = 1;
  double width_mutexes = 1;
  double width_nogoods = 64;
  double width_agenda = 1;
  double width_unscheduled = 1;
  double lookahead_share = 1;
  double stepping_share = 1;

  double beam_share = 1;
  double timeline_share = 3;
  double timeline_side_share = 0.4;
  double retiming_share = 0.3;
  double structure_share = 2;
  double landmark_bounds_share = 1;
  double optimal_share = 3;
  double optimal_proof_share = 80;
  double slot_search_share = 8;
  double slot_bound_share = 3;
  double split_share = 0.3;
  double resweeping_share = 1.5;
  double refitting_share = 0.7;
  double windows_share = 0.5;
  double shortcuts_share = 1;
  double local_search_share = 1;
  double validation_share = 1;
  double restarts_share = 1;
  double reinsertion_share = 1;
  double weighted_astar_share = 1;
  double proof_share = 0.5;

  double pieces_share = 4;
  double pieces_side_share = 1.5;
  double pieces_delay_s = 0.1;
  double piece_goals = 8;
  double piece_patience_s = 0.02;
  double piece_improvement_s = 0.001;
  double piece_passes = 8;
};

struct Parameter {
  std::string_view name;
  double Parameters::*value;
  double least;
  double most;
  std::string_view help;
};

std::span<const Parameter> parameter_table();

}  // namespace skua::solver
