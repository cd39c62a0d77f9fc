file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_job SOURCES ${sources} LIBRARIES palestra_tournament)
