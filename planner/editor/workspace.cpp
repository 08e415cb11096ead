#include "planner/editor/workspace.h"

#include <charconv>
#include <fstream>
#include <tuple>

#include <fmt/format.h>

#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFileScheme = "file://";
constexpr std::size_t kHeadingBytes = 8 << 10;
constexpr int kFewLists = 20;
/// An editor may be opened on a home folder.
constexpr std::size_t kMostScanned = 50'000;

std::string unescaped(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  return text;
}

std::string escaped(std::string_view key) {
  constexpr std::string_view kPlain = "-._~/:0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::string uri;
  for (const char byte : key) {
    uri += kPlain.find(byte) != std::string_view::npos
               ? std::string(1, byte)
               : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return uri;
}

/// Empty for another scheme. On Windows, a key has a slash before the drive.
fs::path path_of(std::string_view key) {
  if (!key.starts_with(kFileScheme)) return {};
  key.remove_prefix(kFileScheme.size());
  return key.starts_with('/') && fs::path(key.substr(1)).has_root_name() ? key.substr(1) : key;
}

std::string key_of(const fs::path& path) {
  return std::string(kFileScheme) + (path.has_root_name() ? "/" : "") + path.generic_string();
}

std::string_view folder_of(std::string_view key) {
  return key.substr(0, key.rfind('/') + 1);
}

std::string_view stem_of(std::string_view key) {
  key.remove_prefix(folder_of(key).size());
  return key.substr(0, key.find('.'));
}

std::string digits_of(std::string_view key) {
  std::string digits(stem_of(key));
  std::erase_if(digits, [](char letter) { return letter < '0' || letter > '9'; });
  return digits;
}

/// Whether the names of two files pair them, as `p3.plan` with `p3.pddl`, or `domain-3.pddl` with `p3.pddl`.
bool are_named_alike(std::string_view one, std::string_view other) {
  return stem_of(one) == stem_of(other) || (!digits_of(one).empty() && digits_of(one) == digits_of(other));
}

std::size_t shared_length(std::string_view one, std::string_view other) {
  return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
}

}  // namespace

Workspace::Heading Workspace::heading_of(const Document& document) {
  Heading heading{document.names.title(Kind::domain), document.names.title(Kind::problem),
                  document.names.domain_used, document.is_plan};
  // VS Code's PDDL extension starts its plans with such a line.
  constexpr std::string_view kMark = ";;!problem:";
  for (const Span comment : document.outline.comments) {
    if (document.is_plan && document.text_of(comment).starts_with(kMark))
      heading.wanted = lower_case(trim(document.text_of(comment).substr(kMark.size())));
  }
  return heading;
}

void Workspace::add_folder(std::string_view uri) {
  folders_.push_back(path_of(unescaped(uri)));
  are_folders_scanned_ = false;
}

void Workspace::edit(const std::string& uri, std::string_view text, bool is_plan) {
  const std::string key = unescaped(uri);
  // The reader would drop a byte order mark, and the columns after it would be wrong.
  const auto document =
      std::make_shared<const Document>(uri, make_source(key, replace_all(text, "\uFEFF", " ")), is_plan);
  files_[key] = {heading_of(*document), document, ++edits_};
}

void Workspace::close(std::string_view uri) {
  files_.erase(unescaped(uri));
  look_around(uri);
}

void Workspace::look_around(std::string_view uri) {
  const fs::path folder = path_of(unescaped(uri)).parent_path();
  scan(folder, false);
  scan(folder.parent_path(), false);
}

DocumentPtr Workspace::opened(std::string_view uri) const {
  const auto found = files_.find(unescaped(uri));
  return found != files_.end() && found->second.edited_at > 0 ? found->second.document : nullptr;
}

std::vector<DocumentPtr> Workspace::all_opened() const {
  std::map<std::size_t, DocumentPtr, std::greater<>> by_age;
  for (const auto& [key, file] : files_) {
    if (file.edited_at > 0) by_age[file.edited_at] = file.document;
  }
  std::vector<DocumentPtr> documents;
  for (const auto& [age, document] : by_age) documents.push_back(document);
  return documents;
}

void Workspace::scan(const fs::path& folder, bool descends) {
  const std::string prefix = key_of(folder);
  std::error_code error;
  std::erase_if(files_, [&](const Entry& entry) {
    return entry.second.edited_at == 0 && entry.first.starts_with(prefix) &&
           !fs::exists(path_of(entry.first), error);
  });
  fs::recursive_directory_iterator next(folder, fs::directory_options::skip_permission_denied, error);
  for (std::size_t seen = 0; !error && next != end(next) && seen < kMostScanned;
       next.increment(error), ++seen) {
    const std::string name = next->path().filename().string();
    if (!descends || name.starts_with('.') || name == "node_modules") next.disable_recursion_pending();
    note(*next);
  }
}

void Workspace::note(const fs::directory_entry& found) {
  const std::string extension = lower_case(found.path().extension().string());
  std::error_code error;
  if ((extension != ".pddl" && extension != ".plan") || !found.is_regular_file(error)) return;
  const std::string key = key_of(found.path());
  File& file = files_[key];
  const fs::file_time_type written_at = found.last_write_time(error);
  if (file.edited_at > 0 || file.written_at == written_at) return;
  file = {{.is_plan = extension == ".plan"}, nullptr, 0, written_at};
  // A licence may come first, of any length.
  for (std::size_t size = kHeadingBytes; size <= kMaxDocumentBytes; size *= 4) {
    std::string start(size, '\0');
    start.resize(static_cast<std::size_t>(
        std::ifstream(found.path(), std::ios::binary).read(start.data(), std::ssize(start)).gcount()));
    file.heading = heading_of({key, make_source(key, start), file.heading.is_plan});
    if (start.size() < size || file.heading.is_plan) break;
    // The cut may have fallen inside the name.
    if ((file.heading.domain || !file.heading.wanted.empty()) && std::ranges::count(start, '(') > kFewLists)
      break;
  }
}

void Workspace::scan_folders() {
  for (const fs::path& folder : folders_) scan(folder, true);
  are_folders_scanned_ = true;
}

DocumentPtr Workspace::load(Entry* entry) {
  if (entry == nullptr) return nullptr;
  auto& [key, file] = *entry;
  if (file.edited_at > 0) return file.document;
  std::error_code error;
  note(fs::directory_entry(path_of(key), error));
  try {
    if (!file.document) {
      const SourcePtr source = make_source(key, load_source(path_of(key), kMaxDocumentBytes)->text);
      file.document = std::make_shared<const Document>(escaped(key), source, file.heading.is_plan);
    }
  } catch (const InputError&) {
    return nullptr;
  }
  return file.document;
}

/// Those that tie for the best: by their folders, then by their names, and then by being open.
template <class Accepts>
std::vector<Workspace::Entry*> Workspace::nearest(const Entry& from, const Accepts& accepts) {
  const auto rank = [&](const std::string& key, const File& file) {
    const std::string_view shared =
        folder_of(std::string_view(key).substr(0, shared_length(key, from.first)));
    return std::tuple(shared.size(), are_named_alike(key, from.first), stem_of(key) == stem_of(from.first),
                      shared == folder_of(key), file.edited_at > 0);
  };
  std::vector<Entry*> best;
  decltype(rank(from.first, from.second)) best_rank{};
  for (Entry& entry : files_) {
    if (!accepts(entry)) continue;
    const auto own = rank(entry.first, entry.second);
    if (own > best_rank) best.clear();
    if (own >= best_rank) best.push_back(&entry);
    best_rank = std::max(own, best_rank);
  }
  return best;
}

Workspace::Entry* Workspace::domain_of(Entry& problem) {
  const Heading& heading = problem.second.heading;
  if (heading.domain) return &problem;
  const auto named =
      nearest(problem, [&](const Entry& each) { return each.second.heading.domain == heading.wanted; });
  const auto beside = nearest(problem, [&](const Entry& each) {
    return each.second.heading.domain && folder_of(each.first) == folder_of(problem.first);
  });
  if (!named.empty()) {
    return *std::ranges::max_element(
        named, {}, [&](const Entry* each) { return shared_length(each->first, problem.first); });
  }
  // Public files often name another domain than the one that they come with.
  return beside.size() == 1 ? beside.front() : nullptr;
}

Workspace::Entry* Workspace::problem_of_plan(const Entry& plan) {
  const std::string& wanted = plan.second.heading.wanted;
  const auto found = nearest(plan, [&](const Entry& each) {
    const auto& [key, file] = each;
    if (!file.heading.problem) return false;
    if (!wanted.empty()) return file.heading.problem == wanted || lower_case(key).ends_with('/' + wanted);
    return file.edited_at > 0 || folder_of(key) == folder_of(plan.first) ||
           stem_of(key) == stem_of(plan.first);
  });
  return found.size() == 1 ? found.front() : nullptr;
}

/// To be open is reason enough to check a plan against a problem, but not to change the plan.
Workspace::Entry* Workspace::sure_problem_of_plan(const Entry& plan) {
  Entry* const problem = problem_of_plan(plan);
  if (problem == nullptr || !plan.second.heading.wanted.empty()) return problem;
  const auto is_beside = [&](const Entry& each) {
    return each.second.heading.problem && folder_of(each.first) == folder_of(plan.first);
  };
  const bool is_sure = is_beside(*problem) && (are_named_alike(plan.first, problem->first) ||
                                               std::ranges::count_if(files_, is_beside) == 1);
  return is_sure ? problem : nullptr;
}

/// The open one that was edited last, or else the only one in its folder.
Workspace::Entry* Workspace::problem_of_domain(Entry& domain) {
  if (domain.second.heading.problem) return &domain;
  Entry* latest = nullptr;
  std::vector<Entry*> beside;
  for (Entry& entry : files_) {
    const File& file = entry.second;
    if (!file.heading.problem) continue;
    if (folder_of(entry.first) == folder_of(domain.first)) beside.push_back(&entry);
    if (file.edited_at > (latest != nullptr ? latest->second.edited_at : 0) && domain_of(entry) == &domain)
      latest = &entry;
  }
  return latest == nullptr && beside.size() == 1 && domain_of(*beside.front()) == &domain ? beside.front()
                                                                                          : latest;
}

Context Workspace::context_of(Entry& entry) {
  const Heading& heading = entry.second.heading;
  if (!heading.is_plan && !heading.problem)
    return {load(&entry), load(&entry), load(problem_of_domain(entry))};
  Entry* const problem = heading.is_plan ? problem_of_plan(entry) : &entry;
  return {load(&entry), load(problem != nullptr ? domain_of(*problem) : nullptr), load(problem)};
}

Context Workspace::context_of(const DocumentPtr& document) {
  const auto found = files_.find(document->source->path);
  if (found == files_.end()) return {document};
  const Context context = context_of(*found);
  const bool is_settled =
      context.domain && (context.domain == document || !context.problem ||
                         context.domain->names.title(Kind::domain) == context.problem->names.domain_used);
  if (is_settled || are_folders_scanned_) return context;
  scan_folders();
  return context_of(document);
}

std::vector<Context> Workspace::users_of(const DocumentPtr& document) {
  scan_folders();
  look_around(document->uri);
  const auto is_it = [&](const Entry* entry) {
    return entry != nullptr && entry->first == document->source->path;
  };
  std::vector<Context> users;
  for (Entry& entry : files_) {
    const Heading& heading = entry.second.heading;
    Entry* const problem =
        heading.is_plan ? sure_problem_of_plan(entry) : (heading.problem ? &entry : nullptr);
    if (problem == nullptr || is_it(&entry) || !(is_it(problem) || is_it(domain_of(*problem)))) continue;
    users.push_back(context_of(entry));
    if (!users.back().self)
      throw std::invalid_argument(
          fmt::format("{} cannot be read, or is larger than {} MB", entry.first, kMaxDocumentBytes >> 20));
  }
  return users;
}

}  // namespace skua::editor
