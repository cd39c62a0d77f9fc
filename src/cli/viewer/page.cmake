# The viewer's page, style and script go into the program as one text.
foreach(part html css js)
  file(READ viewer/viewer.${part} ${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS viewer/viewer.${part})
endforeach()
string(CONFIGURE "${html}" page @ONLY)
file(CONFIGURE OUTPUT viewer_page.inc CONTENT "R\"page(@page@)page\"" @ONLY)
