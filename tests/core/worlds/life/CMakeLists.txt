file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_test(life_tests SOURCES ${sources} LIBRARIES palestra_life)
palestra_fuzzer(life_pattern_fuzzer SOURCES fuzz/pattern_fuzzer.cpp LIBRARIES palestra_life)
