file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_base SOURCES ${sources})

find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
if(NOT TOML_INCLUDE_DIR STREQUAL /usr/include)
  target_include_directories(palestra_base SYSTEM PRIVATE ${TOML_INCLUDE_DIR})
endif()
# Parsing is never hot, and under NDEBUG toml++ assumes things that malformed input can break.
set_source_files_properties(toml.cpp PROPERTIES COMPILE_OPTIONS "-O1;-UNDEBUG")
