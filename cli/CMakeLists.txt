add_executable(skua window/canvas.cpp window/window.cpp)
skua_folders(skua . planning running birds iceblox examples experiments)
skua_configure(skua)
skua_optimise_little(skua)
file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/skua)
file(RELATIVE_PATH data_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/skua)
target_compile_definitions(skua PRIVATE SKUA_VERSION="${PROJECT_VERSION}" SKUA_DATA_FROM_PROGRAM="${data_folder}"
                                        SKUA_LIBRARY_FROM_PROGRAM="${library_folder}")
target_link_libraries(skua PRIVATE skua::birds_agent skua::birds_generator skua::iceblox_agent skua::examples skua::experiments skua::editor
                                   CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(skua PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_dependencies(skua skua_c) # So that building the program leaves all that is installed.

if(TARGET SDL2-static)
  target_sources(skua PRIVATE window/sdl_window.cpp)
  set_source_files_properties(window/window.cpp PROPERTIES COMPILE_DEFINITIONS SKUA_HAS_SDL_WITHIN)
  set_source_files_properties(window/sdl_window.cpp PROPERTIES COMPILE_DEFINITIONS SDL_MAIN_HANDLED COMPILE_OPTIONS -Wno-attributes)
  target_link_libraries(skua PRIVATE SDL2-static)
  return()
endif()

find_package(SDL2 2.0.18 CONFIG QUIET)
if(SDL2_FOUND)
  add_library(skua_window MODULE window/sdl_window.cpp)
  skua_configure(skua_window)
  target_include_directories(skua_window SYSTEM PRIVATE ${SDL2_INCLUDE_DIRS})
  target_link_libraries(skua_window PRIVATE ${SDL2_LIBRARIES})
  set_target_properties(skua_window PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(skua skua_window)
else()
  message(STATUS "SDL2 is missing, so skua will have no windows")
endif()
