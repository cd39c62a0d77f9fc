file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_round SOURCES ${sources} LIBRARIES palestra_base)
