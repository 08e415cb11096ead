#pragma once

// The answers to the protocol's requests about a file, in its JSON.

#include "planner/editor/checks.h"
#include "support/json.h"

namespace skua::editor {

struct Request {
  Workspace& workspace;
  const Json& params;
  bool takes_snippets = false;
};

using Answer = Json (*)(const Request&);

/// Null for a method that is not served. An answer throws std::invalid_argument to refuse.
Answer answer_for(std::string_view method);
Json capabilities();
Json to_diagnostic(const Document& document, const Finding& finding);

}  // namespace skua::editor
