find_package(hwy REQUIRED)
palestra_tool(signatures SOURCES signatures.cpp LIBRARIES palestra_worlds hwy::hwy)
set_target_properties(signatures PROPERTIES EXCLUDE_FROM_ALL ON)
