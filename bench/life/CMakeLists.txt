palestra_tool(life_bench SOURCES life_bench.cpp LIBRARIES palestra_life)
