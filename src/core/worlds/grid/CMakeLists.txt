file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_grid SOURCES ${sources} LIBRARIES palestra_core palestra_rules)
