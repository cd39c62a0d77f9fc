file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_darwinbots_dna SOURCES ${sources} LIBRARIES palestra_core)
