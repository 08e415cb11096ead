#include "support/files.h"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "support/text.h"

namespace skua {
namespace {

namespace fs = std::filesystem;

/// Takes the next letter or run of digits off the text. Shorter numbers come first.
std::pair<std::size_t, std::string_view> take_token(std::string_view& text) {
  const std::size_t digits = std::min(text.size(), text.find_first_not_of("0123456789"));
  const std::string_view token = text.substr(0, std::max<std::size_t>(1, digits));
  text.remove_prefix(token.size());
  return {digits, token};
}

}  // namespace

bool comes_before(std::string_view first, std::string_view second) {
  while (!first.empty() && !second.empty()) {
    const auto a = take_token(first);
    const auto b = take_token(second);
    if (a != b) return a < b;
  }
  return !second.empty();
}

std::vector<std::string> find_files(const std::vector<std::string>& paths, std::string_view extension) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (!fs::exists(path)) throw std::invalid_argument(fmt::format("there is no file or folder '{}'", path));
    if (!fs::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    const auto known = std::ssize(files);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      const bool is_hidden = entry.path().filename().string().starts_with('.');
      if (!is_hidden && !entry.is_directory() && lower_case(entry.path().extension().string()) == extension)
        files.push_back(entry.path().generic_string());
    }
    if (std::ssize(files) == known)
      throw std::invalid_argument(fmt::format("the folder '{}' holds no {} file", path, extension));
    std::sort(files.begin() + known, files.end(), comes_before);
  }
  std::unordered_set<std::string> seen;
  std::erase_if(files, [&](const std::string& file) { return !seen.insert(file).second; });
  return files;
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot create the folder " + folder.string());
}

}  // namespace skua
