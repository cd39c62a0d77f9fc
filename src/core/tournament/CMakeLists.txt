file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_tournament SOURCES ${sources} LIBRARIES palestra_round)
# Optimising it under the sanitizers would take longer than its tests do.
if(PALESTRA_SANITIZE)
  target_compile_options(palestra_tournament PRIVATE -O0)
endif()
