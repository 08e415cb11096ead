function(skua_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Fused multiply-add would make plans and replays differ between processors.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off -fno-math-errno)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # GCC bug 105329: false alarms in std::string.
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage) # It takes the files of a unit for headers.
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    target_compile_options(${target} PRIVATE -Wno-psabi) # Notes on linking with what GCC 9 compiled.
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
    # Neither is about our code: libstdc++ 12's stable_sort calls a deprecated function, and Catch2 uses __COUNTER__.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations -Wno-unknown-warning-option -Wno-c2y-extensions)
  endif()
  if(APPLE AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
    # Before its version 20, libc++ counts std::stop_token and std::jthread as experimental.
    target_compile_options(${target} PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
    target_link_options(${target} PUBLIC $<$<LINK_LANGUAGE:CXX>:-fexperimental-library>)
  endif()
  if(SKUA_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  # The C interface is a shared library made of the static ones. Hiding the rest keeps calls direct.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden CXX_EXTENSIONS OFF)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(${target} PRIVATE fmt::fmt)
endfunction()

# Compiles these sources as one unit, so their private names must differ.
function(skua_unit target name)
  string(MAKE_C_IDENTIFIER ${name} group)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SKUA_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${group})
endfunction()

function(skua_folders target)
  foreach(folder ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    skua_unit(${target} ${folder} ${sources})
  endforeach()
endfunction()

# One part of the design: the sources in FOLDER, and WITH others, become skua::NAME, linked only to what it may use.
function(skua_library name folder)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE;WITH" ${ARGN})
  add_library(skua_${name} STATIC)
  skua_folders(skua_${name} ${folder} ${ARG_WITH})
  add_library(skua::${name} ALIAS skua_${name})
  set_target_properties(skua_${name} PROPERTIES EXPORT_NAME ${name})
  skua_configure(skua_${name})
  # An installed skua does not need the libraries that are only headers.
  list(TRANSFORM ARG_PRIVATE REPLACE "^(Boost|Eigen3|nlohmann_json)::.*" "$<BUILD_INTERFACE:\\0>")
  target_link_libraries(skua_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# For targets with nothing hot in them, where optimising would only slow the build.
function(skua_optimise_little)
  set(level -Og)
  if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set(level -O0)
  endif()
  foreach(target ${ARGN})
    target_compile_options(${target} PRIVATE ${level})
  endforeach()
endfunction()

# Builds a text file into TARGET as `std::string_view skua::embedded::FUNCTION()`.
function(skua_embed target function file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
// The standard promises literals of only 64 KB, but GCC and Clang have no such limit.
#pragma GCC diagnostic ignored "-Woverlength-strings"
namespace skua::embedded {
std::string_view @function@() { return R"embedded(@text@)embedded"; }
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
