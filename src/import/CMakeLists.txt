file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_import SOURCES ${sources} LIBRARIES palestra_job palestra_darwinbots_dna)
