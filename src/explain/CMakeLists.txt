find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_explain SOURCES ${sources} LIBRARIES palestra_run fmt::fmt)
