#pragma once

#include "agent/experiments/results.h"

namespace skua::experiments {

/// Plain text throughout. The first row is the header.
struct Table {
  std::string title;
  std::string note;
  std::vector<Words> rows;
};

/// The first table is the main one.
std::vector<Table> summarise(const Results& results);
/// Pass rates by scenario and the Phy-Q score, beside the published ones. It has no rows unless there are
/// levels with Phy-Q's rules and names.
Table phyq_scenarios(const Results& results);
std::vector<Table> novelty_tables(const Results& results);
/// For each agent's name, the measures of its trials.
Json novelty_measures(const Results& results);
/// What was run, in a sentence.
std::string describe(const Results& results);
std::string write_text(const Table& table);

}  // namespace skua::experiments
