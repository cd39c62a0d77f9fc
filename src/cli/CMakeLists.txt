palestra_find_boost(program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

include(viewer/page.cmake)
include(python.cmake)

# Each commands/NAME.cpp defines `Command NAME_command()`. Being there is what registers it.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
foreach(command ${commands})
  cmake_path(GET command STEM name)
  string(APPEND declarations "Command ${name}_command();\n")
  string(APPEND instances "${name}_command(), ")
endforeach()
configure_file(registry.cpp.in registry.cpp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/registry.cpp)
palestra_library(palestra_cli SOURCES ${sources}
                 LIBRARIES palestra_compare palestra_explain palestra_import palestra_run)
target_link_libraries(palestra_cli PUBLIC fmt::fmt
                      PRIVATE Boost::program_options nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_include_directories(palestra_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(palestra_cli PRIVATE PALESTRA_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and its libraries are slow to optimise.
target_compile_options(palestra_cli PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(palestra main.cpp)
target_link_libraries(palestra PRIVATE palestra_cli palestra_worlds)
set_target_properties(palestra PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                          INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS palestra)
