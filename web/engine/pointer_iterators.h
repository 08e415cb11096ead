#pragma once

// Included before all else. Emscripten wraps the iterators of arrays and string views, which are pointers in
// the standard libraries of Linux, macOS and MinGW.

#include <version>

#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW
