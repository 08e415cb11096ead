#include "support/source_file.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <system_error>
#include <utility>

#include <boost/endian/arithmetic.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

#include "support/diagnostic.h"
#include "support/text.h"

namespace skua {
namespace {

template <class CodeUnit>
std::string from_utf16(std::string_view bytes) {
  const auto* const units = reinterpret_cast<const CodeUnit*>(bytes.data());
  return boost::locale::conv::utf_to_utf<char>(units, units + bytes.size() / sizeof(CodeUnit));
}

/// Keeps what is UTF-8 and takes every other byte as Latin-1, since a file that two editors saved has both.
std::string from_utf8_or_latin1(std::string_view bytes) {
  namespace utf = boost::locale::utf;
  std::string text;
  for (auto next = bytes.begin(); next != bytes.end();) {
    const auto first = next;
    utf::code_point character = utf::utf_traits<char>::decode(next, bytes.end());
    if (!utf::is_valid_codepoint(character)) {
      character = static_cast<unsigned char>(*first);
      next = first + 1;
    }
    utf::utf_traits<char>::encode(character, std::back_inserter(text));
  }
  return text;
}

/// A declared encoding is ignored, because level files declare UTF-16 and are ASCII.
std::string to_utf8(std::string_view bytes) {
  if (!is_utf16(bytes)) return from_utf8_or_latin1(bytes);
  return bytes.starts_with("\xFE\xFF") || bytes[0] == 0 ? from_utf16<boost::endian::big_uint16_t>(bytes)
                                                        : from_utf16<boost::endian::little_uint16_t>(bytes);
}

SourcePtr decode(std::string name, std::string text) {
  if (std::ranges::any_of(text,
                          [](unsigned char byte) { return byte == 0 || byte == '\r' || byte >= 0x80; })) {
    text = to_utf8(text);
    // Files that were joined have a byte order mark in the middle, and pasted text has no-break spaces.
    for (const auto& [from, to] : {std::pair<std::string_view, std::string_view>{"\r\n", "\n"},
                                   {"\r", "\n"},
                                   {"\uFEFF", ""},
                                   {"\u00A0", " "}})
      text = replace_all(text, from, to);
  }
  constexpr char kDosEndOfFile = 0x1A;
  if (text.ends_with(kDosEndOfFile)) text.pop_back();
  return std::make_shared<const SourceFile>(SourceFile{std::move(name), std::move(text)});
}

}  // namespace

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
         (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0));
}

SourcePtr make_source(std::string name, std::string_view bytes) {
  return decode(std::move(name), std::string(bytes));
}

SourcePtr load_source(const std::filesystem::path& path, std::size_t max_bytes) {
  const auto refuse = [&](const std::string& cause) { return InputError({path.string(), ""}, {}, cause); };
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) throw refuse("this is a folder, not a file");
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw refuse("cannot open the file: " + std::generic_category().message(errno));

  const auto require_room = [&](std::uintmax_t size) {
    if (size > max_bytes)
      throw refuse(fmt::format("the file is larger than the limit of {} MB", max_bytes >> 20));
  };
  std::string bytes;
  if (const std::uintmax_t size = std::filesystem::file_size(path, error); !error) {
    require_room(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    require_room(bytes.size() + static_cast<std::size_t>(stream.gcount()));
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (stream.bad()) throw refuse("cannot read the file: " + std::generic_category().message(errno));
  return decode(path.string(), std::move(bytes));
}

}  // namespace skua
