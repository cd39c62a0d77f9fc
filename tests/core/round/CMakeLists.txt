file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_test(round_tests SOURCES ${sources} LIBRARIES scripted_world)
