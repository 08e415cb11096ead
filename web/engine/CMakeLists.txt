# skua as two WebAssembly modules: the planner with the language server, and the games. web/build runs this.
set(SKUA_HEADERS "" CACHE PATH "The folder that holds the headers of Boost, Eigen and nlohmann-json")

# MEMORY64=2 keeps size_t at 64 bits, as counts of work need, in a module that any browser runs. Budgets throw, and
# std::stop_token is still experimental in Emscripten's library.
set(target_flags "-sMEMORY64=2 -fwasm-exceptions -fexperimental-library")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
string(APPEND CMAKE_CXX_FLAGS " ${target_flags}")
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
enable_language(CXX)
set(CMAKE_CXX_COMPILE_OPTIONS_PIC "")
# The C library is declared with the planner, but is not built here.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)

add_library(Threads::Threads INTERFACE IMPORTED)
include(${PROJECT_SOURCE_DIR}/cmake/libraries.cmake)
add_compile_options(-include ${CMAKE_CURRENT_SOURCE_DIR}/pointer_iterators.h)
include(${PROJECT_SOURCE_DIR}/cmake/targets.cmake)
# The agents' sockets and child processes are never reached, so the linker drops their callers.
set(SKUA_BUILD_PROGRAM OFF)
add_library(skua::system INTERFACE IMPORTED)
target_link_libraries(skua::system INTERFACE skua::support)
foreach(part support planner physics agent)
  add_subdirectory(${PROJECT_SOURCE_DIR}/${part} ${PROJECT_BINARY_DIR}/${part} EXCLUDE_FROM_ALL)
endforeach()
foreach(cold pddl lower trace fit slack repair policy planner editor birds_view birds_generator birds_server)
  target_compile_options(skua_${cold} PRIVATE -Os)
endforeach()

add_library(skua_bindings OBJECT bindings.cpp)
skua_configure(skua_bindings)
target_link_libraries(skua_bindings PUBLIC skua::support nlohmann_json::nlohmann_json)
target_include_directories(skua_bindings PRIVATE ${PROJECT_SOURCE_DIR}/planner/include)
target_compile_options(skua_bindings PRIVATE -Os)

# The sources in the folder NAME become NAME.mjs and NAME.wasm.
function(skua_module name)
  add_executable(${name})
  skua_folders(${name} ${name})
  skua_configure(${name})
  target_compile_options(${name} PRIVATE -Os)
  target_link_libraries(${name} PRIVATE skua_bindings embind ${ARGN})
  target_link_options(${name} PRIVATE --no-entry -Wno-version-check -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0
                      -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4gb -sSTACK_SIZE=8mb -Wl,--stack-first)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()
skua_module(planner skua::planner skua::trace skua::slack skua::editor)
skua_module(games skua::birds_agent skua::iceblox_agent)
# Optimising the whole module takes a minute and saves a fifteenth of the download, which only the planner's is worth.
target_link_options(games PRIVATE -O1)
