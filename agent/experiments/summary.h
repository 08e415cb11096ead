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
/// What was run, in a sentence.
std::string describe(const Results& results);
std::string write_text(const Table& table);

}  // namespace skua::experiments
