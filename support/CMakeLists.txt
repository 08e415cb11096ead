set(family posix)
if(WIN32)
  set(family windows)
endif()

skua_library(support . WITH platform platform/${family} PUBLIC Threads::Threads
             PRIVATE ${CMAKE_DL_LIBS} $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX> Boost::headers nlohmann_json::nlohmann_json)

# Sockets and child processes. The planner needs neither, and their Boost headers are slow to compile.
if(SKUA_BUILD_PROGRAM)
  skua_library(system system WITH system/${family} PUBLIC skua::support PRIVATE Boost::headers $<$<BOOL:${WIN32}>:ws2_32> $<$<BOOL:${WIN32}>:mswsock>)
  skua_optimise_little(skua_system)
endif()
