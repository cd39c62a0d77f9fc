# `palestra report` runs the Python package, which it finds by a path from the program's own folder.
# An install has a copy there, and a build tree has a link to the checkout.
set(installed_python ${CMAKE_INSTALL_DATADIR}/palestra/python)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/analysis/palestra DESTINATION ${installed_python}
        PATTERN __pycache__ EXCLUDE)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/analysis ${PROJECT_BINARY_DIR}/python SYMBOLIC)
file(RELATIVE_PATH python_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/palestra/python)
file(CONFIGURE OUTPUT python_folders.inc CONTENT "\"python\", \"@python_from_program@\"" @ONLY)
