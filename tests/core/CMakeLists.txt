file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_test(core_tests SOURCES ${sources} LIBRARIES palestra_core)
palestra_add_folders()
