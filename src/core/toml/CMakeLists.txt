find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
palestra_library(palestra_toml SOURCES document.cpp LIBRARIES palestra_core)
if(NOT TOML_INCLUDE_DIR STREQUAL /usr/include)
  target_include_directories(palestra_toml SYSTEM PRIVATE ${TOML_INCLUDE_DIR})
endif()
# Parsing is never hot, and under NDEBUG toml++ assumes things that malformed input can break.
target_compile_options(palestra_toml PRIVATE -O1 -UNDEBUG)
