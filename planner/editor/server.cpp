#include "planner/editor/server.h"

#include <set>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "planner/editor/data_options.h"
#include "planner/editor/requests.h"
#include "planner/library/data.h"
#include "planner/validate/accepting_epsilon.h"
#include "support/text.h"

namespace skua::editor {
namespace {

/// The numbers are JSON-RPC's and the protocol's.
enum class Fault : std::int32_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  not_initialized = -32002,
  request_failed = -32803,
};

}  // namespace

class Server::Session {
 public:
  void take(std::string_view text, bool is_more_waiting) {
    const Json message = parse_json_or_null(std::string(text));
    if (!message.is_object()) return refuse(nullptr, Fault::parse_error, "the message is not a JSON object");
    const auto method = message.find("method");
    if (method == message.end()) return;  // The server asks nothing, so it has no use for a response.
    const auto id = message.find("id");
    const bool is_request = id != message.end();
    if (!method->is_string() || (is_request && !id->is_primitive()))
      return refuse(nullptr, Fault::invalid_request, "the method or the id has the wrong type");
    const Json no_params = Json::object();
    const Json& params = message.contains("params") ? message["params"] : no_params;
    const auto fail = [&](Fault fault, const std::string& cause) {
      is_request ? refuse(*id, fault, cause) : notify("window/logMessage", {{"type", 1}, {"message", cause}});
    };
    try {
      is_request ? answer(*id, *method, params) : obey(*method, params, is_more_waiting);
    } catch (const Json::exception& error) {
      fail(Fault::invalid_params, error.what());
    } catch (const std::exception& error) {
      fail(Fault::request_failed, error.what());
    }
  }

  void catch_up(const std::stop_token& stop) {
    if (is_shut_down) return;
    try {
      for (const Depth depth : {Depth::reading, Depth::planning}) {
        for (const DocumentPtr& document : workspace_.all_opened()) check_if_stale(document, depth, stop);
      }
    } catch (const Stopped&) {
      return;  // A message has come, and it goes first.
    }
  }

  std::vector<std::string> outbox;
  bool is_shut_down = false;
  bool has_exited = false;

 private:
  /// What the editor has been told of an open file.
  struct Published {
    int version = 0;
    Context context{};
    Depth depth = Depth::reading;
  };

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    outbox.push_back(json_text(message));
  }
  void notify(const char* method, Json params) { send({{"method", method}, {"params", std::move(params)}}); }
  void refuse(const Json& id, Fault fault, const std::string& cause) {
    send({{"id", id}, {"error", {{"code", static_cast<int>(fault)}, {"message", cause}}}});
  }

  void answer(const Json& id, const std::string& method, const Json& params) {
    if (method == "initialize") return send({{"id", id}, {"result", initialize(params)}});
    if (!is_initialized_) return refuse(id, Fault::not_initialized, "'initialize' must come first");
    if (is_shut_down) return refuse(id, Fault::invalid_request, "the server has been shut down");
    is_shut_down = method == "shutdown";
    if (is_shut_down) return send({{"id", id}, {"result", nullptr}});
    const Answer answering = answer_for(method);
    if (answering == nullptr)
      return refuse(id, Fault::method_not_found, fmt::format("'{}' is not served", method));
    send({{"id", id}, {"result", answering({workspace_, params, takes_snippets_})}});
  }

  Json initialize(const Json& params) {
    const auto field = [&]<class Value>(const char* path, const Value& absent) {
      const Json::json_pointer pointer(path);
      return params.contains(pointer) && !params.at(pointer).is_null() ? params.at(pointer).get<Value>()
                                                                       : absent;
    };
    takes_snippets_ = field("/capabilities/textDocument/completion/completionItem/snippetSupport", false);
    if (field("/initializationOptions/lenient", false)) options_.dialect = pddl::Dialect::lenient;
    if (field("/initializationOptions/discrete", false)) options_.time.kind = pddl::TimeModel::Kind::discrete;
    options_.time.delta = field("/initializationOptions/delta", pddl::TimeModel().delta);
    options_.time.epsilon = field("/initializationOptions/epsilon", pddl::TimeModel().epsilon);
    if (std::min(options_.time.delta, options_.time.epsilon) < validation::kLeastEpsilon)
      throw std::invalid_argument("'delta' and 'epsilon' must be at least 0.000001");
    options_.data = library::load_data(data_options_in(field("/initializationOptions", Json())));
    options_.data.may_lack_tables = true;
    const Json folders = field("/workspaceFolders", Json::array());
    for (const Json& folder : folders) workspace_.add_folder(folder.at("uri").get<std::string>());
    if (folders.empty()) workspace_.add_folder(field("/rootUri", std::string()));
    is_initialized_ = true;
    return {{"capabilities", capabilities()}, {"serverInfo", {{"name", "skua"}}}};
  }

  void obey(const std::string& method, const Json& params, bool is_more_waiting) {
    has_exited |= method == "exit";
    if (!is_initialized_ || !method.starts_with("textDocument/did")) return;
    const Json& file = params.at("textDocument");
    const std::string uri = file.at("uri");
    if (method == "textDocument/didClose") return close(uri, Json::array());
    if (method != "textDocument/didChange") workspace_.look_around(uri);
    if (method == "textDocument/didOpen") {
      const bool is_plan =
          file.value("languageId", "").ends_with("plan") || lower_case(uri).ends_with(".plan");
      is_plan ? void(plans_.insert(uri)) : void(plans_.erase(uri));
      edit(uri, file, file.at("text"));
    } else if (method == "textDocument/didChange") {
      for (const Json& change : params.at("contentChanges")) {
        if (change.contains("range")) throw std::invalid_argument("a change must give the whole text");
        edit(uri, file, change.at("text"));
      }
    }
    const DocumentPtr document = workspace_.opened(uri);
    if (document && !is_more_waiting) check_if_stale(document, Depth::reading, {});
  }

  void edit(const std::string& uri, const Json& file, const Json& text) {
    const auto& whole = text.get_ref<const std::string&>();
    if (whole.size() > kMaxDocumentBytes) {
      const std::string cause =
          fmt::format("a file larger than {} MB is not checked", kMaxDocumentBytes >> 20);
      return close(
          uri,
          Json::array({to_diagnostic({uri, make_source(uri, ""), false}, {{}, Level::information, cause})}));
    }
    workspace_.edit(uri, whole, plans_.contains(uri));
    published_[uri] = {file.value("version", 0)};
  }

  void close(const std::string& uri, const Json& diagnostics) {
    workspace_.close(uri);
    published_.erase(uri);
    notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", diagnostics}});
  }

  void check_if_stale(const DocumentPtr& document, Depth depth, const std::stop_token& stop) {
    throw_if_requested(stop);
    const Context context = workspace_.context_of(document);
    Published& published = published_[document->uri];
    if (published.context == context && published.depth >= depth) return;
    Json diagnostics = Json::array();
    for (const Finding& finding : check(context, options_, depth, stop))
      diagnostics.push_back(to_diagnostic(*document, finding));
    published.context = context;
    published.depth = depth;
    notify("textDocument/publishDiagnostics",
           {{"uri", document->uri}, {"version", published.version}, {"diagnostics", diagnostics}});
  }

  Workspace workspace_;
  CheckOptions options_;
  std::map<std::string, Published> published_;
  std::set<std::string> plans_;
  bool takes_snippets_ = false;
  bool is_initialized_ = false;
};

Server::Server() : session_(std::make_unique<Session>()) {}
Server::~Server() = default;

std::vector<std::string> Server::handle(std::string_view message, bool is_more_waiting) {
  session_->take(message, is_more_waiting);
  return std::exchange(session_->outbox, {});
}

std::vector<std::string> Server::idle(const std::stop_token& stop) {
  session_->catch_up(stop);
  return std::exchange(session_->outbox, {});
}

bool Server::is_shut_down() const {
  return session_->is_shut_down;
}

bool Server::has_exited() const {
  return session_->has_exited;
}

}  // namespace skua::editor
