file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_test(darwinbots_whole_tests SOURCES ${sources} LIBRARIES palestra_darwinbots)
