file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_parchis SOURCES ${sources} LIBRARIES palestra_round palestra_weighted_rules)
