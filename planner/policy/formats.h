#pragma once

// A policy's files. docs/acting.md describes them.

#include "planner/policy/table.h"
#include "support/atomic_write.h"
#include "support/budget.h"
#include "support/source_file.h"

namespace skua::policy {

inline constexpr std::size_t kMaxPolicyBytes = std::size_t{4000} << 20;

void write_json(const Table& table, AtomicFile& file, const Budget& budget);
void write_csv(const Table& table, AtomicFile& file, const Budget& budget);
/// C99 that includes nothing.
void write_c(const Table& table, AtomicFile& file, const Budget& budget);

/// Throws InputError.
Table read_json(const SourceFile& file, const Budget& budget);

}  // namespace skua::policy
