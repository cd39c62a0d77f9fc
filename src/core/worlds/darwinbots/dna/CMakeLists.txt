file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/x86\\.cpp$")
palestra_library(palestra_darwinbots_dna SOURCES ${sources} LIBRARIES palestra_round)

# Without AsmJit, compiled DNA runs in a portable interpreter, with the same results.
option(PALESTRA_ASMJIT "Turn DNA into x86-64 code, if AsmJit is installed" ON)
if(PALESTRA_ASMJIT AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  find_package(asmjit CONFIG QUIET)
endif()
if(asmjit_FOUND)
  # AsmJit 1.18 renamed its whole interface, and its CMake files do not give its version.
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES asmjit::asmjit)
  check_cxx_source_compiles("#include <asmjit/core.h>
                             static_assert(ASMJIT_LIBRARY_VERSION < 0x011200);
                             int main() {}" PALESTRA_ASMJIT_FITS)
endif()
if(asmjit_FOUND AND NOT PALESTRA_ASMJIT_FITS)
  message(WARNING "Native code needs an AsmJit older than 1.18, so DarwinBots DNA will be "
                  "interpreted: more slowly, with the same results. To use an older one, configure "
                  "a new build folder with -Dasmjit_DIR=ITS/lib/cmake/asmjit.")
elseif(asmjit_FOUND)
  target_sources(palestra_darwinbots_dna PRIVATE run/compiler/x86.cpp)
  target_compile_definitions(palestra_darwinbots_dna PUBLIC PALESTRA_ASMJIT)
  target_link_libraries(palestra_darwinbots_dna PRIVATE asmjit::asmjit)
else()
  message(STATUS "DarwinBots DNA will be interpreted: native code needs x86-64 and libasmjit-dev")
endif()
