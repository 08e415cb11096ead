skua_library(support . PUBLIC Threads::Threads PRIVATE Boost::headers)
