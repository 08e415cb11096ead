# What every target needs under MinGW.
add_compile_definitions("$<$<COMPILE_LANGUAGE:CXX>:NOMINMAX;WIN32_LEAN_AND_MEAN;_WIN32_WINNT=0x0A00>")
add_compile_options(-Wa,-mbig-obj)
add_link_options(LINKER:--stack,8388608) # As much as on Linux, which the readers' limits on nesting assume.
if(CMAKE_EXE_LINKER_FLAGS MATCHES -static)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a) # Otherwise OpenMP is found as a DLL.
endif()

# The build sees a copy of this header of the compiler's, in which the faulty text is replaced.
function(skua_mend_header name faulty mended)
  find_file(original ${name} PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
  file(READ ${original} header)
  string(REPLACE "${faulty}" "${mended}" header "${header}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/mended/${name} CONTENT "@header@" @ONLY)
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  # GCC bug 95048: a path takes each byte of UTF-8 for a letter. This is GCC's own cure.
  skua_mend_header(bits/fs_path.h "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>")
  # GCC bug 106183: an atomic wait can miss its notification, which hangs a thread that is told to stop. Such waits are
  # brief here, so they poll.
  skua_mend_header(bits/atomic_wait.h "_M_cv.wait(_M_mtx)" "__thread_yield()")
  include_directories(BEFORE SYSTEM ${PROJECT_BINARY_DIR}/mended)
endif()
