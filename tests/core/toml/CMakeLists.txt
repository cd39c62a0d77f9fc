palestra_test(toml_tests SOURCES document_test.cpp LIBRARIES palestra_toml)
