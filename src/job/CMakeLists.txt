find_path(MAGIC_INCLUDE_DIR magic.h REQUIRED)
find_library(MAGIC_LIBRARY magic REQUIRED)
find_path(UNISTRING_INCLUDE_DIR uniconv.h REQUIRED)
find_library(UNISTRING_LIBRARY unistring REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
palestra_library(palestra_job SOURCES ${sources}
                 LIBRARIES palestra_tournament ${MAGIC_LIBRARY} ${UNISTRING_LIBRARY})
target_include_directories(palestra_job SYSTEM PRIVATE ${MAGIC_INCLUDE_DIR} ${UNISTRING_INCLUDE_DIR})
