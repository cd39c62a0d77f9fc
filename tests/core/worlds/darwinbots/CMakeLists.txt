file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(dna|whole)/")
palestra_test(darwinbots_tests SOURCES ${sources} LIBRARIES palestra_darwinbots)
palestra_add_folders()
