file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_import SOURCES ${sources} LIBRARIES palestra_job palestra_darwinbots_dna)
# Nothing here is hot, so it is built for a quick build.
target_compile_options(palestra_import PRIVATE $<$<CONFIG:Release>:-O1>)
