#pragma once

// skua's text is UTF-8, and that of Windows UTF-16.

#include <string>
#include <string_view>

#include <boost/locale/encoding_utf.hpp>

namespace skua {

inline std::wstring to_wide(std::string_view text) {
  return boost::locale::conv::utf_to_utf<wchar_t>(text.data(), text.data() + text.size());
}

inline std::string from_wide(std::wstring_view text) {
  return boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size());
}

}  // namespace skua
