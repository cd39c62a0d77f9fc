find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

# The viewer's page, style and script go into the program as one text.
foreach(part html css js)
  file(READ viewer/viewer.${part} ${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS viewer/viewer.${part})
endforeach()
string(CONFIGURE "${html}" page @ONLY)
file(CONFIGURE OUTPUT viewer_page.inc CONTENT "R\"page(@page@)page\"" @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
palestra_library(palestra_cli SOURCES ${sources} LIBRARIES palestra_job palestra_store palestra_mpi)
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
