skua_library(loop loop PUBLIC skua::planner)
skua_library(birds_agent birds WITH birds/skua PUBLIC skua::loop skua::birds_view skua::birds_server
             PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json)
skua_embed(skua_birds_agent birds_domain ${PROJECT_SOURCE_DIR}/domains/birds/domain.pddl)
skua_embed(skua_birds_agent detailed_birds_domain ${PROJECT_SOURCE_DIR}/domains/birds/detailed.pddl)
skua_embed(skua_birds_agent replay_page ${CMAKE_CURRENT_SOURCE_DIR}/birds/replay.html)
skua_library(experiments experiments PUBLIC skua::support PRIVATE skua::birds_view Boost::headers nlohmann_json::nlohmann_json)
skua_embed(skua_experiments report_page ${CMAKE_CURRENT_SOURCE_DIR}/experiments/report.html)
target_compile_definitions(skua_experiments PRIVATE SKUA_VERSION="${PROJECT_VERSION}")
