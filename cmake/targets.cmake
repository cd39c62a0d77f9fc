# The kinds of target in this project. Each takes SOURCES and LIBRARIES.
# The scripts build with CMAKE_UNITY_BUILD, so file-local names must be unique within a target.

function(palestra_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PUBLIC ${ARG_LIBRARIES})
endfunction()

# A benchmark or another program for developers, in build/bin.
function(palestra_tool name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name} PRIVATE PALESTRA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# A GoogleTest suite. Its own code is left unoptimised, which compiles several times faster.
function(palestra_test name)
  palestra_tool(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 32)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name})
endfunction()

# A file that defines LLVMFuzzerTestOneInput. Outside a fuzzing build it is only compiled.
function(palestra_fuzzer name)
  if(PALESTRA_FUZZ)
    palestra_tool(${name} ${ARGN})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    palestra_library(${name} ${ARGN})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_options(${name} PRIVATE -O0)
  endif()
endfunction()

# Adds every folder below this one that has a CMakeLists.txt.
function(palestra_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Some systems, such as RHEL 9, ship Boost without its CMake files.
macro(palestra_find_boost component)
  find_package(Boost 1.74 CONFIG QUIET COMPONENTS ${component})
  if(NOT Boost_FOUND)
    find_package(Boost 1.74 MODULE REQUIRED COMPONENTS ${component})
  endif()
endmacro()
