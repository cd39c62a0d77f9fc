file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
palestra_test(tournament_tests SOURCES ${sources} LIBRARIES scripted_world)
