file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_tournament SOURCES ${sources} LIBRARIES palestra_round)
