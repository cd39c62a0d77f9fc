file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_weighted_rules SOURCES ${sources} LIBRARIES palestra_round)
