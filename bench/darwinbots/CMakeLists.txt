foreach(name long_dna scaling shapes snapshots speed)
  palestra_tool(darwinbots_${name} SOURCES ${name}.cpp LIBRARIES palestra_darwinbots)
endforeach()
