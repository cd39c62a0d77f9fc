file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_compare SOURCES ${sources} LIBRARIES palestra_job palestra_store)
# Nothing here is hot, so it is built for a quick build.
target_compile_options(palestra_compare PRIVATE $<$<CONFIG:Release>:-O1>)
