#include "planner/editor/requests.h"

#include <array>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "planner/editor/completion.h"
#include "planner/editor/formatting.h"
#include "planner/editor/references.h"
#include "support/text.h"

namespace skua::editor {
namespace {

Json range_in(const Document& document, Span span) {
  const auto position = [&](Offset offset) {
    const auto [line, character] = document.position_of(offset);
    return Json{{"line", line}, {"character", character}};
  };
  return {{"start", position(span.begin)}, {"end", position(span.end)}};
}

Json location_in(const Document& document, Span span) {
  return {{"uri", document.uri}, {"range", range_in(document, span)}};
}

Json edit_in(const Document& document, Span span, std::string_view text) {
  return {{"range", range_in(document, span)}, {"newText", text}};
}

DocumentPtr document_of(const Request& request) {
  const std::string uri = request.params.at("textDocument").at("uri");
  DocumentPtr document = request.workspace.opened(uri);
  if (!document) throw std::invalid_argument(fmt::format("{} is not open, or is too large", uri));
  return document;
}

/// The place that a request is about.
struct Cursor {
  explicit Cursor(const Request& request)
      : document(document_of(request)),
        offset(document->offset_of(Position{request.params.at("position").at("line"),
                                            request.params.at("position").at("character")})),
        meanings(request.workspace.context_of(document)),
        word(document->names.mention_at(offset)) {}

  DocumentPtr document;
  Offset offset;
  Meanings meanings;
  const Mention* word;  ///< Null between words.
};

/// The protocol's SymbolKind and CompletionItemKind.
std::pair<int, int> icons_of(Kind kind) {
  constexpr std::array<std::pair<int, int>, 12> kIcons{{{2, 9},
                                                        {2, 9},
                                                        {5, 7},
                                                        {14, 21},
                                                        {17, 10},
                                                        {16, 5},
                                                        {12, 3},
                                                        {24, 23},
                                                        {25, 24},
                                                        {7, 10},
                                                        {7, 10},
                                                        {13, 6}}};
  return kIcons[index(kind)];
}

Json hover(const Request& request) {
  const Cursor cursor(request);
  const std::string text = cursor.word != nullptr ? describe(cursor.meanings, *cursor.word) : "";
  if (text.empty()) return nullptr;
  return {{"contents", {{"kind", "plaintext"}, {"value", text}}},
          {"range", range_in(*cursor.document, cursor.word->span)}};
}

Json completion(const Request& request) {
  constexpr int kKeywordIcon = 14;
  constexpr std::size_t kMostOffers = 1000;
  const Cursor cursor(request);
  auto [begin, offers] = complete(cursor.meanings.context, cursor.offset);
  const bool is_cut = offers.size() > kMostOffers;
  const std::string typed = lower_case(cursor.document->text_of({begin, cursor.offset}));
  Json items = Json::array();
  for (const Offer& offer : offers) {
    if (is_cut && (items.size() == kMostOffers || !offer.word.starts_with(typed))) continue;
    const bool is_snippet = request.takes_snippets && offer.needs_parentheses && offer.takes_arguments &&
                            offer.word.find_first_of("$\\}") == std::string::npos;
    const std::string text =
        offer.needs_parentheses ? fmt::format("({}{})", offer.word, is_snippet ? " $1" : "") : offer.word;
    items.push_back({{"label", offer.word},
                     {"kind", offer.kind ? icons_of(*offer.kind).second : kKeywordIcon},
                     {"detail", offer.detail},
                     {"sortText", fmt::format("{:04}", items.size())},
                     {"insertTextFormat", is_snippet ? 2 : 1},
                     {"textEdit", edit_in(*cursor.document, {begin, cursor.offset}, text)}});
  }
  return {{"isIncomplete", is_cut}, {"items", items}};
}

Json signature_help(const Request& request) {
  const Cursor cursor(request);
  const std::optional<Call> call = call_at(cursor.meanings.context, cursor.offset);
  if (!call) return nullptr;
  Json parameters = Json::array();
  for (const Parameter& parameter : call->callee.parameters)
    parameters.push_back({{"label", text_of(parameter)}});
  const Json signature{{"label", signature_of(call->callee)}, {"parameters", parameters}};
  return {{"signatures", Json::array({signature})}, {"activeSignature", 0}, {"activeParameter", call->place}};
}

Json definition(const Request& request) {
  const Cursor cursor(request);
  const Definition found = cursor.word != nullptr ? cursor.meanings.of(*cursor.word) : Definition{};
  return found ? location_in(*found.document, found->span) : Json();
}

Json references(const Request& request) {
  const Cursor cursor(request);
  if (cursor.word == nullptr) return nullptr;
  const bool wants_declaration =
      request.params.value(Json::json_pointer("/context/includeDeclaration"), true);
  Json locations = Json::array();
  for (const Reference& each : references_to(request.workspace, cursor.meanings, *cursor.word)) {
    if (wants_declaration || !each.is_declaration)
      locations.push_back(location_in(*each.document, each.span));
  }
  return locations;
}

Json highlights(const Request& request) {
  const Cursor cursor(request);
  if (cursor.word == nullptr) return nullptr;
  Json ranges = Json::array();
  for (const Reference& each : local_references(cursor.meanings, *cursor.word))
    ranges.push_back({{"range", range_in(*each.document, each.span)}});
  return ranges;
}

Json prepare_rename(const Request& request) {
  const Cursor cursor(request);
  if (cursor.word == nullptr || !cursor.meanings.of(*cursor.word)) return nullptr;
  return range_in(*cursor.document, cursor.word->span);
}

Json renaming(const Request& request) {
  const Cursor cursor(request);
  if (cursor.word == nullptr) return nullptr;
  const auto [places, name] = rename(request.workspace, cursor.meanings, *cursor.word,
                                     request.params.at("newName").get<std::string>());
  Json changes = Json::object();
  for (const Reference& each : places)
    changes[each.document->uri].push_back(edit_in(*each.document, each.span, name));
  return {{"changes", changes}};
}

Json symbol_for(const Document& document, const Declaration& declaration) {
  return {{"name", declaration.name},
          {"kind", icons_of(declaration.kind).first},
          {"detail", fmt::format("{} {}", name(declaration.kind), signature_of(declaration))},
          {"range", range_in(document, declaration.whole)},
          {"selectionRange", range_in(document, declaration.span)}};
}

Json document_symbols(const Request& request) {
  const DocumentPtr document = document_of(request);
  Json symbols = Json::array();
  std::optional<Span> titled;
  for (const Declaration& each : document->names.declarations) {
    if (each.kind == Kind::variable) continue;
    const bool is_inside = titled && titled->touches(each.span.begin);
    (is_inside ? symbols.back()["children"] : symbols).push_back(symbol_for(*document, each));
    if (each.kind == Kind::domain || each.kind == Kind::problem) titled = each.whole;
  }
  return symbols;
}

Json workspace_symbols(const Request& request) {
  const std::string query = lower_case(request.params.at("query").get<std::string>());
  std::set<DocumentPtr> seen{nullptr};
  Json symbols = Json::array();
  for (const DocumentPtr& open : request.workspace.all_opened()) {
    const Context context = request.workspace.context_of(open);
    for (const DocumentPtr& document : {context.domain, context.problem}) {
      if (!seen.insert(document).second) continue;
      for (const Declaration& each : document->names.declarations) {
        if (each.kind == Kind::variable || each.name.find(query) == std::string::npos) continue;
        symbols.push_back({{"name", each.name},
                           {"kind", icons_of(each.kind).first},
                           {"location", location_in(*document, each.span)}});
      }
    }
  }
  return symbols;
}

Json formatting(const Request& request) {
  constexpr std::size_t kWidestIndent = 8;
  const DocumentPtr document = document_of(request);
  const std::size_t width = request.params.at("options").at("tabSize");
  Json edits = Json::array();
  for (const TextEdit& edit : format(*document, std::clamp<std::size_t>(width, 1, kWidestIndent)))
    edits.push_back(edit_in(*document, edit.span, edit.text));
  return edits;
}

/// Takes up the reader's "did you mean".
Json code_actions(const Request& request) {
  constexpr std::string_view kLead = "did you mean '";
  const DocumentPtr document = document_of(request);
  Json actions = Json::array();
  for (const Json& diagnostic : request.params.at("context").at("diagnostics")) {
    const std::string message = diagnostic.at("message");
    const std::size_t lead = message.find(kLead);
    const Json& start = diagnostic.at("range").at("start");
    const Mention* slip =
        document->names.mention_at(document->offset_of(Position{start.at("line"), start.at("character")}));
    if (lead == std::string::npos || slip == nullptr || message.find('\'' + slip->name + '\'') > lead)
      continue;
    const std::size_t first = lead + kLead.size();
    const std::string word = message.substr(first, message.find('\'', first) - first);
    Json changes;
    changes[document->uri].push_back(edit_in(*document, slip->span, word));
    actions.push_back({{"title", fmt::format("Change to '{}'", word)},
                       {"kind", "quickfix"},
                       {"edit", {{"changes", changes}}}});
  }
  return actions;
}

}  // namespace

Answer answer_for(std::string_view method) {
  static const std::map<std::string_view, Answer> kAnswers{{"textDocument/hover", hover},
                                                           {"textDocument/completion", completion},
                                                           {"textDocument/signatureHelp", signature_help},
                                                           {"textDocument/definition", definition},
                                                           {"textDocument/references", references},
                                                           {"textDocument/documentHighlight", highlights},
                                                           {"textDocument/prepareRename", prepare_rename},
                                                           {"textDocument/rename", renaming},
                                                           {"textDocument/documentSymbol", document_symbols},
                                                           {"textDocument/formatting", formatting},
                                                           {"textDocument/codeAction", code_actions},
                                                           {"workspace/symbol", workspace_symbols}};
  const auto found = kAnswers.find(method);
  return found == kAnswers.end() ? nullptr : found->second;
}

Json capabilities() {
  return Json::parse(R"json({
    "textDocumentSync": {"openClose": true, "change": 1, "save": true},
    "completionProvider": {"triggerCharacters": ["(", "?", ":"]},
    "signatureHelpProvider": {"triggerCharacters": [" "]},
    "renameProvider": {"prepareProvider": true},
    "codeActionProvider": {"codeActionKinds": ["quickfix"]},
    "hoverProvider": true, "definitionProvider": true, "referencesProvider": true,
    "documentHighlightProvider": true, "documentSymbolProvider": true, "workspaceSymbolProvider": true,
    "documentFormattingProvider": true
  })json");
}

Json to_diagnostic(const Document& document, const Finding& finding) {
  Json diagnostic{{"range", range_in(document, finding.span)},
                  {"severity", index(finding.level)},
                  {"source", "skua"},
                  {"message", finding.message}};
  if (finding.elsewhere) {
    diagnostic["relatedInformation"].push_back(
        {{"location", location_in(*finding.elsewhere, finding.span_elsewhere)}, {"message", "the error"}});
  }
  return diagnostic;
}

}  // namespace skua::editor
