palestra_tool(grid_bench SOURCES grid_bench.cpp LIBRARIES palestra_grid)
