cmake_minimum_required(VERSION 3.25)
project(palestra VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Reproducible tournaments between artificial-life species")

option(PALESTRA_RUNNER "Build the palestra program; off leaves the core and the worlds" ON)
option(PALESTRA_TESTS "Build the tests and benchmarks" OFF)
option(PALESTRA_FUZZ "Build the libFuzzer targets (needs clang++)" OFF)
option(PALESTRA_WERROR "Treat warnings as errors" OFF)
set(PALESTRA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/targets.cmake)

add_subdirectory(src)
add_subdirectory(tools)
if(PALESTRA_RUNNER)
  add_subdirectory(packaging)
endif()
if(PALESTRA_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
