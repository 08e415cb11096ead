skua_library(loop loop PUBLIC skua::planner)
skua_library(birds_agent birds PUBLIC skua::loop skua::birds_physics)
skua_embed(skua_birds_agent birds_domain ${PROJECT_SOURCE_DIR}/domains/birds/domain.pddl)
