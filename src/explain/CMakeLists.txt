find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_explain SOURCES ${sources} LIBRARIES palestra_run fmt::fmt)
# Nothing here is hot, so it is built for a quick build.
target_compile_options(palestra_explain PRIVATE $<$<CONFIG:Release>:-O1>)
