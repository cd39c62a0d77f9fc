if(PALESTRA_RUNNER)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  palestra_test(mpi_tests SOURCES ${sources} LIBRARIES palestra_mpi scripted_world)
endif()
