file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_test(darwinbots_tests SOURCES ${sources} LIBRARIES palestra_darwinbots)
palestra_add_folders()
