file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_core SOURCES ${sources})
palestra_add_folders()
