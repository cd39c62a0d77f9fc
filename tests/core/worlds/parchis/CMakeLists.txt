file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_test(parchis_tests SOURCES ${sources} LIBRARIES palestra_parchis)
