add_subdirectory(dna)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_darwinbots SOURCES ${sources}
                 LIBRARIES palestra_round palestra_darwinbots_dna hwy::hwy)

# The passes of a cycle are always one translation unit, so that their small steps are inlined.
set_target_properties(palestra_darwinbots PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP cycle)
set_source_files_properties(presets.cpp rules.cpp sample_rounds.cpp world.cpp world_type.cpp
                            PROPERTIES UNITY_GROUP interface)
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
