#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/source_file.h"

namespace skua {

enum class Severity { warning, error };

/// A message about one place in a user's file. Lines and columns count from 1; columns count characters.
struct Diagnostic {
  Diagnostic(Severity level, const SourceFile& file, SourcePosition position, std::string text);

  /// `FILE:LINE:COLUMN: error: ...`, then the line and a caret.
  std::string render() const;

  Severity severity;
  std::string path;
  std::size_t line = 1;
  std::size_t column = 1;
  std::string message;
  std::string excerpt;  ///< The line and the caret under it; empty if there is nothing to show.
};

/// Input that cannot be used. It carries everything found in one pass, warnings included.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Diagnostic> diagnostics);
  InputError(const SourceFile& file, SourcePosition position, std::string message);
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

/// Gathers the messages of one pass over the input, so that several come to a run.
class Diagnostics {
 public:
  /// Throws InputError once there are so many errors that more would only be noise.
  void error(const SourceFile& file, SourcePosition position, std::string message);
  void warning(const SourceFile& file, SourcePosition position, std::string message);

  void throw_if_errors() const;
  /// With warnings turned into errors.
  std::vector<Diagnostic> as_errors() const;
  const std::vector<Diagnostic>& all() const { return all_; }

 private:
  std::vector<Diagnostic> all_;
  std::size_t errors_ = 0;
};

}  // namespace skua
