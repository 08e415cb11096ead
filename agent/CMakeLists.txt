skua_library(loop loop PUBLIC skua::solver)
skua_library(birds_agent birds WITH birds/skua birds/hydra birds/baselines birds/beliefs PUBLIC skua::loop skua::birds_view skua::birds_generator skua::birds_server
             PRIVATE skua::fit Eigen3::Eigen nlohmann_json::nlohmann_json)
skua_embed(skua_birds_agent birds_domain ${PROJECT_SOURCE_DIR}/domains/birds/domain.pddl)
skua_embed(skua_birds_agent detailed_birds_domain ${PROJECT_SOURCE_DIR}/domains/birds/detailed.pddl)
skua_embed(skua_birds_agent birds_critic ${CMAKE_CURRENT_SOURCE_DIR}/birds/skua/critic.json)
skua_embed(skua_birds_agent replay_page ${CMAKE_CURRENT_SOURCE_DIR}/birds/replay.html)
skua_library(experiments experiments PUBLIC skua::system PRIVATE skua::birds_view Boost::headers nlohmann_json::nlohmann_json)
skua_embed(skua_experiments report_page ${CMAKE_CURRENT_SOURCE_DIR}/experiments/report.html)
skua_optimise_little(skua_experiments)
target_compile_definitions(skua_experiments PRIVATE SKUA_VERSION="${PROJECT_VERSION}")
file(GLOB git_log ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
add_custom_command(OUTPUT commit.cpp DEPENDS ${git_log} skua_birds_agent skua_birds_physics skua_solver skua_search VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=commit.cpp -P ${PROJECT_SOURCE_DIR}/cmake/commit.cmake)
target_sources(skua_experiments PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)

skua_library(iceblox_agent iceblox PUBLIC skua::loop skua::iceblox_physics PRIVATE nlohmann_json::nlohmann_json)
skua_embed(skua_iceblox_agent iceblox_domain ${PROJECT_SOURCE_DIR}/domains/iceblox/domain.pddl)
skua_embed(skua_iceblox_agent iceblox_kick_domain ${PROJECT_SOURCE_DIR}/domains/iceblox/kick.pddl)
skua_embed(skua_iceblox_agent iceblox_replay_page ${CMAKE_CURRENT_SOURCE_DIR}/iceblox/replay.html)

# The examples plan through the public library alone.
skua_library(examples examples/shooter WITH examples/household examples/arena PUBLIC skua::planner skua::system
             PRIVATE nlohmann_json::nlohmann_json)
skua_embed(skua_examples household_domain ${PROJECT_SOURCE_DIR}/domains/household/domain.pddl)
skua_embed(skua_examples household_rules ${PROJECT_SOURCE_DIR}/domains/household/rules.clp)
skua_embed(skua_examples arena_domain ${PROJECT_SOURCE_DIR}/domains/arena/domain.pddl)
skua_embed(skua_examples arena_program ${PROJECT_SOURCE_DIR}/domains/arena/duel.lp)
find_library(CLIPS_LIBRARY clips)
# The compiler is asked, since one from conda-forge does not see the system's headers.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#if !__has_include(<clips/envrnmnt.h>)\n#error\n#endif\nint main() {}" SKUA_SEES_CLIPS)
if(CLIPS_LIBRARY AND SKUA_SEES_CLIPS)
  target_link_libraries(skua_examples PRIVATE ${CLIPS_LIBRARY})
  target_compile_definitions(skua_examples PRIVATE SKUA_HAS_CLIPS)
endif()
