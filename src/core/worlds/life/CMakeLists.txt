file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_life SOURCES ${sources} LIBRARIES palestra_round hwy::hwy)
# Highway includes this file again for each instruction set.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
