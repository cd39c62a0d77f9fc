file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_grid SOURCES ${sources} LIBRARIES palestra_round palestra_weighted_rules)

# A decision is many small steps in several files, which gain an eighth from being inlined.
set_target_properties(palestra_grid PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
foreach(target palestra_grid palestra_weighted_rules)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O3>)
endforeach()
