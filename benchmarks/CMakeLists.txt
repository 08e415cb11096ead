add_executable(iceblox_paths iceblox_paths.cpp)
skua_configure(iceblox_paths)
target_link_libraries(iceblox_paths PRIVATE skua::iceblox_agent)

add_executable(native_speed native_speed.cpp)
skua_configure(native_speed)
target_link_libraries(native_speed PRIVATE skua::planner skua::birds_physics)

add_executable(critic_cases critic_cases.cpp)
skua_configure(critic_cases)
target_link_libraries(critic_cases PRIVATE skua::birds_agent)
