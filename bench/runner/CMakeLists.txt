if(PALESTRA_RUNNER)
  palestra_tool(simulate_cluster SOURCES simulate_cluster.cpp LIBRARIES palestra_store scripted_world)
endif()
