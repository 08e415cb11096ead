# What every target needs under MinGW.
add_compile_definitions("$<$<COMPILE_LANGUAGE:CXX>:NOMINMAX;WIN32_LEAN_AND_MEAN;_WIN32_WINNT=0x0A00>")
add_compile_options(-Wa,-mbig-obj)
add_link_options(LINKER:--stack,8388608) # As much as on Linux, which the readers' limits on nesting assume.
if(CMAKE_EXE_LINKER_FLAGS MATCHES -static)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a) # Otherwise OpenMP is found as a DLL.
endif()

# GCC bug 95048: before 12.3, a path takes each byte of UTF-8 for a letter. A copy of the header gets GCC's own cure.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  find_file(SKUA_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(READ ${SKUA_PATH_HEADER} header)
  string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>" header "${header}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/mended/bits/fs_path.h CONTENT "@header@" @ONLY)
  include_directories(BEFORE SYSTEM ${PROJECT_BINARY_DIR}/mended)
endif()
