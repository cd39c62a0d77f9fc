# Each folder here builds the library palestra_<folder>, which defines
# `const WorldType& palestra::<folder>::world_type()`. Being here is what registers a world.
find_package(hwy REQUIRED)
palestra_add_folders()

get_directory_property(folders SUBDIRECTORIES)
foreach(folder ${folders})
  cmake_path(GET folder FILENAME world)
  string(APPEND declarations "namespace ${world} { const WorldType& world_type(); }\n")
  string(APPEND instances "&${world}::world_type(), ")
  list(APPEND libraries palestra_${world})
endforeach()
configure_file(registry.cpp.in registry.cpp)
palestra_library(palestra_worlds SOURCES ${CMAKE_CURRENT_BINARY_DIR}/registry.cpp
                 LIBRARIES palestra_round ${libraries})
