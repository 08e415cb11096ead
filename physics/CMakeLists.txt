skua_library(birds_physics birds PUBLIC skua::support PRIVATE box2d::box2d)
skua_library(birds_view birds/view PUBLIC skua::birds_physics PRIVATE nlohmann_json::nlohmann_json)
skua_library(birds_generator birds/generator PUBLIC skua::birds_physics)
skua_library(birds_server birds/server PUBLIC skua::birds_view skua::net)
