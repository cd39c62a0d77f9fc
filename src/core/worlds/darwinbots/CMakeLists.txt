add_subdirectory(dna)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^dna/")
palestra_library(palestra_darwinbots SOURCES ${sources}
                 LIBRARIES palestra_round palestra_darwinbots_dna hwy::hwy)

# The passes of a cycle are always one translation unit, so that their small steps are inlined.
set(cycle ${sources})
list(FILTER cycle INCLUDE REGEX
     "^(cycle|fouls|biology|passes|physics|senses|shapes|shots|space|state|ties)[./]")
set_target_properties(palestra_darwinbots PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP interface)
set_source_files_properties(${cycle} PROPERTIES UNITY_GROUP cycle)
set_source_files_properties(space/overlap_kernels.cpp space/sight_kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
