file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_compare SOURCES ${sources} LIBRARIES palestra_job palestra_store)
