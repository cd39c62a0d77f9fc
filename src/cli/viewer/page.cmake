# The viewer's page, style and scripts go into the program as one text. It shares a style, a script
# and the species' colours with the Python package's pages.
set(package ${PROJECT_SOURCE_DIR}/analysis/palestra)
function(read_parts variable)
  foreach(file ${ARGN})
    file(READ ${file} part)
    string(APPEND text "${part}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_parts(html viewer/viewer.html)
read_parts(css ${package}/report/shared.css viewer/viewer.css)
read_parts(js ${package}/report/shared.js
           viewer/drawing.js viewer/scoreboard.js viewer/camera.js viewer/inspector.js
           viewer/player.js)
read_parts(palette ${package}/palette.json)
string(CONFIGURE "${html}" page @ONLY)
file(CONFIGURE OUTPUT viewer_page.inc CONTENT "R\"page(@page@)page\"" @ONLY)
file(CONFIGURE OUTPUT viewer_palette.inc CONTENT "R\"page(@palette@)page\"" @ONLY)
