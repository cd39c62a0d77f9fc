file(GLOB sources CONFIGURE_DEPENDS *.cpp)
palestra_test(grid_tests SOURCES ${sources} LIBRARIES palestra_grid)
