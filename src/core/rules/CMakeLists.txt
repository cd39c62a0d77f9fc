file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_rules SOURCES ${sources} LIBRARIES palestra_core palestra_toml)
