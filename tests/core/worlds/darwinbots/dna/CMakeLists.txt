file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
palestra_test(darwinbots_dna_tests SOURCES ${sources} LIBRARIES palestra_darwinbots_dna)
palestra_fuzzer(darwinbots_dna_fuzzer SOURCES fuzz/dna_fuzzer.cpp LIBRARIES palestra_darwinbots_dna)
