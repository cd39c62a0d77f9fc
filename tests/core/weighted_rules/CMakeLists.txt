file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_test(weighted_rules_tests SOURCES ${sources} LIBRARIES palestra_weighted_rules)
palestra_fuzzer(expression_fuzzer SOURCES fuzz/expression_fuzzer.cpp LIBRARIES palestra_weighted_rules)
