if(PALESTRA_RUNNER)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  palestra_test(job_tests SOURCES ${sources} LIBRARIES palestra_job palestra_worlds scripted_world)
endif()
