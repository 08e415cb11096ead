skua_library(birds_physics birds PUBLIC skua::support PRIVATE box2d::box2d)
