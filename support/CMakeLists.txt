skua_library(support . PUBLIC Threads::Threads PRIVATE Boost::headers nlohmann_json::nlohmann_json)
skua_library(net net PUBLIC skua::support PRIVATE Boost::headers)
