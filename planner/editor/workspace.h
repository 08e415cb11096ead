#pragma once

// The files that are open in the editor and those on the disk, and which of them belong together.

#include <filesystem>
#include <map>

#include "planner/editor/document.h"

namespace skua::editor {

inline constexpr std::size_t kMaxDocumentBytes = std::size_t{16} << 20;

/// A file with those that it is read with. Any but `self` may be null, and any two may be one file.
struct Context {
  DocumentPtr self;
  DocumentPtr domain{};
  DocumentPtr problem{};
  bool operator==(const Context&) const = default;
};

class Workspace {
 public:
  void add_folder(std::string_view uri);
  /// Takes the editor's text, which then hides the file on the disk.
  void edit(const std::string& uri, std::string_view text, bool is_plan);
  void close(std::string_view uri);
  /// Notes what has changed on the disk in the file's folder and in the one above.
  void look_around(std::string_view uri);
  /// Null unless it is open.
  DocumentPtr opened(std::string_view uri) const;
  /// The one that was edited last comes first.
  std::vector<DocumentPtr> all_opened() const;

  Context context_of(const DocumentPtr& document);
  /// The problems and plans, open or not, that are read with this domain or problem.
  std::vector<Context> users_of(const DocumentPtr& document);

 private:
  /// What the start of a file says, which is enough to tell where it belongs.
  struct Heading {
    std::optional<std::string> domain{};
    std::optional<std::string> problem{};
    std::string wanted{};  ///< The name of a problem's domain, or of a plan's problem.
    bool is_plan = false;
  };
  struct File {
    Heading heading;
    DocumentPtr document;       ///< Null until it is needed.
    std::size_t edited_at = 0;  ///< 0 unless it is open.
    std::filesystem::file_time_type written_at{};
  };
  /// By URI, with the escapes decoded, since editors differ in what they escape.
  using Files = std::map<std::string, File, std::less<>>;
  using Entry = Files::value_type;

  static Heading heading_of(const Document& document);
  void scan(const std::filesystem::path& folder, bool descends);
  void note(const std::filesystem::directory_entry& found);
  void scan_folders();
  DocumentPtr load(Entry* entry);
  template <class Accepts>
  std::vector<Entry*> nearest(const Entry& from, const Accepts& accepts);
  Entry* domain_of(Entry& problem);
  Entry* problem_of_plan(const Entry& plan);
  Entry* sure_problem_of_plan(const Entry& plan);
  Entry* problem_of_domain(Entry& domain);
  Context context_of(Entry& entry);

  Files files_;
  std::vector<std::filesystem::path> folders_;
  bool are_folders_scanned_ = false;
  std::size_t edits_ = 0;
};

}  // namespace skua::editor
