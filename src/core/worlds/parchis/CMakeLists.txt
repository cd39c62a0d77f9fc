file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_parchis SOURCES ${sources} LIBRARIES palestra_core palestra_rules)
