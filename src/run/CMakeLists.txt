file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_run SOURCES ${sources} LIBRARIES palestra_job palestra_store palestra_mpi)
