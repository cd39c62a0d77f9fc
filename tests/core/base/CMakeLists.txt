file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_test(base_tests SOURCES ${sources} LIBRARIES palestra_base)
